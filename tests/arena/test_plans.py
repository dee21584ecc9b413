"""Plans on their way from an entrant to the player."""

from dataclasses import replace

import pytest

from hairspring.arena.engines import Spectator, engine_of
from hairspring.arena.entrants import parse_entrant
from hairspring.arena.fixture import Pairing
from hairspring.arena.venue import open_venue
from hairspring.game.errors import BadInputError


class Listener(Spectator):
    def __init__(self):
        self.decisions, self.found_at = [], None

    def on_observation(self, team, observation):
        if self.found_at is None and observation["enemy_base_x"] >= 0:
            self.found_at = observation.game_seconds

    def on_decision(self, team, game_seconds, decision):
        self.decisions.append((game_seconds, decision))


def play(map_name, entrant, seconds=400.0, **options):
    venue, heard = open_venue(map_name), Listener()
    venue = replace(venue, setup=venue.setup.model_copy(update={"time_limit_seconds": seconds}))
    controls = parse_entrant(entrant).control(venue), parse_entrant("default").control(venue)
    fixture = Pairing(("a", "b"), controls, 1, **options).fixture(0)
    heard.digest = engine_of(venue).play(venue, fixture, heard).result.digest
    return heard


def test_a_plan_changes_the_match_alike_on_every_route():
    planned = play("divide", "rush,plan=1+2,3").digest
    assert play("divide", "rush,plan=1+2,3", first_over_sockets=True).digest == planned
    assert play("divide", "rush,plan=none").digest == play("divide", "rush").digest != planned


@pytest.mark.parametrize(
    ("entrant", "table", "plan"),
    [
        ("map,plan=paper", "RN,plan\nNone,4", "1-2,3"),
        ("map", "RN,plan\nNone,4", "4"),
        ("Map,max_scouts=1", "RN,plan\nFew,1-2,3", "3,makers"),
        ("random,plan=3", "", "3"),
    ],
)
def test_where_the_plan_comes_from(home, entrant, table, plan):
    (home / "map-plans.csv").write_text(table)
    ((_, decision),) = play("causeway", entrant, seconds=10.0).decisions
    assert str(decision.plan) == plan


@pytest.mark.parametrize(
    ("entrant", "cause"),
    [
        ("map,plan=8", "not an action"),
        ("map,plan=papr", "name a tree"),
        ("map,plan=absent.csv", "absent.csv"),
        ("spring:AAI,plan=3", "cannot be given a plan"),
    ],
)
def test_a_bad_plan_is_refused(entrant, cause):
    with pytest.raises(BadInputError, match=cause):
        parse_entrant(entrant)


def test_the_features_do_not_betray_the_enemys_start():
    for ours, theirs in ((0, (4, 1, 8)), (8, (0, 3, 5))):
        told = [open_venue(f"rosette@{ours},{each}").enemy_starts(0) for each in theirs]
        assert len(told[0]) == 8
        assert told[0] == told[1] == told[2]


def test_the_tree_is_asked_again_when_the_enemy_is_found_close_by():
    heard = play("rosette@0,8", "map,plan=paper,max_scouts=10", seconds=900.0)
    rows = [
        (seconds, each.evidence["map_row"], str(each.plan)) for seconds, each in heard.decisions
    ]
    assert rows == [(0, "X16", "1+2,3"), (heard.found_at, "X40", "1+2,3,4,6")]
