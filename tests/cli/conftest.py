import os
import subprocess
import sys

import pytest


@pytest.fixture(scope="session")
def run():
    """Runs a command line in a process of its own. Keywords are environment variables."""

    def run(line, **environment):
        command = [sys.executable, "-m", "hairspring.cli", *line.split()]
        return subprocess.run(
            command, env=os.environ | environment, capture_output=True, text=True, timeout=600
        )

    return run


@pytest.fixture(scope="session")
def refusal(run):
    """What a command says of bad input, which must be one line and exit code 2."""

    def refusal(line, **environment):
        done = run(line, **environment)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
        return done.stderr

    return refusal
