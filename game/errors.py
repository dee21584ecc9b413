"""The one exception that means "the input was wrong", and how validation failures are worded."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from pydantic import BaseModel, ValidationError

Model = TypeVar("Model", bound="BaseModel")


class BadInputError(Exception):
    """Its message is one line that says what was wrong, where, and what to do next."""


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Puts `place`, such as a path, before the message of any `BadInputError` in the block."""
    try:
        yield
    except BadInputError as error:
        raise BadInputError(f"{place}: {error}") from None


def validated(model: type[Model], values: object, place: object) -> Model:
    from pydantic import ValidationError  # slow to import, and `--help` needs this module

    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise BadInputError(f"{place}: {first_problem(error)}") from None


def unknown_format(found: object, known: object) -> str:
    if isinstance(found, str):
        return f"format must be a number, without quotes, not {found!r:.40}"
    return f"format {found!r:.40} is not known; this version reads format {known}"


def suggestion(word: str, known: Iterable[str]) -> str:
    """` (did you mean 'x'?)`, or nothing when no known word is close."""
    close = get_close_matches(word.lower(), list(known), n=1)
    return f" (did you mean {close[0]!r}?)" if close else ""


def first_problem(error: "ValidationError") -> str:
    problem = error.errors(include_url=False)[0]
    if problem["loc"] == ("format",) and problem["type"] == "literal_error":
        return unknown_format(problem["input"], problem["ctx"]["expected"])
    place = ".".join(str(part) for part in problem["loc"])
    message = problem["msg"].removeprefix("Value error, ")
    if problem["type"] == "extra_forbidden":
        message = "unknown key"
    return " ".join((f"{place}: {message}" if place else message).split())
