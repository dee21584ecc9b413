import os
import signal
import subprocess
import sys

import pytest
import structlog

from hairspring.cli.main import main


@pytest.fixture(scope="session")
def run():
    """Runs a command line in a process of its own. Keywords are environment variables."""

    def run(line, **environment):
        command = [sys.executable, "-m", "hairspring.cli", *line.split()]
        return subprocess.run(
            command, env=os.environ | environment, capture_output=True, text=True, timeout=600
        )

    return run


@pytest.fixture
def run_here(capfd, monkeypatch):
    """Like `run`, but saves the second that a process takes to start."""

    def run_here(line):
        monkeypatch.setattr(sys, "argv", ["hairspring", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return subprocess.CompletedProcess(line, stop.value.code or 0, *capfd.readouterr())

    handler = signal.getsignal(signal.SIGTERM)
    yield run_here
    signal.signal(signal.SIGTERM, handler)
    structlog.reset_defaults()


@pytest.fixture
def refusal(run, run_here):
    """What a command says of bad input, which must be one line and exit code 2."""

    def refusal(line, **environment):
        done = run(line, **environment) if environment else run_here(line)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
        return done.stderr

    return refusal
