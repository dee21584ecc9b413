import os
import shutil
import subprocess

import pytest

from hairspring.arena.entrants import live_policies
from hairspring.bridge.spring.skirmish import install, library
from hairspring.bridge.spring.skirmish.options import GOALS, AiOptions
from hairspring.game.errors import BadInputError
from hairspring.game.maps.lua import run_lua

needs_compiler = pytest.mark.skipif(not shutil.which("cc"), reason="no C compiler")


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("HAIRSPRING_CACHE", str(tmp_path / "cache"))


@needs_compiler
def test_the_shim_builds_without_a_warning_or_a_write_to_the_package(
    empty_cache, tmp_path, monkeypatch
):
    monkeypatch.setenv("CC", "cc -Wall -Wextra -Wconversion -Werror")
    before = library.SOURCES.stat().st_mtime_ns
    folder = install.install_ai(tmp_path)
    assert (folder / library.LIBRARY_NAME).read_bytes().startswith(b"\x7fELF")
    assert library.SOURCES.stat().st_mtime_ns == before

    monkeypatch.setenv("CC", "no-longer-here")
    assert install.install_ai(tmp_path) == folder
    assert len(list(folder.iterdir())) == 4


@pytest.mark.parametrize(
    ("compiler", "cause"),
    [
        ("no-such-cc", "no C compiler: 'no-such-cc'"),
        ("false", "false could not build"),
        ('"cc', "CC is not a command"),
    ],
)
def test_a_missing_or_broken_compiler_installs_nothing(
    empty_cache, tmp_path, monkeypatch, compiler, cause
):
    monkeypatch.setenv("CC", compiler)
    with pytest.raises(BadInputError, match=cause):
        install.install_ai(tmp_path / "spring")
    assert not (tmp_path / "spring").exists()


@needs_compiler
def test_a_data_directory_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BadInputError, match=r"cannot install in .*file: Not a directory"):
        install.install_ai(tmp_path / "file")


def test_the_recorded_command_finds_the_package_and_its_data_from_nothing(home, tmp_path):
    *python, _, _ = install.bridge_command()
    code = "from hairspring.game.files import data_home; print(data_home())"
    output = subprocess.check_output([*python, "-c", code], env={}, cwd=tmp_path)
    assert os.fsdecode(output).strip() == str(home)


def lobby_file(name):
    source = (library.SOURCES.parent / name).read_bytes()
    return {entry["key"]: entry for entry in run_lua("a.lua", {"a.lua": source}, {}).values()}


def test_the_engine_is_told_the_name_and_version_of_the_folder():
    info = lobby_file("AIInfo.lua")
    assert info["shortName"]["value"] == install.SHORT_NAME
    assert info["version"]["value"] == install.VERSION


def test_every_choice_that_a_lobby_offers_can_be_played():
    offered = lobby_file("AIOptions.lua")
    defaults = {key: each["def"] for key, each in offered.items()}
    assert defaults.pop("learn") is offered.pop("learn")["def"] is AiOptions().learn
    assert not AiOptions.from_script_options({"learn": "0"}).learn  # as lobbies write it
    choices = {key: [i["key"] for i in each["items"].values()] for key, each in offered.items()}
    assert AiOptions.from_script_options(defaults) == AiOptions()
    assert choices["difficulty"] == [*GOALS, "draw"]
    for policy in choices["policy"]:
        for difficulty in choices["difficulty"]:
            assert live_policies(AiOptions(policy=policy, difficulty=difficulty).entrant)()
