import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import pdist

from hairspring.game.maps.metal import MAX_SITES, metal_sites


def covered_metal(game_map, sites):
    """By the engine's rule: each cell whose centre is within the radius of any site, once."""
    z, x = (np.indices(game_map.metal.shape) + 0.5) * 16
    covered = np.zeros(game_map.metal.shape, bool)
    for site in sites:
        covered |= np.hypot(x - site[0], z - site[1]) < game_map.extractor_radius
    return game_map.metal[covered].sum()


def test_a_site_stands_in_the_middle_of_each_spot_however_rich_another_is(plain):
    metal = np.zeros((256, 256), np.uint8)
    metal[9:12, 19:22] = 120
    metal[98:105, 48:55] = 255
    assert metal_sites(plain(metal=metal, radius=100)).tolist() == [
        [824, 1624, 49 * 255],
        [328, 168, 9 * 120],
    ]


def test_no_metal_gives_no_rows(plain):
    assert metal_sites(plain()).shape == (0, 3)


def test_thin_metal_is_shared_out_without_paying_twice(plain):
    game_map = plain(metal=np.full((256, 256), 30, np.uint8), radius=500)
    sites = metal_sites(game_map)
    assert 16 <= len(sites) <= 26
    assert sites[:, 2].sum() == covered_metal(game_map, sites)


@pytest.mark.parametrize("side", [2048, 16384])
def test_a_field_gets_a_symmetric_lattice_with_room_between(plain, side):
    metal = np.full((side // 16, side // 16), 30, np.uint8)
    places = metal_sites(plain(size=(side, side), metal=metal))[:, :2]
    assert 16 <= len(places) <= MAX_SITES
    assert pdist(places).min() >= 384
    assert sorted(places.tolist()) == sorted((side - places).tolist())


def test_spots_are_found_beside_a_field_and_lattice_sites_stay_dry(plain):
    metal = np.zeros((256, 256), np.uint8)
    metal[:100] = 30
    metal[199:202, 99:102] = 255
    sites = metal_sites(plain([(0, 0, 1000, 4096, -50)], metal=metal))
    assert [1608, 3208, 9 * 255] in sites.tolist()
    assert len(sites) > 20 and sites[:, 0].min() > 1000


def test_spots_on_a_faint_field_are_not_lost_in_it(plain):
    metal = np.ones((256, 256), np.uint8)
    metal[49:52, 99:102] = metal[199:202, 29:32] = 255
    assert metal_sites(plain(metal=metal))[:, :2].tolist() == [[1608, 808], [488, 3208]]


@pytest.mark.parametrize("boxes", [[], [(0, 0, 4096, 4096, -50)]], ids=["dry", "flooded"])
def test_a_lane_of_metal_between_the_lattices_lines_gets_sites(plain, boxes):
    metal = np.zeros((256, 256), np.uint8)
    metal[118:138] = 30
    places = metal_sites(plain(boxes, metal=metal))[:, :2]
    assert len(places) >= 9 and pdist(places).min() >= 384


@settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.integers(0, 999), st.sampled_from([0, 5, 16, 60, 130, 500, 9e5]), st.floats(0.001, 1))
def test_sites_are_legal_and_never_claim_more_than_they_cover(plain, seed, radius, share):
    metal = ((np.random.default_rng(seed).random((64, 96)) < share) * 200).astype(np.uint8)
    game_map = plain(size=(1536, 1024), metal=metal, radius=radius)
    sites = metal_sites(game_map)
    places = sites[:, :2]
    assert (places % 16 == 8).all() and (places >= 24).all() and (places <= [1512, 1000]).all()
    assert pdist(places, "chebyshev").min(initial=48) >= 48
    assert sites[:, 2].sum() <= covered_metal(game_map, sites)
