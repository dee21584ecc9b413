"""The `hairspring` command. Commands import what they need when run, to keep `--help` quick."""

import atexit
import gc
import signal
import sys
from io import TextIOWrapper
from typing import Annotated, NoReturn

import typer

from hairspring.bridge.failure import MatchFailedError
from hairspring.cli import (
    agent,
    bench,
    compare,
    doctor,
    gather,
    keys,
    match,
    play,
    refine,
    replay,
    reproduce,
    spring,
    tournament,
    train,
)
from hairspring.cli.map import analyse_map
from hairspring.game.errors import BadInputError

EXIT_FAILED = 1
EXIT_BAD_INPUT = 2
ALLOCATIONS_BETWEEN_COLLECTIONS = 10_000

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(play.play)
app.command()(replay.replay)
app.command()(agent.agent)
app.command()(match.match)
app.command()(tournament.tournament)
app.command()(reproduce.reproduce)
app.command()(gather.gather)
app.command()(train.train)
app.command()(compare.compare)
app.command("map")(analyse_map)
app.command()(refine.refine)
app.command()(keys.keys)
app.command()(doctor.doctor)
app.command()(bench.bench)
app.add_typer(spring.app, name="spring")


@app.callback(invoke_without_command=True)
def _before_any_command(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """An adaptive opponent for strategy games on the Spring engine. Try `hairspring play`."""
    if show_version:
        from importlib.metadata import version

        typer.echo(f"hairspring {version('hairspring')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


def main() -> NoReturn:
    _spare_the_collector()
    # Being told to stop cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, TextIOWrapper):  # a name may hold what the terminal cannot show
        sys.stdout.reconfigure(errors="replace")
    try:
        sys.exit(app(prog_name="hairspring", standalone_mode=False))
    except BadInputError as error:
        _stop(str(error), EXIT_BAD_INPUT)
    except typer.TyperException as error:
        _stop(_with_a_way_to_help(error), EXIT_BAD_INPUT)
    except MatchFailedError as error:
        _stop(str(error), EXIT_FAILED)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        _stop(f"{place}{error.strerror or error}", EXIT_FAILED)


def _with_a_way_to_help(error: typer.TyperException) -> str:
    context, cause = getattr(error, "ctx", None), error.format_message().rstrip(".")
    command = context.command_path if context else "hairspring"
    return f"{cause}{'' if cause.endswith('?') else '.'} See `{command} --help`."


def _spare_the_collector() -> None:
    """Searching numba's and scipy's objects for cycles, at import and at exit, takes 0.5 s."""
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def _stop(cause: str, exit_code: int) -> NoReturn:
    print("hairspring:", *cause.split(), file=sys.stderr)
    sys.exit(exit_code)
