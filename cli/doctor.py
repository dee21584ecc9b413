"""`hairspring doctor`"""

from hairspring.cli import options


def doctor(
    data_dir: options.DataDir = None, game: options.SpringGame = None, as_json: options.Json = False
) -> None:
    """Say what is installed, and what to do about what is not."""
    from rich.table import Column, Table
    from rich.text import Text

    from hairspring.arena.doctor import examine
    from hairspring.arena.venue import game_path
    from hairspring.cli.output import print_json, printable, stdout

    findings = examine(data_dir, game and game_path(game))
    if as_json:
        checks = {finding.name: vars(finding) for finding in findings}
        print_json({"ok": all(finding.ok for finding in findings), "checks": checks})
        return
    table = Table.grid(Column(), Column(), Column(overflow="fold"), padding=(0, 2))
    for finding in findings:
        detail = Text(printable(finding.detail))
        if not finding.ok:
            detail.append(f"\nneeded for {finding.needed_for}", "dim")
        mark = Text("ok", "green") if finding.ok else Text("missing", "yellow")
        table.add_row(mark, finding.name.replace("_", " "), detail)
    stdout.print(table)
