import pytest

from hairspring.game.classify import classify
from hairspring.game.errors import BadInputError
from hairspring.game.files import shipped
from hairspring.game.roles import ROLE_NAMES
from hairspring.game.ruleset import bundled_ruleset, read_ruleset


@pytest.fixture
def edited(tmp_path):
    def read(old, new):
        text = shipped("ruleset.toml").read_text()
        assert old in text
        (path := tmp_path / "game.toml").write_text(text.replace(old, new))
        return read_ruleset(path)

    return read


def roles(ruleset):
    return {each.name: (ROLE_NAMES[each.role], each.tier) for each in classify(ruleset)}


def test_roles_and_tiers_come_from_the_numbers():
    inferred = roles(bundled_ruleset())
    assert {role for role, _ in inferred.values()} == set(ROLE_NAMES) - {"unused"}
    expected = {
        "keeper": ("commander", 1),
        "tick": ("scout", 1),
        "ratchet": ("raider", 1),
        "barrel": ("assault", 1),
        "pendulum": ("long_range", 1),
        "chime": ("artillery", 1),
        "bulwark": ("tower", 1),
        "fine_works": ("factory", 2),
        "deep_tap": ("extractor", 2),
        "tower_bell": ("static_artillery", 2),
        "verge": ("long_range", 2),
        "orrery": ("assault", 3),
    }
    assert {name: inferred[name] for name in expected} == expected


def test_a_role_and_a_tier_can_be_overridden(edited):
    ruleset = edited('title = "Ratchet"', 'role = "Scout"\ntier = 4')
    assert roles(ruleset)["ratchet"] == ("scout", 4)


def test_the_hash_follows_the_numbers_and_not_how_they_were_saved(edited):
    original = bundled_ruleset().content_hash
    assert edited("\n", "\r\n").content_hash == original
    assert edited("keeper", "KEEPER").content_hash == original
    assert edited("start_metal = 1000", "start_metal = 900").content_hash != original


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"tinker", "tick"', '"tinkre", "tick"', "bot_works.builds: .*did you mean 'tinker'"),
        ('title = "Tick"', "helth = 3", "units.tick.helth: unknown key"),
        ("speed = 120\nmove", "speed = -1\nmove", "units.tick.speed: .*greater than or equal to 0"),
        ("tank = {", "tnak = {", "no move class 'tank'"),
        ("flies = true", "", "units.swift: a unit with a speed needs"),
        ("format = 1", "format = 9", "format"),
        ("[units.tick]", "[units.tick", "not valid TOML"),
    ],
)
def test_a_broken_ruleset_is_refused_in_one_line_with_its_cause(edited, old, new, cause):
    with pytest.raises(BadInputError, match=f"^.*game.toml: .*{cause}.*$"):
        edited(old, new)
