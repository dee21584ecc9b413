"""Files as the first version stored them. Never rewrite one: add a sample for each new format.

The samples of cases, models and tournament stores lie beside their own tests, as `format-1.*`.
"""

import re
import shutil
from pathlib import Path

import pytest

from hairspring.agent.adaptive.acquaintance import Acquaintances
from hairspring.agent.maptree.table import read_table
from hairspring.agent.settings import read_settings
from hairspring.arena.reproduction.findings import read_findings
from hairspring.arena.tournament.file import read_tournament_file
from hairspring.bridge.spring.corrections import check_corrections, corrected
from hairspring.game.errors import BadInputError
from hairspring.game.maps.features import read_thresholds
from hairspring.game.ruleset import read_ruleset
from hairspring.game.strategy import Strategy, read_strategy

READERS = {
    "strategy.toml": read_strategy,
    "ruleset.toml": read_ruleset,
    "settings.toml": lambda path: read_settings(),
    "map-features.toml": lambda path: read_thresholds(),
    "refined-plans.csv": read_table,
    "corrections/tiny.toml": lambda path: check_corrections("Tiny"),
    "tournament.toml": read_tournament_file,
    "results.json": read_findings,
}


@pytest.fixture
def read(home):
    shutil.copytree(Path(__file__).with_name("format-1"), home, dirs_exist_ok=True)
    return lambda name: READERS[name](home / name)


def test_a_strategy(read):
    assert read("strategy.toml") == Strategy(max_scouts=7, min_air_support_efficiency=1.5)


def test_a_ruleset_keeps_the_hash_that_its_cases_are_filed_under(read):
    ruleset = read("ruleset.toml")
    chief, mine = ruleset.units.values()
    assert (ruleset.start_metal, chief.builds, mine.footprint) == (500, ("mine",), (3, 3))
    assert (chief.weapons[0].reload, chief.dgun.energy, chief.death_blast.area) == (0.5, 500, 720)
    assert ruleset.content_hash == "a08b7f001f260676"


def test_corrections(read):
    ruleset = corrected(read("ruleset.toml"), "Tiny")
    chief = ruleset.units["chief"]
    assert (ruleset.start_metal, chief.weapons, chief.energy_upkeep) == (700, (), 5)


def test_settings(read):
    settings = read("settings.toml")
    assert (settings.gathering.games_per_map, settings.indexing.cluster_share) == (40, 0.25)
    assert (settings.selection.shortlisted, settings.selection.tie_break) == (3, "similarity")
    assert (settings.opponents.classes, settings.training.games_per_ruleset) == (2, 90)
    assert read("map-features.toml").far_sides == 1.75


def test_a_refined_table(read):
    rows = [(e.name, *e.features.values(), str(e.plan)) for e in read("refined-plans.csv")]
    assert rows == [
        ("R1", "None", "Low", "No", "None", "Far", "No", "makers,air"),
        ("R2", "Few", "High", "Yes", "Many", "Close", "Yes", "1-2,3"),
    ]


def test_an_opponent_is_found_under_the_same_name(read, home):
    (met,) = Acquaintances(home / "opponents").recall("ann")
    assert (met.points, met.mark, met.habits) == (0.5, -1.5, {"aircraft": 2})


def test_a_tournament_file(read):
    file = read("tournament.toml")
    assert (file.kind, file.names, file.maps[1]) == ("gauntlet", ("rush", "blind"), "random:7")
    assert (file.pairs, file.seed, file.engine, file.time_limit_minutes) == (3, 3, "spring", 20)


def test_a_reproductions_findings(read):
    findings = read("results.json")
    assert (findings.measured_games, findings.prior.games) == (8400, 87000)
    assert findings.effectiveness[0].pooled.ours.wins == 468
    assert findings.case_bases[0].called_correctly["50%"] == 0.715


@pytest.mark.parametrize("name", READERS)
def test_a_later_format_is_refused_by_its_number(read, home, name):
    path = home / name
    path.write_text(re.sub(r"(format\W+)1", r"\g<1>2", path.read_text(), count=1))
    with pytest.raises(BadInputError, match=f"{name}: .*format 2 is not known"):
        read(name)
