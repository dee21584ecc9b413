"""The .smd file that configures older maps: `[section] { key=value; }`."""

import re
from typing import Any

from hairspring.game.errors import BadInputError

MAX_SMD_BYTES = 1 << 20
MAX_NESTING = 32

# The engine's grammar, but a value may also end with its line or at a comment. `://` is no comment.
_TOKEN = re.compile(
    r"//[^\r\n]*|/\*.*?(?:\*/|\Z)"
    r"|\[(?P<section>[^][\r\n]*)\]"
    r"|(?P<brace>[{}])"
    r"|(?P<key>[^][\s={}/]+)"
    r'(?:[ \t]*=[ \t]*(?:"(?P<quoted>[^"\r\n]*)"[ \t]*;|(?P<value>(?:://|(?!//)[^;\r\n])*+));*)?',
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
            if len(open_sections) > MAX_NESTING:
                raise BadInputError(f"nested deeper than the limit of {MAX_NESTING}")
            section: dict[str, Any] = {}
            open_sections[-1][heading] = section
            open_sections.append(section)
        elif token["brace"] == "}" and len(open_sections) > 1:
            open_sections.pop()
        elif value := token["quoted"] or (token["value"] or "").strip(' \t"'):
            open_sections[-1][token["key"].lower()] = value
    if len(open_sections) > 1:
        raise BadInputError("a section has no closing brace; is the file cut short?")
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
