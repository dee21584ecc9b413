import json
import os
import subprocess
import sys


def run(*arguments, **environment):
    command = [sys.executable, "-m", "hairspring.cli", *arguments]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_what_is_missing_comes_with_its_cure(tmp_path):
    lacking = {"HAIRSPRING_SPRING": "absent", "CC": "absent", "XDG_CONFIG_HOME": str(tmp_path)}
    done = run("doctor", "--json", HOME=str(tmp_path), **lacking)
    report = json.loads(done.stdout)
    assert (done.returncode, report["ok"], report["checks"]["data"]["ok"]) == (0, False, True)
    for name, cure in (("engine", "spring-headless"), ("compiler", "gcc"), ("lobby", "install")):
        assert not report["checks"][name]["ok"]
        assert cure in report["checks"][name]["detail"]


def test_an_installed_engine_is_described(engine):
    words = run("doctor", COLUMNS="300").stdout
    assert f"(Headless) at {engine.headless}" in words
    assert "KAIK" in words


def test_playing_without_the_engine_is_bad_input():
    done = run("play", "--engine", "spring", HAIRSPRING_SPRING="absent")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "add --engine spring" in run("play", "--human").stderr
