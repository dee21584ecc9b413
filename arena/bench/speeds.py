"""An engine's speed over some games."""

from hairspring.arena.bench.figure import Figure
from hairspring.arena.engines import Played


def speed_figure(name: str, games: list[Played]) -> Figure:
    game_seconds = sum(game.result.game_seconds for game in games)
    return Figure(name, game_seconds / sum(game.cpu_seconds for game in games), "game s a CPU s")
