"""What the shim starts inside a game: the bridge. That starts the agent, and the homework."""

import os
import socket
import sys
from contextlib import redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from hairspring.bridge.spring.skirmish.lifetime import (
    EXIT_BAD_INPUT,
    exit_after_hang_up,
    leave_the_engines_resources,
)
from hairspring.game.errors import BadInputError

if TYPE_CHECKING:
    from hairspring.bridge.spring.skirmish.options import AiOptions
    from hairspring.bridge.spring.skirmish.scene import Scene


def set_homework(engine_pid: int, scene: "Scene", options: "AiOptions") -> None:
    from hairspring.arena import homework  # slow, and only a lobby game needs it

    homework.set_homework(engine_pid, scene, options)


def run_bridge(engine_pid: int) -> None:
    from hairspring.arena.lobby import own_agent
    from hairspring.bridge.spring.skirmish.session import serve_shim
    from hairspring.bridge.spring.skirmish.stream import Stream

    stream = Stream(socket.socket(fileno=os.dup(sys.stdin.fileno())))
    serve_shim(stream, own_agent, partial(set_homework, engine_pid))


def run_agent(place: str, entrant: str) -> None:
    from hairspring.arena.lobby import serve_until_hang_up

    try:
        with redirect_stdout(sys.stderr):
            serve_until_hang_up(Path(place), entrant)
    except BadInputError as error:
        print(error)
        sys.exit(EXIT_BAD_INPUT)


def run_homework(engine_pid: str, entrant: str) -> None:
    from hairspring.arena.homework import do_homework

    try:
        do_homework(int(engine_pid), entrant, sys.stdin.buffer)
    except BadInputError as error:
        sys.exit(str(error))


def main() -> None:
    leave_the_engines_resources()
    exit_after_hang_up(sys.stdin.fileno())  # homework's is a file, which never hangs up
    with suppress(KeyboardInterrupt):
        from hairspring.cli.output import log_to_stderr

        log_to_stderr("info")
        match sys.argv[1:]:
            case []:
                run_bridge(os.getppid())
            case ["homework", engine_pid, entrant]:
                run_homework(engine_pid, entrant)
            case arguments:
                run_agent(*arguments)


if __name__ == "__main__":
    main()
