"""The time and memory that the paper's case base takes: python benchmarks/gathering.py"""

import argparse
import os
import resource
import tempfile
import time

from hairspring.agent.cbr.experience import experience_of, index_path
from hairspring.agent.settings import read_settings
from hairspring.arena.engines import engine_of
from hairspring.arena.gather import gather, shelf_for
from hairspring.arena.pool import core_count
from hairspring.arena.reproduction.schedule import duelling_maps
from hairspring.arena.venue import Venue, open_venue


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=core_count())
    options = parser.parse_args()
    venues = [open_venue(name) for name in duelling_maps()]
    engine_of(venues[0]).compile()
    with tempfile.TemporaryDirectory() as os.environ["HAIRSPRING_HOME"]:
        report_gathering(venues, options.jobs)
        report_indexing(venues)


def report_gathering(venues: list[Venue], jobs: int) -> None:
    games = read_settings().gathering.games_per_map
    began, cpu_before = time.monotonic(), sum(os.times()[:4])
    for venue in venues:
        for _ in gather(venue, games, jobs):
            pass
    print(
        f"Gathered {games * len(venues)} games with {jobs} jobs in {time.monotonic() - began:.1f} s"
        f" ({sum(os.times()[:4]) - cpu_before:.1f} CPU s)"
    )


def report_indexing(venues: list[Venue]) -> None:
    for venue in venues:
        shelf, began = shelf_for(venue), time.process_time()
        experience_of(shelf, read_settings().indexing)
        print(
            f"{venue.game_map.name}: indexed in {time.process_time() - began:.1f} CPU s "
            f"into {index_path(shelf).stat().st_size / 1e6:.1f} MB"
        )
    for name, who in (("parent", resource.RUSAGE_SELF), ("worker", resource.RUSAGE_CHILDREN)):
        print(f"Peak memory of the {name}: {resource.getrusage(who).ru_maxrss / 1024:.0f} MiB")


if __name__ == "__main__":
    main()
