from dataclasses import replace

from hairspring.agent.direct import Direct
from hairspring.agent.maptree.planned import Planned
from hairspring.agent.maptree.table import published_tree
from hairspring.agent.policy import Policy
from hairspring.game.maps.candidates import EnemyStart
from hairspring.game.maps.plan import Plan

X1 = {"RN": "Few", "RD": "High", "NR": "No", "CL": "None", "DE": "Far", "LR": "Yes"}
STARTS = EnemyStart((4000, 4000), X1), EnemyStart((1500, 500), X1 | {"DE": "Close"})


def test_the_policy_keeps_its_parameters_and_the_tree_its_plan(started, diarist, nth_observation):
    alone, planned = Direct(diarist()), Direct(Planned(diarist(), published_tree()))
    started = replace(started, enemy_starts=STARTS)
    seen = [nth_observation(n) for n in range(1, 11)]
    for observation in seen[6:]:
        observation.update(enemy_base_x=1400, enemy_base_z=600)
    own, given = (
        list(filter(None, [link.start(started), *map(link.observe, seen)]))
        for link in (alone, planned)
    )
    assert [each.strategy for each in given] == [own[n].strategy for n in (0, 1, 1, 2)]
    assert [str(each.plan) for each in given] == ["1", "1", "1,4,6", "1,4,6"]


def test_an_enemy_where_it_was_expected_is_no_news(started, nth_observation):
    link = Direct(Planned(Policy(), published_tree()))
    link.start(replace(started, enemy_starts=STARTS))
    observation = nth_observation(1)
    observation.update(enemy_base_x=3800, enemy_base_z=3900)
    assert link.observe(observation) is None


def test_a_game_that_gives_no_features_gets_no_plan(started):
    decision = Direct(Planned(Policy(), published_tree())).start(started)
    assert decision.plan == Plan()
    assert "no map features" in decision.reason
