import pytest

from hairspring.bridge.spring.corrections import corrected, types_not_in, users_corrections
from hairspring.game.errors import BadInputError
from hairspring.game.ruleset import Ruleset, bundled_ruleset


def correct(text, ruleset=None, game="Esc"):
    path = users_corrections(game)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode())
    return corrected(ruleset or bundled_ruleset(), game)


def test_a_file_changes_only_what_it_names_however_it_was_saved():
    ruleset = correct(
        "\ufeffStart_Metal = 500\r\n\r\n[Units.ORRERY]\r\nidle_weapons = [1]\r\nrole = 'Unused'\r\n"
        "[Units.gone]\r\nhealth = 1\r\n"
    )
    before, after = bundled_ruleset().units["orrery"], ruleset.units["orrery"]
    assert (ruleset.start_metal, after.weapons, after.role) == (500, before.weapons[1:], "unused")
    assert ruleset.units | {"orrery": before} == bundled_ruleset().units
    assert types_not_in(ruleset, users_corrections("Esc")) == ["gone"]


def test_the_users_file_is_laid_over_ours():
    fields = bundled_ruleset().model_dump()
    fields["units"]["armmakr"] = fields["units"]["lookout"]
    maker = correct("units.armmakr.converted_metal = 2", Ruleset(**fields), "BA").units["armmakr"]
    assert (maker.converted_metal, maker.energy_upkeep) == (2, 70)


def test_a_games_name_cannot_lead_out_of_the_folder(home):
    assert users_corrections("../../x y").parent == home / "corrections"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("units.tap.helth = 1", "units.tap.helth"),
        ("units.tap.health = -1", "units.tap.health"),
        ("units.pin.idle_weapons = 'first'", "idle_weapons"),
        ("units.pin.idle_weapons = [2]", "idle_weapons"),
        ("units = 3", "units"),
        ("format = 2", "format"),
    ],
)
def test_a_mistake_is_named_with_its_file(text, cause):
    with pytest.raises(BadInputError, match=f"esc.toml: .*{cause}"):
        correct(text)
