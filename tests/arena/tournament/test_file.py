from collections import Counter

import pytest

from hairspring.arena.tournament.file import read_tournament_file
from hairspring.arena.tournament.schedule import Schedule
from hairspring.game.errors import BadInputError
from hairspring.game.files import shipped

CLEAN = 'entrants = ["rush", "boom", "air"]\nmaps = ["divide"]\ngames = 4\nseed = 1\n'


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "cup.toml").write_bytes(text.encode())
        return read_tournament_file(tmp_path / "cup.toml")

    return read


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "[Tournament]\n" + CLEAN.replace("games", "Games"),
        CLEAN.replace('["divide"]', '" divide "').replace('"air"', '"air ", "",'),
        CLEAN.replace("4", '"4"').replace("1", "1.0"),
        CLEAN + 'kind = "Round-Robin"\nengine = "SIM"\ntime-limit-minutes = 60\nformat = 1',
        CLEAN.replace('"boom"', '{ Entrant = "boom" }'),
    ],
)
def test_a_file_as_people_type_it_reads_the_same(read, text):
    assert read(text) == read(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("maps", "map", "unknown key 'map' (did you mean 'maps'?)"),
        ("games = 4", "", "games: Field required"),
        ("4", "true", "games: must be a number"),
        ("4", "0", "games: Input should be greater than"),
        ("4", "4.5", "games: Input should be a valid integer"),
        (', "boom", "air"', "", "at least two"),
        ('["divide"]', "[]", "at least one"),
        ('"boom"', '"rush"', "'rush' is there twice"),
        ('"boom"', '{ name = "a\\u001b[2J", entrant = "boom" }', "control characters"),
        ('"boom"', ", ".join(f'"{n}"' for n in range(70)), "at most 64"),
        ("seed = 1", "format = 2", "format 2 is not known"),
        ("seed = 1", 'format = "Gauntlet"', 'write kind = "gauntlet"'),
        ("seed = 1", 'kind = "swiss"', "'round robin' or 'gauntlet'"),
        ("seed = 1", "deadline_seconds = nan", "finite"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(read, old, new, cause):
    with pytest.raises(BadInputError) as refusal:
        read(CLEAN.replace(old, new))
    assert cause in str(refusal.value)


def test_a_name_may_hold_any_character_that_people_type(read):
    name = "Zo\xeb\xa0\U0001f469\u200d\U0001f4bb"
    assert read(CLEAN.replace('"air"', f'{{ name = "{name}", entrant = "air" }}')).names[2] == name


def test_the_shipped_tournaments_have_as_many_games_as_they_say():
    games = {
        path.stem: Schedule(read_tournament_file(path)).games
        for path in shipped("tournaments").glob("*.toml")
    }
    assert games == {"strategies": 600, "gauntlet": 300, "engine": 24}


@pytest.mark.parametrize(
    ("kind", "meetings"),
    [("round robin", [(0, 1), (0, 2), (1, 2)]), ("gauntlet", [(0, 1), (0, 2)])],
)
def test_each_meeting_has_both_sides_of_each_seed_on_each_map(read, kind, meetings):
    text = CLEAN.replace('"divide"', '"divide", "ring"').replace("4", "3") + f'kind = "{kind}"'
    schedule = Schedule(read(text))
    slots = [schedule.slot(number) for number in range(schedule.games)]
    both_ways = [*meetings, *(meeting[::-1] for meeting in meetings)]
    assert Counter((slot.map, slot.entrants_by_team) for slot in slots) == {
        (place, sides): 2 for place in (0, 1) for sides in both_ways
    }
    seeds = [(slot.master_seed, slot.game // 2) for slot in slots]
    assert seeds[::2] == seeds[1::2]
    assert len(set(seeds)) == len(seeds) / 2
