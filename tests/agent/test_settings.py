import pytest

from hairspring.agent.settings import read_settings
from hairspring.game.errors import BadInputError


def test_the_defaults_are_the_papers():
    settings = read_settings()
    assert settings.gathering.games_per_map == 325
    assert settings.indexing.cluster_share == 0.1
    assert (settings.selection.preselected, settings.selection.shortlisted) == (50, 5)


def test_a_users_file_changes_only_what_it_names(home):
    (home / "settings.toml").write_bytes(
        b'\xef\xbb\xbf[Selection]\r\n\r\nShortlisted = 3\r\ntie_break = "Similarity"\r\n'
    )
    selection = read_settings().selection
    assert (selection.preselected, selection.shortlisted) == (50, 3)
    assert selection.tie_break == "similarity"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[selection]\nshortlist = 3", "selection.shortlist: unknown key"),
        ("[selection]\nshortlisted = 60", "more than preselected"),
        ("[selection]\nshortlisted = true", "selection.shortlisted"),
        ("[indexing]\ncluster_share = nan", "indexing.cluster_share"),
        ("[gathering]\ngames_per_map = 0", "gathering.games_per_map"),
        ("selection = 3", "selection"),
        ("format = 2", "format"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(home, text, cause):
    (home / "settings.toml").write_text(text)
    with pytest.raises(BadInputError, match=f"settings.toml: .*{cause}") as error:
        read_settings()
    assert "\n" not in str(error.value)
