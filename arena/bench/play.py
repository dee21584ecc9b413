"""The main job once the simulator is compiled: `hairspring play`, as a whole process."""

from collections.abc import Iterator
from statistics import median

from hairspring.arena.bench.figure import Figure
from hairspring.arena.bench.stopwatch import Timing, median_timing, timed_command
from hairspring.arena.bench.trial import Trial

TARGET_SECONDS = 3.0
REPEATS = 5


def measure(trial: Trial) -> Iterator[Figure]:
    games, replays = range(trial.scaled(REPEATS)), trial.folder / "replays"
    replays.mkdir()
    game_option = ("--game", trial.game) if trial.game else ()

    def play(game: int, *options: object) -> Timing:
        return timed_command("play", "--seed", trial.seed + game, *game_option, *options)

    usual = ("--map", trial.chosen_map) if trial.chosen_map else ()
    play(0, *usual)  # gathers, and analyses the map, if need be
    filmed = median_timing(play(game, *usual, "--replay", replays) for game in games)
    yield filmed.figure("A warm play", TARGET_SECONDS)
    bare = median_timing(play(game, *usual, "--no-replay") for game in games)
    yield bare.figure("With --no-replay")
    sizes = (page.stat().st_size for page in replays.iterdir())
    yield Figure("A replay's page", median(sizes) / 1000, "kB")
    unseen = (play(game, "--map", trial.random_map_name(game), "--no-gather") for game in games)
    yield median_timing(unseen).figure("On a map never seen, with --no-gather", TARGET_SECONDS)
