import json

import pytest


def test_what_is_missing_comes_with_its_cure(run, tmp_path):
    lacking = {"HAIRSPRING_SPRING": "absent", "CC": "absent", "XDG_CONFIG_HOME": str(tmp_path)}
    done = run("doctor --json", HOME=str(tmp_path), HAIRSPRING_CACHE=__file__, **lacking)
    report = json.loads(done.stdout)
    assert (done.returncode, report["ok"], report["checks"]["data"]["ok"]) == (0, False, True)
    cures = {"engine": "spring-headless", "compiler": "gcc", "lobby": "install", "cache": "_CACHE"}
    for name, cure in cures.items():
        assert not report["checks"][name]["ok"]
        assert cure in report["checks"][name]["detail"]


def test_an_installed_engine_is_described(run, engine):
    words = run("doctor", COLUMNS="300").stdout
    assert f"(Headless) at {engine.headless}" in words
    assert "KAIK" in words


@pytest.mark.parametrize("line", ["play --engine spring", "gather --engine spring"])
def test_a_missing_engine_is_found_before_anything_is_compiled(refusal, line, tmp_path):
    said = refusal(line, HAIRSPRING_SPRING="absent", HAIRSPRING_CACHE=str(tmp_path))
    assert "spring-headless" in said


@pytest.mark.parametrize(
    ("line", "variable"),
    [("play", "HAIRSPRING_HOME"), ("gather", "HAIRSPRING_HOME"), ("gather", "HAIRSPRING_CACHE")],
)
def test_an_unwritable_folder_is_found_before_any_work(refusal, line, variable):
    assert f"set {variable}" in refusal(line, **{variable: __file__})
