from pathlib import Path

import pytest

from hairspring.game.errors import BadInputError
from hairspring.game.files import MAX_TOML_BYTES, read_toml

PAST_A_LIMIT = {
    "dotted key": ("a." * 200_000 + "a = 1", "limit of 32"),
    "quoted key": ("[" + "\"a\" . 'b' . " * 100_000 + "a]", "limit of 32"),
    "lists": ("a = " + "[" * 33 + "]" * 33, "limit of 32"),
    "endless lists": ("a = " + "[" * 100_000, "limit of 32"),
    "endless tables": ("a = " + "{a = " * 100_000, "limit of 32"),
    "digits": ("a = " + "9" * 5000, "limit of 64 bits"),
    "hexadecimal": ("a = [0x" + "f" * 5000 + "]", "limit of 64 bits"),
    "size": ("#" + "é" * (MAX_TOML_BYTES // 2), "limit of 8 MB"),
}


@pytest.mark.parametrize(("text", "cause"), PAST_A_LIMIT.values(), ids=PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused(tmp_path, text, cause):
    (path := tmp_path / "a.toml").write_text(text, encoding="utf-8")
    with pytest.raises(BadInputError, match=f"a.toml: .*{cause}"):
        read_toml(path)


def test_a_file_at_the_limits_is_read(tmp_path):
    (path := tmp_path / "a.toml").write_text("A." * 31 + f"A = {2**64 - 1}")
    value = read_toml(path)
    for _ in range(32):
        value = value["a"]
    assert value == 2**64 - 1


def test_a_file_with_no_end_is_refused():
    with pytest.raises(BadInputError, match="limit of 8 MB"):
        read_toml(Path("/dev/zero"))


def test_an_invisible_character_is_shown(tmp_path):
    (path := tmp_path / "a.toml").write_bytes("a = 1\r\nb =\xa02\r\n".encode())
    with pytest.raises(BadInputError, match=r"line 2.*'b =\\xa02'"):
        read_toml(path)
