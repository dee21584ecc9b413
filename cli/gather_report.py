"""The case base as `gather` leaves it, for a terminal and as JSON."""

from typing import Any

from hairspring.agent.cbr.experience import experience_of
from hairspring.agent.cbr.fitness import TIME_SHARES
from hairspring.agent.settings import read_settings
from hairspring.arena.gather import shelf_for
from hairspring.arena.venue import Venue
from hairspring.cli.options import DEFAULT_POLICY
from hairspring.cli.output import printable, stdout


def report_on(venue: Venue, games_before: int, trained: int) -> dict[str, Any]:
    shelf = shelf_for(venue)
    experience = experience_of(shelf, read_settings().indexing)
    index, held = experience.index if experience else None, len(shelf.game_names())
    accuracy = zip(TIME_SHARES, index.held_out_accuracy if index else (), strict=False)
    return {
        "map": venue.game_map.name,
        "engine": venue.engine,
        "added": held - games_before,
        "games": held,
        "trained": trained,
        "observations": len(index.frames) if index else 0,
        "clusters": len(index.centre_phases) if index else 0,
        "bytes": shelf.stored_bytes(),
        "folder": str(shelf.folder),
        "held_out_games": int(index.held_out_games) if index else 0,
        "fitness_accuracy": [
            {"game_time": share, "correct": round(float(correct), 3)} for share, correct in accuracy
        ],
    }


def print_report(report: dict[str, Any]) -> None:
    stdout.print(
        f"Added {report['added']:,} games on {printable(report['map'])}. "
        f"It has {report['games']:,}: "
        f"{report['observations']:,} observations in {report['clusters']:,} clusters, "
        f"{report['bytes'] / 1e6:.1f} MB in {printable(report['folder'])}",
        soft_wrap=True,
    )
    if report["trained"]:
        stdout.print(f"{DEFAULT_POLICY} was trained on {report['trained']:,} games of its own.")
    if accuracy := report["fitness_accuracy"]:
        stdout.print(f"The fitness function, on {report['held_out_games']} held-out games:")
        for label, key in (("game time", "game_time"), ("called right", "correct")):
            stdout.print(f"  {label:12}" + "".join(f"{each[key]:6.0%}" for each in accuracy))
