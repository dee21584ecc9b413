import pytest

from hairspring.game.errors import BadInputError
from hairspring.game.maps import lua


def run(source, **others):
    files = {"main.lua": source, **{f"{name}.lua": text for name, text in others.items()}}
    return lua.run_lua("main.lua", {name: text.encode() for name, text in files.items()}, {})


def test_tables_come_back_with_lower_case_keys():
    source = "local t = {Sum = VFS.Include('PART.lua', {n = 2}), [0] = 'a'}; t.me = t; return t"
    table = run(source, part="return n + 1")
    assert (table["sum"], table["0"], table["me"]["sum"]) == (3, "a", 3)


def test_nothing_of_the_system_is_in_reach():
    names = "os io package require module debug python dofile loadfile load".split()  # noqa: SIM905
    assert run(f"return {{{', '.join(f'{n} = type(getfenv(0).{n})' for n in names)}}}") == (
        dict.fromkeys(names, "nil")
    )


def test_a_script_cannot_write_a_file(tmp_path):
    with pytest.raises(BadInputError, match="no access to the system"):
        run(f"io.open([[{tmp_path}/out]], 'w')")
    assert not list(tmp_path.iterdir())


def test_a_script_cannot_include_a_file_from_outside_the_map(tmp_path):
    (tmp_path / "outside.lua").write_text("return {}")
    with pytest.raises(BadInputError, match="the map has no file"):
        run(f"return VFS.Include([[{tmp_path}/outside.lua]])")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("while true do end", "steps"),
        ("while true do pcall(function() while true do end end) end", "steps"),
        ("local s = 'x' while true do s = s .. s end", "memory"),
        ("return VFS.Include('main.lua')", "overflow"),
        ("local t = {} for i = 1, 1000 do t[i] = t end return t", "values"),
        ("\x1bLuaQ", "compiled"),
        ("return {", "main.lua:1"),
        ("return 5", "must return a table"),
        ("error('\\27[2J\\nred')", r"main.lua:1: \[2J red$"),
    ],
)
def test_a_bad_script_is_refused_with_its_cause(source, cause):
    with pytest.raises(BadInputError, match=cause):
        run(source)


def test_a_pattern_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr(lua, "MAX_SECONDS", 1)
    with pytest.raises(BadInputError, match="limit of 1 s"):
        run("return {('a'):rep(9999):find('.-.-.-.-.-b')}")
