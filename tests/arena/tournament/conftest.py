import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from hairspring.arena.tournament.file import read_tournament_file
from hairspring.arena.tournament.lineup import find_lineup
from hairspring.arena.tournament.running import enrol
from hairspring.arena.tournament.store import claimed


@pytest.fixture
def enrolled(tmp_path, monkeypatch):
    """Opens `cup.toml` in the folder `out`, as a new process would, and plays nothing."""

    @contextmanager
    def enrolled():
        for name in ("mine", "mine_too"):
            sys.modules.pop(name, None)
        path = Path("cup.toml")
        lineup = find_lineup(read_tournament_file(path), path)
        with claimed(Path("out")) as store:
            yield enrol(lineup, store), store

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    return enrolled
