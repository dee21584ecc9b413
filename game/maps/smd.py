"""The .smd file that configures older maps: `[section] { key=value; }`."""

import re
from typing import Any

from hairspring.game.errors import BadInputError

MAX_SMD_BYTES = 1 << 20

_TOKEN = re.compile(
    r"//[^\r\n]*|/\*.*?(?:\*/|\Z)"
    r"|\[(?P<section>[^][\r\n]*)\]"
    r"|(?P<brace>[{}])"
    r"|(?P<key>\w+)(?:[ \t]*=(?P<value>(?:(?!//)[^;\r\n])*))?",
    re.DOTALL,
)


def parse_sections(text: str) -> dict[str, Any]:
    """Nested tables of text, with keys in lower case. Start scripts have the same syntax."""
    open_sections: list[dict[str, Any]] = [{}]
    heading = ""
    for token in _TOKEN.finditer(text):
        if token["section"] is not None:
            heading = token["section"].strip().lower()
        elif token["brace"] == "{":
            section: dict[str, Any] = {}
            open_sections[-1][heading] = section
            open_sections.append(section)
        elif token["brace"] == "}" and len(open_sections) > 1:
            open_sections.pop()
        elif value := (token["value"] or "").strip(' \t"'):
            open_sections[-1][token["key"].lower()] = value
    return open_sections[0]


def parse_smd(content: bytes) -> dict[str, Any]:
    """The [MAP] section, in the shape that a mapinfo.lua returns."""
    if len(content) > MAX_SMD_BYTES:
        raise BadInputError(f"larger than the limit of {MAX_SMD_BYTES >> 20} MB")
    settings = parse_sections(content.decode("latin-1")).get("map")
    if not isinstance(settings, dict):
        raise BadInputError("no [MAP] section; it must be plain text, not UTF-16")
    teams = {
        name.removeprefix("team"): {"startpos": {a: team.get(f"startpos{a}") for a in "xz"}}
        for name, team in settings.items()
        if name.startswith("team") and isinstance(team, dict)
    }
    return {**settings, "teams": teams}
