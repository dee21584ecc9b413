"""Seeded damage. `FUZZ_SCALE=100 pytest tests/fuzz` runs a hundred times as many cases."""

import os
import random
import struct

import pytest

EDGE_NUMBERS = (0, 1, -1, 2, 4, 255, 256, 400, 401, 8192, 32767, 32768, 2**31 - 1, -(2**31))
EDGE_FLOATS = (float("nan"), float("inf"), -float("inf"), 3e38, -3e38, 1e-40, -0.5, 1e6)
EDGE_WORDS = (
    *(struct.pack("<i", number) for number in EDGE_NUMBERS),
    *(struct.pack("<f", number) for number in EDGE_FLOATS),
)


@pytest.fixture
def dice():
    return random.Random(1)


@pytest.fixture(scope="session")
def rounds():
    return lambda count: range(count * int(os.environ.get("FUZZ_SCALE", 1)))


@pytest.fixture
def damaged(dice):
    """A copy with a few changes in its first `within` bytes. `words` are spliced in too."""

    def damage(content, words=EDGE_WORDS, within=None):
        content = bytearray(content)
        for _ in range(dice.choice((1, 1, 2, 6))):
            place = dice.randrange(min(within or len(content), len(content)) + 1)
            word, length = dice.choice(words), dice.randrange(1, 40)
            match dice.randrange(10):
                case 0:
                    del content[place:]
                case 1:
                    del content[place : place + length]
                case 2:
                    content[place:place] = content[place : place + length] * dice.randrange(50)
                case 3:
                    content[place:place] = word
                case 4:
                    content[place : place + 1] = dice.randbytes(1)
                case _:
                    place -= place % 4
                    content[place : place + len(word)] = word
        return bytes(content)

    return damage
