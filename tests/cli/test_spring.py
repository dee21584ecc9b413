"""A game on what `spring install` leaves is played in `tests/bridge/spring/skirmish`."""

import pytest

from hairspring.arena.entrants import parse_entrant
from hairspring.arena.venue import open_venue
from hairspring.bridge.spring.content import install_content
from hairspring.game.errors import BadInputError
from hairspring.game.files import shipped
from hairspring.game.ruleset import bundled_ruleset
from hairspring.sim.maps.catalogue import BUNDLED

pytestmark = pytest.mark.usefixtures("engine")


def test_install_says_how_much_it_will_gather(run_here, home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (home / "map-plans.csv").write_bytes(shipped("map-plans.csv").read_bytes())
    (home / "settings.toml").write_text("training.games_per_map = 1")
    assert run_here("train --map ring --jobs 1").returncode == 0
    lacking = sum(parse_entrant("adaptive").source.games_lacking(open_venue(n)) for n in BUNDLED)
    done = run_here("spring install --data-dir spring --jobs 1")
    notice = " ".join(done.stderr.partition("Gathering games")[0].split())
    assert lacking > 1
    assert f"{lacking} simulated games on {lacking} of the maps" in notice
    assert "AI/Skirmish/Hairspring" in done.stdout
    assert len(list(home.glob("models/*.npz"))) >= lacking


def test_a_data_directory_that_cannot_take_the_game_is_named(tmp_path):
    (tmp_path / "games").touch()
    with pytest.raises(BadInputError, match=r"cannot install in .*: Not a directory"):
        install_content(tmp_path, bundled_ruleset(), [])
