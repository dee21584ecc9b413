"""What counts as a change to a tournament that has begun."""

from pathlib import Path

import pytest

from hairspring.arena.gather import shelf_for
from hairspring.arena.tournament import identity
from hairspring.arena.tournament.home import experience_files, freeze
from hairspring.arena.tournament.store import StoredGame
from hairspring.game.errors import BadInputError
from hairspring.game.files import shipped

FILES = {
    "cup.toml": """
        entrants = ["own.toml", "mine:Mine,level=1", "default,plan=plans.csv"]
        maps = ["random:1"]
        games = 4
        seed = 1
        game = "rules.toml"
        files = ["weights.txt"]
    """,
    "own.toml": "max_scouts = 1\nair_defence = 2\n",
    "mine.py": (
        "from hairspring.agent.policy import Policy\n"
        "class Mine(Policy):\n"
        "    def __init__(self, level):\n"
        "        import mine_too\n"
    ),
    "mine_too.py": "LIMIT = 'high'\n",
    "plans.csv": "example,RN,plan\nA,Few,1\nB,Many,2\n",
    "rules.toml": shipped("ruleset.toml").read_text(),
    "weights.txt": "0.5",
}


@pytest.fixture
def begun(enrolled):
    for name, text in FILES.items():
        Path(name).write_text(text)
    with enrolled() as (tournament, store):
        store.add(StoredGame(0, 0, "time"))
    return tournament


def edit(name, old, new):
    text = Path(name).read_text()
    assert old in text
    Path(name).write_text(text.replace(old, new, 1))


def test_comments_layout_and_a_new_title_are_no_change(begun, enrolled):
    edit("cup.toml", "seed = 1", 'Seed=1 # lucky\ntitle = "Cup"\ntime_limit_minutes = 60')
    edit("own.toml", "max_scouts = 1\nair_defence = 2", "# mine\nAIR_DEFENCE=2\nmax_scouts=1")
    edit("mine.py", "(Policy):\n", '(Policy):  # mine\n\n    """Mine."""\n')
    edit("mine_too.py", " = 'high'", '=("high")')
    for name in FILES.keys() - {"weights.txt"}:
        Path(name).write_bytes(b"\xef\xbb\xbf" + Path(name).read_bytes().replace(b"\n", b"\r\n"))
    with enrolled() as (_, store):
        assert (store.count_decided(), store.heading.file.title) == (1, "Cup")
    assert begun.edited_files == []


@pytest.mark.parametrize(
    ("name", "old", "new", "what"),
    [
        ("cup.toml", "seed = 1", "seed = 2", "seed"),
        ("cup.toml", "games = 4", "games = 6\nkind = 'gauntlet'", "kind, games"),
        ("cup.toml", "level=1", "level=2", "the list of entrants"),
        ("cup.toml", "random:1", "random:2", "the list of maps"),
        ("own.toml", "1", "2", "the entrant own.toml"),
        ("plans.csv", "Few,1", "Few,3", "the entrant default,plan=plans.csv"),
        ("mine_too.py", "high", "low", "the source of mine_too"),
        ("rules.toml", "health = ", "health = 1", "the ruleset"),
        ("weights.txt", "5", "6", "what `files` names"),
    ],
)
def test_a_change_is_named_and_refused(begun, enrolled, name, old, new, what):
    edit(name, old, new)
    with pytest.raises(BadInputError, match=f"differs in {what};"), enrolled():
        pass


def test_a_simulator_that_plays_differently_is_a_change(begun, enrolled, monkeypatch):
    monkeypatch.setattr(identity, "BEHAVIOUR_VERSION", identity.BEHAVIOUR_VERSION + 1)
    with pytest.raises(BadInputError, match="behaviour version"), enrolled():
        pass


def test_a_worker_that_starts_late_sees_that_a_policy_was_edited(begun):
    edit("mine_too.py", "high", "low")
    assert [path.name for path in begun.edited_files] == ["mine_too.py"]


def test_only_the_experience_that_bears_on_play_is_frozen(begun, home):
    key = shelf_for(begun.venues[0]).folder.name
    kept = [f"cases/random/{key}/a.parquet", f"indices/random-{key}.npz", "models/any.npz"]
    left = ["cases/random/other/a.parquet", "indices/random-other.npz", "spring/matches/demo"]
    for name in (*kept, "settings.toml", *left):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).touch()
    freeze(experience_files(begun.venues), Path("frozen"))
    copied = {str(path.relative_to("frozen")) for path in Path("frozen").rglob("*.*")}
    assert copied == {*kept, "settings.toml"}
