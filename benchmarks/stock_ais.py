"""Hairspring against the engine's and a game's own AIs, with starts and factions swapped.

python benchmarks/stock_ais.py [--game GAME] [--maps M ...] [--policies P ...] [--against AI ...]

Policies first gather what they lack, in the simulator.
"""

import argparse
from collections import Counter
from pathlib import Path

from hairspring.arena.engines import Played, affordable_jobs
from hairspring.arena.entrants import parse_entrant
from hairspring.arena.fixture import Pairing, first_entrants_team
from hairspring.arena.head_to_head import Failure, Summary, play_game
from hairspring.arena.pool import run_batch
from hairspring.arena.seeds import derived_seed
from hairspring.cli.output import log_to_stderr
from hairspring.cli.preparation import chosen_venue, prepare

# All three have metal in spots: AAI cannot play a map that is all metal.
MAPS = ["divide", "ring", "sierra"]
TYPES_SHOWN = 6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--policies", nargs="+", default=["adaptive"])
    parser.add_argument("--against", nargs="+", default=["AAI", "KAIK"])
    parser.add_argument("--game", type=Path)
    parser.add_argument("--maps", nargs="+", default=MAPS)
    parser.add_argument("--games", type=int, default=30, help="against each AI, over all maps")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1, help="more make every AI's orders later")
    parser.add_argument("--units", action="store_true", help="show which unit types did the damage")
    arguments = parser.parse_args()
    log_to_stderr()
    cells = [(policy, name) for policy in arguments.policies for name in arguments.against]
    summaries = {cell: play_cell(*cell, arguments) for cell in cells}

    print("\n| Policy | Against | Won | Lost | Drawn | Failed | Score (95%) |")
    print("|---" * 7 + "|")
    for (policy, name), summary in summaries.items():
        counts = " | ".join(str(summary.outcomes[k]) for k in ("won", "lost", "draw", "failed"))
        low, high = summary.interval
        print(
            f"| {policy} | {name} | {counts} | {summary.paired.score:.0%} ({low:.0%}-{high:.0%}) |"
        )


def play_cell(policy: str, name: str, arguments: argparse.Namespace) -> Summary:
    ours, theirs = parse_entrant(policy), parse_entrant(f"spring:{name}")
    pairs_on_each_map = max(arguments.games // (2 * len(arguments.maps)), 1)
    summary = Summary()
    for map_name in arguments.maps:
        venue = chosen_venue(map_name, arguments.game, "spring")
        prepare((ours, theirs), venue, jobs=None, gather=True)
        controls = ours.control(venue), theirs.control(venue)
        pairing = Pairing(
            (ours.name, theirs.name), controls, derived_seed(arguments.seed, map_name)
        )
        games, jobs = range(2 * pairs_on_each_map), affordable_jobs(venue, arguments.jobs)
        outcomes = []
        for game, report in enumerate(run_batch(play_game, (venue, pairing), games, jobs, Failure)):
            outcomes.append(summary.add(game, report))
            if game % 2:
                summary.add_pair(outcomes[-2:])
            where = f"{policy} against {name} on {venue.game_map.name}, game {game}"
            print(f"{where}: {outcomes[-1]}; {story(report)}", flush=True)
            if arguments.units and isinstance(report, Played):
                print_units(report, first_entrants_team(game))
    return summary


def story(report: Played | Failure) -> str:
    if isinstance(report, Failure):
        return f"FAILED: {report.reason}"
    result, details = report.result, report.details
    return (
        f"{result.ended_by} at minute {result.game_seconds / 60:.1f}, orders "
        f"{details['order_lag_frames']:.0f} frames late, {details['snapshots_dropped']} snapshots "
        f"dropped, {details['log']}"
    )


def print_units(report: Played, our_team: int) -> None:
    for who, team in (("we", our_team), ("they", 1 - our_team)):
        tallies = report.result.tallies[team]
        damage = Counter({name: round(t.damage_dealt) for name, t in tallies.items()})
        built = ", ".join(f"{n} {t.built}/{t.lost}" for n, t in sorted(tallies.items()))
        print(
            f"  {who} built/lost: {built}\n    damage: {dict((+damage).most_common(TYPES_SHOWN))}"
        )


if __name__ == "__main__":
    main()
