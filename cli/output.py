"""Reports go to stdout; logs and progress go to stderr. Import this inside a command."""

import json
import os
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, redirect_stdout
from pathlib import Path
from typing import Any, Literal

import structlog
from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TextColumn,
    TimeRemainingColumn,
)

from hairspring.cli.spool import Spool

_STDOUT_DESCRIPTOR, _STDERR_DESCRIPTOR = 1, 2
# Each takes CPU from the games.
REDRAWS_PER_SECOND = 2

# Markup is off so that users' names stay text. Style with `rich.text.Text`.
stdout = Console(markup=False, emoji=False, highlight=False)
stderr = Console(markup=False, emoji=False, highlight=False, stderr=True)


def print_json(document: object) -> None:
    print(json.dumps(document, allow_nan=False))


def print_replay(console: Console, page: Path) -> None:
    """Never wrapped, so that the path can be copied."""
    console.print(f"\nReplay: {printable(str(page))}", soft_wrap=True)


@contextmanager
def stdout_kept_clean() -> Iterator[None]:
    """Sends to stderr what a user's policy prints, also through a C library or a child process."""
    original = os.dup(_STDOUT_DESCRIPTOR)
    os.dup2(_STDERR_DESCRIPTOR, _STDOUT_DESCRIPTOR)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(original, _STDOUT_DESCRIPTOR)
        os.close(original)


def log_to_stderr(level: Literal["info", "warning"] = "warning", as_json: bool = False) -> None:
    """The level `info` is for processes that serve live games, which must not wait for a log."""
    lost = '{"event": "log lines lost", "count": %d}' if as_json else "%d log lines lost"
    spool = Spool(_STDERR_DESCRIPTOR, lost) if level == "info" else None
    renderer: Any = (
        structlog.processors.JSONRenderer()
        if as_json
        else structlog.dev.ConsoleRenderer(colors=stderr.is_terminal, sort_keys=False)
    )
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("iso" if as_json else "%H:%M:%S", utc=as_json),
            renderer,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        # Looked up for each line, since a progress bar swaps `sys.stderr` while it shows.
        logger_factory=lambda *_: spool or structlog.PrintLogger(sys.stderr),
    )


@contextmanager
def progress(description: str, total: int) -> Iterator[Callable[[], None]]:
    """A progress bar, and the function that moves it on by one."""
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(elapsed_when_finished=True),
    )
    is_seen = stderr.is_terminal  # or rich would keep laying out a bar that it never draws
    with Progress(
        *columns, console=stderr, auto_refresh=is_seen, refresh_per_second=REDRAWS_PER_SECOND
    ) as bar:
        task = bar.add_task(printable(description), total=total)
        yield lambda: bar.advance(task)


def watch(description: str, games: Generator[object, None, None], total: int) -> None:
    """Runs a generator that yields once for each game, with a progress bar."""
    with progress(description, total) as advance, closing(games):
        for _ in games:
            advance()


def printable(text: str) -> str:
    """Without the control characters by which a name could steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
