"""Python values as Lua source."""

import re
from collections.abc import Mapping, Sequence

Value = bool | int | float | str | Sequence["Value"] | Mapping[str, "Value"] | Mapping[int, "Value"]

_NEEDS_ESCAPE = re.compile(rb'[^ -~]|["\\]')


def lua_file(value: Value) -> bytes:
    """A file that returns the value. Any text stays text."""
    return f"return {_literal(value, '')}\n".encode()


def _literal(value: Value, indent: str) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return str(value)
    if isinstance(value, str):
        escaped = _NEEDS_ESCAPE.sub(lambda byte: b"\\%03d" % ord(byte[0]), value.encode())
        return f'"{escaped.decode()}"'
    inner = indent + "  "
    if isinstance(value, Mapping):
        lines = [
            f"{inner}[{_literal(key, inner)}] = {_literal(item, inner)},\n"
            for key, item in value.items()
        ]
        return f"{{\n{''.join(lines)}{indent}}}"
    return f"{{{', '.join(_literal(item, indent) for item in value)}}}"
