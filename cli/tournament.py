"""`hairspring tournament`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hairspring.bridge.failure import MatchFailedError
from hairspring.cli import options

if TYPE_CHECKING:
    from hairspring.arena.tournament.lineup import Lineup
    from hairspring.arena.tournament.store import Store


def tournament(
    path: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="TOML, with entrants, maps, games and seed."),
    ],
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="For the results. Run again, it carries on there.")
    ],
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    no_gather: options.NoGather = False,
    as_json: options.Json = False,
) -> None:
    """Play a round robin or a gauntlet, and rate the entrants. Stopping it loses nothing."""
    from hairspring.arena.cluster import on_cluster
    from hairspring.arena.reports.tournament import write_tournament_report
    from hairspring.arena.tournament.export import as_document, export
    from hairspring.arena.tournament.file import read_tournament_file
    from hairspring.arena.tournament.lineup import find_lineup
    from hairspring.arena.tournament.results import read_results
    from hairspring.arena.tournament.store import claimed
    from hairspring.cli.output import log_to_stderr, print_json, stdout_kept_clean
    from hairspring.cli.standings import print_results

    log_to_stderr()
    with stdout_kept_clean():
        lineup = find_lineup(read_tournament_file(path), path)
        _print_notes(lineup)
        with on_cluster(scheduler), claimed(out) as store:
            _play(lineup, store, out.absolute(), jobs, gather=not no_gather)
            results = read_results(out)
            export(results)
            write_tournament_report(results)
    if as_json:
        print_json(as_document(results))
    else:
        print_results(results)
    if results.games_played == results.forfeit_count:
        raise MatchFailedError(f"every game failed: {results.first_forfeits[0].reason}")


def _print_notes(lineup: "Lineup") -> None:
    from hairspring.cli.output import printable, stderr

    notes = [note for venue in lineup.venues for note in venue.game_map.notes]
    if lineup.file.games % 2:
        notes.append(f"Games come in pairs, so each meeting has {2 * lineup.file.pairs} on a map.")
    for note in notes:
        stderr.print(printable(note), style="yellow")


def _play(lineup: "Lineup", store: "Store", out: Path, jobs: int | None, gather: bool) -> None:
    from contextlib import closing

    from hairspring.arena.folders import working_in
    from hairspring.arena.tournament.home import HOME_NAME, experience_files, freeze
    from hairspring.arena.tournament.running import enrol, play_the_rest
    from hairspring.cli.output import progress, stderr
    from hairspring.cli.preparation import compile_engine, gather_lacking

    held = store.count_decided()
    if not held:
        with working_in(lineup.folder):
            for venue in lineup.venues if gather else ():
                gather_lacking(lineup.entrants, venue, jobs)
            freeze(experience_files(lineup.venues_learned_at), out / HOME_NAME)
    with working_in(lineup.folder, out / HOME_NAME):
        enrolled = enrol(lineup, store)
        total = enrolled.schedule.games
        if held:
            stderr.print(f"{held:,} of {total:,} games are already stored.")
        if held == total:
            return
        compile_engine(lineup.venues[0])
        with (
            progress("Playing", total - held) as advance,
            closing(play_the_rest(enrolled, store, jobs)) as games,
        ):
            for _ in games:
                advance()
