import numpy as np
import pytest

from hairspring.agent.maptree.table import load_tree
from hairspring.bridge.spring.content import install_content
from hairspring.game.errors import BadInputError
from hairspring.game.maps.features import map_features
from hairspring.game.maps.metal import metal_sites
from hairspring.game.maps.terrain import front_between
from hairspring.game.ruleset import bundled_ruleset
from hairspring.sim.maps.catalogue import BUNDLED, load_map, map_path


def assert_fair(game_map):
    size = np.array([game_map.width, game_map.depth])
    assert np.array_equal(game_map.heights, game_map.heights[::-1, ::-1])
    assert (np.add(*game_map.starts[:2]) == size).all() and not (size % 1024).any()
    sites = metal_sites(game_map)
    turned = np.column_stack([size - sites[:, :2], sites[:, 2]])
    assert sorted(sites.tolist()) == sorted(turned.tolist())
    front = front_between(game_map, *game_map.starts[:2])
    assert front.travellers == ["bots", "vehicles"] and not game_map.notes
    assert all(front.ground.joins(front.own, (x, z)) for x, z, _ in sites)


@pytest.mark.parametrize("name", BUNDLED)
def test_bundled_maps_are_fair(name):
    assert_fair(load_map(name))


def test_the_maps_that_the_ruleset_is_balanced_on_do_not_change():
    hashes = [load_map(name).content_hash for name in ("divide", "ring", "foundry")]
    assert hashes == ["51fc4027628dd1f0", "4bc2ae50763eaa0b", "8d1900945fc92b2b"]


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("dial", "X37"),
        ("rosette", "X16"),
        ("rosette@8,0", "X40"),
        ("sierra", "X4"),
        ("isthmus", "X10"),
        ("causeway", "X10"),
    ],
)
def test_stand_ins_get_their_published_rows(name, row):
    game_map = load_map(name)
    assert load_tree().decide(map_features(game_map, *game_map.starts[:2])).row == row


def test_48_random_maps_are_fair_and_cover_every_row():
    tree, rows = load_tree(), set()
    for seed in range(48):
        game_map = load_map(f"random:{seed}")
        assert_fair(game_map)
        features = map_features(game_map, *game_map.starts)
        assert features == map_features(game_map, *game_map.starts[::-1])
        rows.add(tree.decide(features).row)
    assert rows == {f"X{number}" for number in range(1, 49)}


def test_a_seed_fixes_a_random_map():
    hashes = [load_map(name).content_hash for name in ("random:7", "RANDOM:7", "random:55")]
    assert hashes[0] == hashes[1] != hashes[2]


def test_an_installed_map_is_found_by_name(tmp_path, monkeypatch):
    divide = load_map("divide")
    install_content(tmp_path, bundled_ruleset(), [divide])
    (exported,) = (tmp_path / "maps").iterdir()
    path = exported.rename(exported.with_name(f"old_hill@home_v2{exported.suffix}"))
    monkeypatch.setenv("SPRING_DATADIR", str(tmp_path))
    assert map_path("Old Hill Home v2") == map_path(str(path)) == map_path(f"{path}@1,0") == path
    found = load_map("Old Hill Home v2@1,0")
    assert np.array_equal(found.heights, divide.heights) and found.starts == divide.starts[::-1]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("devide", "did you mean 'divide'"),
        ("", "unknown map"),
        ("x" * 5000, "unknown map"),
        ("no/such.sd7", "no such file"),
        ("random:-1", "whole number"),
        ("ring@0,2", "no start 2"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_name_is_refused(name, cause):
    with pytest.raises(BadInputError, match=cause):
        load_map(name)
