import pytest

from hairspring.agent.maptree.table import published_tree
from hairspring.arena.reproduction.map_adaptation import learned_tree
from hairspring.arena.reproduction.published import published


def test_the_counts_give_the_percentages_that_the_paper_prints():
    paper = published().adaptation
    percentages = {
        each.name: [
            round(100 * n / paper.trials) for foe in each.wins.values() for n in foe.values()
        ]
        for each in paper.maps
    }
    assert percentages == {
        "SmallDivide": [39, 77, 90, 47, 64, 91],
        "TheRing": [60, 81, 85, 51, 62, 62],
        "MetalHeckv2": [47, 83, 87, 36, 40, 53],
    }


def test_each_maps_games_add_up_and_name_rows_of_the_table():
    paper, rows = published().map_adaptation, {each.name for each in published_tree().examples}
    for record in (record for each in paper.maps for record in (each.computer, each.person)):
        assert record.wins + record.losses == paper.trials
        assert sum(record.rows.values()) == pytest.approx(1)
        assert record.rows.keys() <= rows


def test_the_tree_bears_out_the_papers_observations():
    tree = learned_tree()
    root, scarce, plentiful = tree.splits
    assert (root.feature, scarce.path, scarce.feature) == ("RN", "RN = Few", "RD")
    assert min(plentiful.gain_bits, key=plentiful.gain_bits.get) == "RD"
    assert tree.reproduced == tree.examples == 48
