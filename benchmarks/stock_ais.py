"""Hairspring against the engine's stock AIs, on the bundled game, with sides swapped.

python benchmarks/stock_ais.py [--policy cbr] [--games 30] [--jobs 1]
"""

import argparse
from collections import Counter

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
TARGET_SCORES = {"AAI": 0.90, "KAIK": 0.75}
TYPES_SHOWN = 6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--policy", default="cbr")
    parser.add_argument("--against", nargs="+", default=list(TARGET_SCORES), choices=TARGET_SCORES)
    parser.add_argument("--maps", nargs="+", default=MAPS)
    parser.add_argument("--games", type=int, default=30, help="against each AI, over all maps")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1, help="more make every AI's orders later")
    parser.add_argument("--units", action="store_true", help="show which unit types did the damage")
    arguments = parser.parse_args()
    log_to_stderr()
    summaries = {name: play_against(name, arguments) for name in arguments.against}

    print(f"\n| {arguments.policy} against | Won | Lost | Drawn | Failed | Score (95%) | Target |")
    print("|---" * 7 + "|")
    for name, summary in summaries.items():
        counts = " | ".join(str(summary.outcomes[k]) for k in ("won", "lost", "draw", "failed"))
        low, high = summary.interval
        score = f"{summary.paired.score:.0%} ({low:.0%} to {high:.0%})"
        print(f"| {name} | {counts} | {score} | {TARGET_SCORES[name]:.0%} |")


def play_against(name: str, arguments: argparse.Namespace) -> Summary:
    ours, theirs = parse_entrant(arguments.policy), parse_entrant(f"spring:{name}")
    pairs_on_each_map = max(arguments.games // (2 * len(arguments.maps)), 1)
    summary = Summary()
    for map_name in arguments.maps:
        venue = chosen_venue(map_name, None, "spring")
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
            print(f"{name} on {map_name}, game {game}: {outcomes[-1]}; {story(report)}", flush=True)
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
