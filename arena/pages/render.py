"""Templates to self-contained pages. A template's name is its path under `arena/`."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

ARENA = Path(__file__).parents[1]


def render_page(template: str, /, **values: object) -> str:
    """Values are escaped. Hand them to a script by `tojson`, which cannot close its element."""
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(ARENA),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["inline"] = _inline
    # Python would write NaN, which no browser parses.
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return environment


def _inline(*names: str) -> Markup:
    """Our own stylesheets, scripts or drawings, as they are."""
    return Markup("\n".join((ARENA / name).read_text(encoding="utf-8") for name in names))
