"""`hairspring refine`: improve the map tree by playing its plans."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from hairspring.cli import options
from hairspring.game.errors import BadInputError

DEFAULT_GAMES = 6


def refine(
    maps: Annotated[
        list[str] | None,
        typer.Option(
            "--map",
            metavar="MAP",
            help="Train on this; give it again for more.  [default: 48 random and the bundled]",
        ),
    ] = None,
    games: Annotated[
        int, typer.Option(min=1, max=100_000, help="For each candidate plan on each map.")
    ] = DEFAULT_GAMES,
    passes: Annotated[int, typer.Option(min=1, max=100, help="Over all the questions.")] = 1,
    table: Annotated[
        Path | None,
        typer.Option(metavar="FILE.csv", help="Start from this.  [default: the paper's, or yours]"),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE.csv", help="[default: where the entrant `map` finds it]"),
    ] = None,
    seed: options.Seed = 0,
    game: options.Game = None,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Improve the map tree by playing its plans.

    Candidates meet in the simulator, and the tree is learned again from the winners.
    """
    from hairspring.agent.maptree.table import REFINED_FILE, load_tree, write_table
    from hairspring.arena import refine as refining
    from hairspring.arena.folders import writable_output
    from hairspring.cli.output import log_to_stderr, print_json, printable, progress, stderr, stdout
    from hairspring.cli.preparation import chosen_venue, compile_engine
    from hairspring.game.files import data_home
    from hairspring.game.result import BEHAVIOUR_VERSION

    log_to_stderr()
    out = out or data_home() / REFINED_FILE
    if out.suffix.lower() != ".csv" or out.is_dir():
        raise BadInputError(f"--out {out}: give the name of a .csv file")
    writable_output(out.parent)
    tree = load_tree(table)
    course = refining.Course(maps or refining.TRAINING_MAPS, games, passes, seed, game)
    for name in dict.fromkeys(maps or [options.DEFAULT_MAP]):  # a bad name is refused at once
        venue = chosen_venue(name, game)
    compile_engine(venue)
    given = {"--games": games, "--passes": passes, "--seed": seed, "--table": table, "--game": game}
    pairs = [*(("--map", name) for name in maps or ()), *given.items()]
    command = shlex.join(str(word) for pair in pairs if pair[1] is not None for word in pair)

    rounds = []
    with progress("Refining", course.trials) as advance:
        for each in refining.refine(tree, course, jobs, advance):
            rounds.append(each)
            played = sum(done.games for done in rounds)
            remarks = [
                f"Written by: hairspring refine {command}",
                f"{len(rounds)} rounds; {played} games; ruleset {venue.ruleset.content_hash}; "
                f"behaviour version {BEHAVIOUR_VERSION}",
            ]
            write_table(out, each.tree.examples, remarks)  # now, so that Ctrl-C keeps it
            scores = "   ".join(f"{a} {score:.0%}" for a, score in each.mean_scores.items())
            stderr.print(f"{each.question.topic:21}{scores or 'does not apply'}")

    examples = rounds[-1].tree.examples
    changed = sum(tree.decide(example.features).plan != example.plan for example in examples)
    if as_json:
        print_json(
            {
                "table": str(out),
                "games": played,
                "rows": len(examples),
                "rows_changed": changed,
                "rounds": [{"question": r.question.topic, "scores": r.mean_scores} for r in rounds],
            }
        )
    else:
        stdout.print(
            f"{played:,} games changed {changed} of {len(examples)} rows: {printable(str(out))}",
            soft_wrap=True,
        )
