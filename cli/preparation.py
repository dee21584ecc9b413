"""What happens before the first game, said aloud: compiling, and gathering experience."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from time import monotonic

from hairspring.arena.contender import Contender
from hairspring.arena.engines import engine_name, engine_of
from hairspring.arena.entrants import Entrant
from hairspring.arena.fixture import Person, StockAi
from hairspring.arena.folders import writable_cache_home, writable_data_home
from hairspring.arena.venue import Venue, open_venue
from hairspring.cli.output import printable, stderr, watch
from hairspring.game.errors import BadInputError


def chosen_venue(map_name: str, game: Path | None, engine: str = "sim") -> Venue:
    venue = open_venue(map_name, game, engine_name(engine))
    for note in venue.game_map.notes:
        stderr.print(printable(note), style="yellow")
    return venue


def compile_engine(venue: Venue) -> None:
    engine = engine_of(venue)
    if engine.is_compiled():
        return
    writable_cache_home()
    part = "simulator" if venue.engine == "sim" else "player"
    stderr.print(f"Compiling the {part}, which happens once and takes about a minute.")
    began = monotonic()
    with stderr.status("Compiling"):
        engine.compile()
    stderr.print(f"Compiled in {monotonic() - began:.0f} s.", style="dim")


def prepare(entrants: Sequence[Entrant], venue: Venue, jobs: int | None, gather: bool) -> None:
    for entrant in entrants:
        if venue.engine == "spring":
            from hairspring.arena.in_spring import check_entrant

            check_entrant(entrant, venue)
        elif isinstance(entrant.source, StockAi | Person):
            raise BadInputError(f"{entrant.name} plays only in the engine: add --engine spring")
    if gather:
        gather_lacking(entrants, venue, jobs)
    compile_engine(venue)


def gather_lacking(entrants: Iterable[Entrant], venue: Venue, jobs: int | None) -> None:
    for contender in (entrant.source for entrant in entrants):
        if isinstance(contender, Contender) and (games := contender.games_lacking(venue)):
            writable_data_home()
            compile_engine(venue.on("sim"))  # where contenders learn
            gathering = contender.gather(venue, games, jobs)
            watch(f"Gathering games on {venue.game_map.name}", gathering, games)
