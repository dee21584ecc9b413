"""The manual names only what exists, and its examples run."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.main import get_command

from hairspring.arena.bench.parts import PARTS_ON_REQUEST, USUAL_PARTS
from hairspring.arena.bench.startup import COMMANDS as TIMED_COMMANDS
from hairspring.cli.main import app

ROOT = Path(__file__).parents[2]
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
}
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
# These need the engine, a real map, a server or minutes. They are only parsed.
COSTLY = re.compile(
    r"^(agent|bench|compare|keys|refine|reproduce|spring)|--engine spring|--priors|--game "
    r"|Red Comet|~/|tcp://"
)
# `test_commands.py` runs these, which need a game to play in.
NEEDS_A_GAME = re.compile(r"\(Policy\):|zmq\.Context")
LITTLE_LEARNING = "[gathering]\ngames_per_map = 4\n[training]\ngames_per_map = 0\n"


def commands_of(group, prefix=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands_of(command, f"{name} ")
        else:
            yield prefix + name, command


COMMANDS = dict(commands_of(get_command(app)))


def blocks(language):
    return [
        (path, code)
        for path, text in PAGES.items()
        for kind, code in FENCED.findall(text)
        if kind == language
    ]


def shell_lines():
    """What follows `hairspring` in each line of a fenced block."""
    code = "".join(code for _, code in blocks("")).replace("\\\n", "")
    return re.findall(r"^hairspring (.*?)(?: +#.*)?$", code, re.MULTILINE)


def inline_code():
    prose = (FENCED.sub("", text) for text in PAGES.values())
    return [" ".join(span.split()) for text in prose for span in re.findall(r"`([^`]+)`", text)]


def command_in(line):
    return next((name for name in COMMANDS if f"{line} ".startswith(f"{name} ")), None)


def options_of(command):
    return {"--help", *(option for parameter in command.params for option in parameter.opts)}


def options_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][\w-]*", text))


def test_every_command_is_listed_and_timed():
    table = PAGES[ROOT / "docs/commands.md"].split("\n\n")[1]
    assert set(re.findall(r"^\| \[?`(.*?)`", table, re.MULTILINE)) == set(COMMANDS)
    assert set(TIMED_COMMANDS) == set(COMMANDS)


def test_every_part_of_bench_is_listed():
    section = PAGES[ROOT / "docs/commands.md"].partition("## `bench`")[2]
    assert [part for part in (*USUAL_PARTS, *PARTS_ON_REQUEST) if f"`{part}`" not in section] == []


def test_every_command_and_option_that_is_named_exists():
    every_option = options_of(get_command(app)).union(*map(options_of, COMMANDS.values()))
    wrong = []
    for span in inline_code() + [f"hairspring {line}" for line in shell_lines()]:
        line = span.removeprefix("hairspring ").replace("COMMAND", "play")
        if name := command_in(line):
            known = options_of(COMMANDS[name])
        elif script := re.search(r"benchmarks/\w+\.py", line):
            known = options_in((ROOT / script[0]).read_text())
            known |= options_in((ROOT / "benchmarks/cells.py").read_text())
        elif line.startswith("--"):
            known = every_option
        else:
            wrong += [span] * (line != span and span.startswith("hairspring "))
            continue
        wrong += [span] * bool(options_in(line) - known)
    assert wrong == []


def test_every_link_leads_to_a_page_and_a_heading():
    def anchors(text):
        headings = re.findall(r"^#+ (.*)", FENCED.sub("", text), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}

    broken = []
    for page, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", text):
            target = (page.parent / file).resolve() if file else page
            if not target.exists() or (anchor and anchor not in anchors(target.read_text())):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []


@pytest.mark.parametrize("line", shell_lines())
def test_a_shell_example_parses(line):
    name = command_in(line)
    assert COMMANDS[name].make_context(name, shlex.split(line.removeprefix(name))).args == []


def test_the_cheap_shell_examples_run(run_here, home, tmp_path, monkeypatch):
    """In one folder, with the files that the manual shows, and on fewer games."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    (home / "settings.toml").write_text(LITTLE_LEARNING)
    for _, code in blocks("toml"):
        if named := re.match(r"# (\S+\.toml)\n", code):
            Path(named[1]).write_text(re.sub(r"(?m)^games = \d+", "games = 2", code))
    lines = [line for line in shell_lines() if not COSTLY.search(line)]
    assert len(lines) > 10
    for line in sorted(lines, key=lambda line: line.startswith("replay")):  # after its tournament
        known = options_of(COMMANDS[command_in(line)])
        line += " --games 2" * ("--games" in known) + " --jobs 1" * ("--jobs" in known)
        done = run_here(line)
        assert done.returncode == 0, f"{line}: {done.stderr}"


@pytest.mark.parametrize(
    "code",
    [
        pytest.param(code, id=path.name)
        for path, code in blocks("python")
        if not NEEDS_A_GAME.search(code)
    ],
)
def test_a_python_example_runs_and_prints(code, run_here, capfd):
    if "shelf_for" in code:
        run_here("gather --games 1 --jobs 1 --no-train")
    exec(code, {})
    assert capfd.readouterr().out
