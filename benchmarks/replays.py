"""What a replay adds to a warm `hairspring play`, and how large it is."""

import argparse
import json
import resource
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any


def play(seed: int, *options: str) -> dict[str, Any]:
    command = [sys.executable, "-m", "hairspring.cli", "play", "--json", "--seed", str(seed)]
    cpu_before, began = _cpu_seconds_of_children(), monotonic()
    done = subprocess.run([*command, *options], capture_output=True, check=True)
    spent = {"cpu": _cpu_seconds_of_children() - cpu_before, "wall": monotonic() - began}
    return dict(json.loads(done.stdout)) | spent


def _cpu_seconds_of_children() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    seeds = range(parser.parse_args().games)
    with TemporaryDirectory() as folder:
        play(0, "--replay", folder)  # compiles and gathers, if need be
        pairs = [(play(seed, "--no-replay"), play(seed, "--replay", folder)) for seed in seeds]
        sizes = [Path(filmed["replay"]).stat().st_size / 1000 for _, filmed in pairs]
    same = sum(bare["digest"] == filmed["digest"] for bare, filmed in pairs)
    print(f"Equal digests: {same} of {len(pairs)}")
    print(f"Median game: {median(bare['game_seconds'] for bare, _ in pairs) / 60:.0f} minutes")
    print(f"Size: median {median(sizes):.0f} kB, from {min(sizes):.0f} to {max(sizes):.0f}")
    for clock in ("cpu", "wall"):
        added = median(filmed[clock] - bare[clock] for bare, filmed in pairs)
        whole = median(filmed[clock] for _, filmed in pairs)
        print(f"Median {clock} seconds: {whole:.2f}, of which the replay {added:.2f}")


if __name__ == "__main__":
    main()
