import math

import numpy as np
import pytest

from hairspring.game.errors import BadInputError
from hairspring.game.maps.features import map_features
from hairspring.game.maps.positions import planned_positions
from hairspring.game.maps.terrain import front_between

NORTH, SOUTH = (2048, 400), (2048, 3696)


def wall(*gaps, height=400):
    """Across the middle of the map, but for gaps of (left, right)."""
    boxes = [(0, 1900, 4096, 2200, height)]
    return boxes + [(left, 1900, right, 2200, 50) for left, right in gaps]


@pytest.mark.parametrize("width", [160, 320, 640])
@pytest.mark.parametrize("height", [400, -60])
def test_a_gap_in_a_wall_or_river_is_a_road_of_its_width(plain, width, height):
    front = front_between(plain(wall((1000, 1000 + width), height=height)), NORTH, SOUTH)
    (road,) = front.bottleneck
    assert road.width_elmos == pytest.approx(width, abs=48)
    assert math.dist(road.position, (1000 + width / 2, 2050)) < 200
    assert set(road.regions) == {front.region_at(NORTH), front.region_at(SOUTH)}


def test_paths_go_round_obstacles(plain):
    assert front_between(plain(), NORTH, SOUTH).path_elmos == pytest.approx(3296, abs=32)
    detour = front_between(plain(wall((400, 720))), NORTH, SOUTH).path_elmos
    assert detour == pytest.approx(2 * math.hypot(2048 - 720, 1500) + 300, rel=0.08)


def test_a_thin_diagonal_wall_does_not_leak(plain):
    game_map = plain()
    game_map.heights[np.tril_indices(513)] = 200
    assert not front_between(game_map, (3000, 500), (500, 3000)).has_land_route


def test_rocks_make_no_roads(plain):
    rocks = [(x, z, x + 40, z + 40, 200) for x in range(300, 4000, 500) for z in (1500, 2500)]
    assert front_between(plain(rocks), NORTH, SOUTH).layout.roads == ()


def test_a_slope_that_only_bots_climb_is_theirs_alone(plain):
    game_map = plain()
    game_map.heights[:] += np.clip((np.arange(513) - 240) * 6, 0, 200)[:, None]
    assert front_between(game_map, NORTH, SOUTH).travellers == ["bots"]
    front = front_between(game_map, NORTH, (500, 400))
    reach = [front.reached_by(region.centre) for region in front.layout.regions.values()]
    assert sorted(reach) == [["bots"], ["bots", "vehicles"]]


def test_a_cliff_must_be_reachable_and_overlook_a_route(plain):
    def mesa(left, with_ramp):
        game_map = plain([(left, 1200, left + 320, 1520, 170)])
        if with_ramp:
            columns = slice(left // 8, left // 8 + 41)
            game_map.heights[110:150, columns] = np.linspace(50, 170, 40)[:, None]
        return game_map

    (cliff,) = planned_positions(mesa(2300, True), NORTH, SOUTH).cliffs
    assert 2300 < cliff[0] < 2620 and 1000 < cliff[1] < 1520
    assert not len(planned_positions(mesa(2300, True), SOUTH, NORTH).cliffs)
    assert not len(planned_positions(mesa(2300, False), NORTH, SOUTH).cliffs)
    assert not len(planned_positions(mesa(3760, True), (300, 400), (300, 3696)).cliffs)


@pytest.mark.parametrize(("own", "enemy", "side"), [(NORTH, SOUTH, -1), (SOUTH, NORTH, 1)])
def test_each_road_is_held_from_our_side_the_most_direct_first(plain, own, enemy, side):
    positions = planned_positions(plain(wall((400, 700), (2200, 2500))), own, enemy)
    assert positions.holds[:, 0] == pytest.approx([2350, 550], abs=130)
    assert all(100 < side * (z - 2050) < 600 for z in positions.holds[:, 1])
    assert positions.base_post == pytest.approx((own[0], own[1] - side * 450), abs=100)


def test_open_ground_is_held_on_our_side_of_the_middle(plain):
    (hold,) = planned_positions(plain(), NORTH, SOUTH).holds
    assert hold == pytest.approx((2048, 1550), abs=64)


def test_nothing_is_held_without_a_land_route(plain):
    for boxes in (wall(height=-60), [(0, 0, 4096, 4096, -60)]):
        game_map = plain(boxes)
        assert planned_positions(game_map, NORTH, SOUTH).holds.shape == (0, 2)
        assert map_features(game_map, NORTH, SOUTH) == {
            "RN": "None", "RD": "Low", "NR": "No", "CL": "None", "DE": "Far", "LR": "No",
        }  # fmt: skip


def test_features_scale_with_the_map(plain):
    def features(side):
        middle = side // 2
        boxes = [(0, middle - 99, middle - 400, middle + 99, 400)]
        boxes += [(middle + 400, middle - 99, side, middle + 99, 400)]
        game_map = plain(boxes, size=(side, side))
        game_map.metal[10:100:10, 10:40:10] = 255
        found = map_features(game_map, (middle, middle - 850), (middle, middle + 850))
        return found["RN"], found["NR"], found["DE"]

    assert features(2048) == ("Many", "No", "Far")
    assert features(8192) == ("Few", "Yes", "Close")


def test_users_can_move_a_threshold(plain, home):
    game_map = plain()
    assert map_features(game_map, NORTH, SOUTH)["DE"] == "Far"
    (home / "map-features.toml").write_text("far_sides = 0.9")
    assert map_features(game_map, NORTH, SOUTH)["DE"] == "Close"
    (home / "map-features.toml").write_text("far_side = 0.9")
    with pytest.raises(BadInputError, match="far_side: unknown key"):
        map_features(game_map, NORTH, SOUTH)


@pytest.mark.parametrize("seed", range(12))
def test_positions_on_any_rough_ground_can_be_reached(plain, seed):
    generator = np.random.default_rng(seed)
    corners = generator.integers(0, 2048, (5 * seed, 2)).tolist()
    boxes = [(x, z, x + 260, z + 90, generator.choice([-60, 60, 300])) for x, z in corners]
    game_map = plain(boxes, size=(2048, 2048))
    own, enemy = map(tuple, generator.uniform(0, 2048, (2, 2)).tolist())
    for other in (enemy, own):
        positions = planned_positions(game_map, own, other)
        front = front_between(game_map, own, other)
        assert bool(len(positions.holds)) == front.has_land_route
        assert all(front.ground.joins(own, tuple(hold)) for hold in positions.holds)
