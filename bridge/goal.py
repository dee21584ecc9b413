"""What a policy plays for: to win, to keep the game even, or to win a share of its games."""

from contextlib import suppress
from typing import Literal

from hairspring.game.errors import BadInputError

Goal = Literal["win", "draw"] | float
WITH_GOALS = ("adaptive", "cbr", "cbr-om")


def parse_goal(given: object) -> Goal:
    text = str(given).strip().lower()
    if text == "win":
        return "win"
    if text == "draw":
        return "draw"
    with suppress(ValueError):
        chance = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        if 0 < chance <= 1:
            return "win" if chance == 1 else chance
    raise BadInputError(
        f"a goal is win, draw, or a chance of winning above 0 and up to 1, not {given!r:.40}"
    )
