import itertools
import multiprocessing
import operator
from contextlib import closing

import pytest

from hairspring.arena.pool import run_batch
from hairspring.bridge.failure import MatchFailedError
from hairspring.game.errors import BadInputError

CHORES = """
import os, time
from pathlib import Path
from hairspring.game.errors import BadInputError

def chore(folder, task):
    if task == "slow":
        time.sleep(0.3)
    if task == "bad":
        raise BadInputError("no such thing")
    if task == "fatal" or (task == "unlucky" and not Path(folder, task).exists()):
        Path(folder, task).touch()
        os._exit(9)
    return task.upper()
"""


@pytest.fixture
def chore(tmp_path, monkeypatch):
    """In a module that workers can import."""
    (tmp_path / "chores.py").write_text(CHORES)
    monkeypatch.syspath_prepend(tmp_path)
    return __import__("chores").chore


def test_results_keep_their_order_through_slow_tasks_and_dead_workers(chore, tmp_path):
    tasks = ["slow", "a", "unlucky", "fatal", "b"]
    results = run_batch(chore, tmp_path, tasks, 2, if_lost=lambda task, cause: cause)
    lost = "its worker process died twice (exit code 9)"
    assert list(results) == ["SLOW", "A", "UNLUCKY", lost, "B"]


@pytest.mark.parametrize(("task", "error"), [("bad", BadInputError), ("fatal", MatchFailedError)])
def test_an_error_reaches_the_caller_and_leaves_no_worker(task, error, chore, tmp_path):
    with pytest.raises(error):
        list(run_batch(chore, tmp_path, ["a", task], 2))
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize("jobs", [1, 2])
def test_tasks_are_drawn_only_as_needed(jobs):
    with closing(run_batch(operator.mul, 3, itertools.count(), jobs)) as results:
        assert list(itertools.islice(results, 500)) == list(range(0, 1500, 3))
    assert multiprocessing.active_children() == []
