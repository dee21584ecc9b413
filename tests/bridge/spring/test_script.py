import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hairspring.bridge.spring.engine import Engine, find_engine, graphical_client
from hairspring.bridge.spring.match import Human, SkirmishAi
from hairspring.bridge.spring.script import start_script
from hairspring.game.errors import BadInputError
from hairspring.game.maps.smd import parse_sections
from hairspring.game.setup import MatchSetup, Team, duel

AWKWARD = st.text(st.sampled_from('ab "\n\r;[]{}=\\/*-\0é'))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(AWKWARD, AWKWARD)
def test_names_stay_text(quiet_match, first, second):
    def layout(section):
        return {k: layout(v) if isinstance(v, dict) else None for k, v in section.items()}

    players = Human(), SkirmishAi("KAIK")
    script = start_script(quiet_match(setup=duel(first, second), players=players))
    plain = start_script(quiet_match(players=players))
    assert "]]" not in script
    assert layout(parse_sections(script)) == layout(parse_sections(plain))


@pytest.mark.parametrize("value", ["a]]b", 'a"b', "a\nb"])
def test_an_option_that_a_script_cannot_hold_is_refused(quiet_match, value):
    with pytest.raises(BadInputError, match="cannot hold"):
        start_script(quiet_match(players=(SkirmishAi("KAIK", options={"key": value}),) * 2))


@pytest.mark.parametrize(
    ("teams", "words"),
    [
        ([Team(alliance=n) for n in range(3)], "2 start positions for 3 teams"),
        (
            [Team(alliance=0, start_box=(0, 0, 9, 9)), Team(alliance=1)],
            "every team starts in a box",
        ),
        ([Team(alliance=0, faction="guilt"), Team(alliance=1)], "did you mean 'guild'"),
    ],
)
def test_a_set_up_that_the_engine_cannot_play_is_refused(quiet_match, teams, words):
    with pytest.raises(BadInputError, match=words):
        start_script(quiet_match(setup=MatchSetup(teams=teams)))


def test_a_missing_engine_or_display_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("HAIRSPRING_SPRING", str(tmp_path / "nothing"))
    with pytest.raises(BadInputError, match="not a program"):
        find_engine()
    (tmp_path / "spring").touch()
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    with pytest.raises(BadInputError, match="no display"):
        graphical_client(Engine(tmp_path / "spring-headless", ()))
