"""The outcome of `compare`, for a terminal."""

from typing import Any

from rich.table import Column, Table

from hairspring.cli.output import printable, stdout


def print_summary(document: dict[str, Any]) -> None:
    headings = ("Minute", "Simulator", "Engine", "Error", "Engine games")
    table = Table("", *(Column(each, justify="right") for each in headings), box=None)

    def add(label: str, minute: str, row: dict[str, float], games: int) -> None:
        sim, spring = row["sim"], row["spring"]
        error = f"{sim / spring - 1:+.0%}" if spring else ""
        table.add_row(label, minute, f"{sim:,.1f}", f"{spring:,.1f}", error, str(games))

    for row in document["curves"]:
        add(row["measure"].replace("_", " "), f"{row['minute']:g}", row, row["games"])
    add("median minutes", "", document["median_minutes"], document["games"]["spring"])
    stdout.print(table)
    for reason in document["failures"]:
        stdout.print(f"Left out, since it failed: {printable(reason)}")
    scores = document["score"]
    stdout.print(
        f"The first strategy scored {scores['sim']:.0%} in the simulator "
        f"and {scores['spring']:.0%} in the engine."
    )
    if document["clear_games"]:
        low, high = document["interval"]
        stdout.print(
            f"Where the simulator gave one side 80%, it won {document['agreement']:.0%} of "
            f"{document['clear_games']} games in the engine (95% interval {low:.0%} to {high:.0%})."
        )
