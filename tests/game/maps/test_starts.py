import math

import pytest

from hairspring.game.errors import BadInputError
from hairspring.game.maps.starts import duel_starts, with_duel_starts

TEAM_STARTS = [(500, 500), (900, 500), (3500, 3400), (3100, 3400)]
SEA = (1800, 0, 2300, 4096, -60)


def test_good_starts_are_kept_and_need_no_note(plain):
    game_map = plain(starts=[(500, 500), (3500, 500), (3500, 3500)])
    arranged = with_duel_starts(game_map, duel_starts(game_map))
    assert (arranged.starts, arranged.notes) == (game_map.starts, ())


def test_neighbours_give_way_to_the_farthest_two_which_are_named(plain):
    game_map = plain(starts=TEAM_STARTS)
    arranged = with_duel_starts(game_map, duel_starts(game_map))
    assert arranged.starts == ((500, 500), (3500, 3400), (900, 500), (3100, 3400))
    assert arranged.notes == (
        "The starts are 0 (500, 500) and 2 (3500, 3400), "
        "because the map's first two are neighbours.",
    )


def test_a_pair_joined_by_land_is_preferred(plain):
    starts = duel_starts(plain([SEA], starts=[*TEAM_STARTS, (500, 3400)]))
    assert (starts.first, starts.second) == ((900, 500), (500, 3400))


@pytest.mark.parametrize("given", [[], [(500, 500)], [(10, 10), (2, 2)], [(900, 900)] * 2])
def test_missing_or_equal_starts_are_replaced(plain, given):
    starts = duel_starts(plain(starts=given))
    assert math.dist(starts.first, starts.second) == pytest.approx(4096, abs=30)
    assert "because" in starts.sentence


def test_a_start_in_water_or_at_the_edge_is_moved_ashore(plain):
    starts = duel_starts(plain([SEA], starts=[(1900, 400), (4096, 4096)]))
    assert 1600 < starts.first[0] < 1800 and 3900 < min(starts.second) < 4040


def test_open_sea_still_gets_two_starts(plain):
    starts = duel_starts(plain([(0, 0, 4096, 4096, -60)]))
    assert (starts.first, starts.second) == ((600, 600), (3496, 3496))


def test_users_choose_by_number_or_by_place(plain):
    starts = duel_starts(plain(starts=TEAM_STARTS), "3, 700:2000")
    assert (starts.first, starts.second) == ((3100, 3400), (700, 2000))


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ("0,4", "has 4, counted from 0"),
        ("0", "give two"),
        ("0,0", "same place"),
        ("0,east", "neither"),
        ("0,5000:1", "off the map"),
        ("0,2000:2000", "no dry"),
    ],
)
def test_a_bad_choice_is_refused(plain, choice, cause):
    with pytest.raises(BadInputError, match=cause):
        duel_starts(plain([(1200, 1200, 2800, 2800, -60)], starts=TEAM_STARTS), choice)
