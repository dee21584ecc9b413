from hairspring.agent.maptree.refinement import QUESTIONS, Trial, refined
from hairspring.agent.maptree.table import load_tree

X4 = {"RN": "Few", "RD": "High", "NR": "Yes", "CL": "None", "DE": "Far", "LR": "Yes"}
X37 = X4 | {"RN": "Many", "NR": "No", "DE": "Close"}
(GUARDING,) = (each for each in QUESTIONS if each.topic == "guarding the base")


def plans(trials, *kinds):
    tree = refined(load_tree(), GUARDING, trials)
    return [str(tree.decide(kind).plan) for kind in kinds]


def test_each_kind_of_map_learns_most_from_those_like_it():
    trials = [Trial(X4, [0.3, 0.7], 10), Trial(X37, [0.7, 0.3], 10)]
    learned = plans(trials, X4, X4 | {"RD": "Low"}, X37, X37 | {"RD": "Low"})
    assert learned == ["1,3,4", "1-2,3,4", "1+2,6", "1+2,6"]


def test_a_kinds_own_games_overrule_the_others_only_when_there_are_enough():
    others = Trial(X4 | {"RD": "Low"}, [0.7, 0.3], 1000)
    assert plans([others, Trial(X4, [0.3, 0.7], 4)], X4) == ["1,3"]
    assert plans([others, Trial(X4, [0.3, 0.7], 100)], X4) == ["1,3,4"]


def test_a_slight_gain_changes_nothing():
    assert plans([Trial(X4, [0.5, 0.51], 10)], X4) == ["1,3"]


def test_maps_without_metal_or_a_land_route_keep_their_amended_plans():
    cut_off = X4 | {"NR": "No", "LR": "No"}
    learned = plans([Trial(X4, [0, 1], 10)], X4 | {"RN": "None", "RD": "Low"}, cut_off)
    assert learned == ["3,makers", "1,air"]
