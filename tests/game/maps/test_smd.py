import pytest

from hairspring.game.errors import BadInputError
from hairspring.game.maps.smd import parse_sections, parse_smd


@pytest.mark.parametrize(
    ("line", "others"),
    [
        ('Name="a; MaxMetal=9; }";', {"name": "a; MaxMetal=9; }"}),
        ("Url=http://host/a; Wind=2;", {"url": "http://host/a", "wind": "2"}),
        ("#MaxMetal=9;", {"#maxmetal": "9"}),
        ("old-MaxMetal=9;;", {"old-maxmetal": "9"}),
    ],
)
def test_a_value_ends_and_a_key_begins_where_the_engine_says(line, others):
    sections = parse_sections(f"[MAP] {{ MaxMetal=1; {line}\nLast=3; }}")
    assert sections == {"map": {"maxmetal": "1", "last": "3", **others}}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"[MAP] { [TEAM0] { StartPosX=1", "cut short"),
        (b"[MAP] { [version] " + b"{" * 100_000, "limit of 32"),
        (b"[MAP] {}" + b" " * (1 << 20), "limit of 1 MB"),
    ],
    ids=["cut", "deep", "large"],
)
def test_a_file_that_is_cut_or_past_a_limit_is_refused(content, cause):
    with pytest.raises(BadInputError, match=cause):
        parse_smd(content)
