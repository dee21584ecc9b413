"""Policies that take their worker with them."""

import os
import signal
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from hairspring.arena.pool import run_batch

MISDEEDS = """
import ctypes, os, signal, threading, time
from hairspring.arena.turns import take_turn

def stubborn():
    while True:
        try:
            time.sleep(60)
        except BaseException:
            pass

def stuck_in_c():
    signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    ctypes.PyDLL(None).sleep(60)  # and it holds the interpreter's lock

def forks_and_exits():
    if os.fork():
        os._exit(3)
    time.sleep(60)

def interrupts():
    raise KeyboardInterrupt

def says_who_and_hangs():
    os.write(1, b"%d\\n" % os.getpid())
    stuck_in_c()

def commit(deadline, task):
    if task == "slow but steady":
        return [take_turn(1, deadline, time.sleep, deadline / 4) for _ in range(8)] and task
    if task == "left running":
        threading.Thread(target=take_turn, args=(0, 60, stubborn), daemon=True).start()
        time.sleep(0.1)
    if task == "nobody's":
        take_turn(1, deadline, print)
        os._exit(4)
    return take_turn(1, deadline, globals().get(task, os.getpid))
"""


@pytest.fixture
def outcomes(tmp_path, monkeypatch):
    (tmp_path / "misdeeds.py").write_text(MISDEEDS)
    monkeypatch.syspath_prepend(tmp_path)
    commit = __import__("misdeeds").commit

    def outcomes(*tasks, jobs=1):
        def failed(task, cause, team=None):
            return cause, team

        return list(run_batch(commit, 0.4, tasks, jobs, failed, failed))

    return outcomes


def test_a_policy_that_hangs_forfeits_and_one_that_is_only_slow_does_not(outcomes):
    hung = ("the policy gave no answer within 0.4 s", 1)
    results = outcomes("stubborn", "stuck_in_c", "slow but steady", jobs=3)
    assert results == [hung, hung, "slow but steady"]


def test_a_death_is_laid_to_the_policy_whose_turn_it_was(outcomes):
    died = "its worker process died twice (exit code {})".format
    results = outcomes("forks_and_exits", "interrupts", "nobody's", jobs=3)
    assert results == [(died(3), 1), (died(0), 1), (died(4), None)]


def test_a_worker_is_kept_unless_a_policy_is_still_running_in_it(outcomes):
    first, second, third = outcomes("fine", "left running", "fine")
    assert first == second != third


def test_results_need_not_wait_for_a_slow_task(outcomes):
    commit = __import__("misdeeds").commit
    with closing(run_batch(commit, 60, ["stubborn", "fine"], 2, in_order=False)) as results:
        assert psutil.Process(next(results)).ppid() == os.getpid()


def test_a_hung_worker_does_not_outlive_a_killed_parent(outcomes, tmp_path):
    program = (
        "from hairspring.arena.pool import run_batch; from misdeeds import commit\n"
        "list(run_batch(commit, 60, ['says_who_and_hangs'], 2))"
    )
    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.send_signal(signal.SIGKILL)
        assert parent.stdout.read() == b""  # which waits until the worker has let go of the pipe
    assert not worker.is_running() or worker.status() != psutil.STATUS_SLEEPING
