import zipfile
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hairspring.game.errors import BadInputError
from hairspring.game.maps import archive
from hairspring.game.maps.metal import metal_sites
from hairspring.game.maps.reading import read_map

MAP_INFO = """
local mapinfo = {Name = "New Hill", version = 2, maxMetal = 2 * 0.4, extractorRadius = 64,
  smf = {minHeight = 100, maxHeight = -100},
  teams = {[0] = {startPos = {x = 100, z = 200}}, [1] = {startPos = {x = -5, z = 900}}}}
getfenv().mapinfo = mapinfo
for _, file in ipairs(VFS.DirList("mapconfig/mapinfo/", "*.lua")) do VFS.Include(file) end
return mapinfo"""
WIND = "if not Spring.GetMapOptions().calm then mapinfo.atmosphere = {maxWind = 4} end"
LAYOUT = "return {spots = {{x = 200, z = 200, metal = 2}, {x = Game.mapSizeX - 200, z = 600, metal = 3}}}"  # noqa: E501


@pytest.mark.parametrize("name", ["a.sdd", "a b.sdz", "A.SD7"])
@pytest.mark.parametrize("folder", ["", "One Down/"])
def test_every_packing_reads_the_same(pack, old_map, name, folder):
    members = {folder + member: content for member, content in old_map.items()}
    game_map = read_map(pack({**members, f"{folder}maps/._Old Hill.smf": "litter"}, name))
    assert (game_map.name, game_map.width, game_map.depth) == ("Old Hill", 1024, 1024)
    assert game_map.heights[5, [0, 64, 128]].tolist() == [0, 50, 100]
    assert game_map.metal[10, 20] == game_map.metal.sum() == 255
    assert (game_map.max_metal, game_map.extractor_radius) == (0.5, 90)
    assert (game_map.min_wind, game_map.max_wind) == (3, 12)
    assert game_map.starts == ((200, 300), (800, 1024))


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.upper().replace("=", " = "),
        lambda text: text.replace("; //", "\n//"),
        lambda text: "/* [MAP] { MaxMetal=7; } */" + text.replace("[ATM", "Empty=; [ATM"),
        lambda text: text.replace("MaxMetal=0.5", "Description=Caf\xe9 [2v2] {x}; MaxMetal=.5"),
    ],
)
def test_an_smd_reads_the_same_however_it_was_saved(pack, old_map, resave):
    resaved = {**old_map, "maps/Old Hill.smd": resave(old_map["maps/Old Hill.smd"])}
    assert read_map(pack(resaved, "b.sdd")).content_hash == read_map(pack(old_map)).content_hash


def test_mapinfo_wins_runs_its_includes_and_can_invert_the_map(pack, old_map):
    members = {**old_map, "MapInfo.lua": "\ufeff" + MAP_INFO, "MapConfig/mapinfo/Wind.lua": WIND}
    game_map = read_map(pack(members))
    assert game_map.name == "New Hill 2"
    assert game_map.heights[0, [0, 128]].tolist() == [100, 0]
    assert (game_map.max_metal, game_map.min_wind, game_map.max_wind) == (0.8, 4, 4)
    assert game_map.starts == ((100, 200), (0, 900))


@pytest.mark.parametrize("values", [(0.02, 90), (1, 20), (100, 90)])
def test_a_lua_layout_pays_what_it_states(pack, smf, values):
    members = {
        "maps/a.smf": smf(metal=0),
        "mapinfo.lua": "return {{maxmetal = {}, extractorradius = {}}}".format(*values),
        "mapconfig/map_metal_layout.lua": LAYOUT,
    }
    sites = metal_sites(read_map(pack(members)))
    assert sites[:, :2].tolist() == [[824, 600], [200, 200]]
    assert sites[:, 2] * 0.001 == pytest.approx([3, 2], rel=0.02)


def test_metal_placed_by_a_gadget_is_said_to_be_unknown(pack, smf):
    members = {"maps/a.smf": smf(metal=0), "mapinfo.lua": "return {}"}
    assert read_map(pack(members)).notes == ()
    members["LuaGaia/Gadgets/ore.lua"] = "Spring.SetMetalAmount(1, 2, 3)"
    (note,) = read_map(pack(members)).notes
    assert "ore.lua" in note and "its metal is unknown" in note


@pytest.mark.parametrize("name", ["a.sdz", "a.sd7"])
@pytest.mark.parametrize("kept", [0, 0.1, 0.9])
def test_a_truncated_archive_is_refused(pack, old_map, name, kept):
    path = pack(old_map, name)
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
    with pytest.raises(BadInputError, match="truncated"):
        read_map(path)


@pytest.mark.parametrize("name", ["a.sdz", "a.sd7"])
@settings(derandomize=True, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
@given(place=st.floats(0, 1, exclude_max=True), flip=st.integers(1, 255))
def test_a_damaged_archive_is_refused_or_read_rightly(pack, old_map, name, place, flip):
    path = pack(old_map, name)
    intact = read_map(path).content_hash
    content = bytearray(path.read_bytes())
    content[int(place * len(content))] ^= flip
    path.write_bytes(content)
    with suppress(BadInputError):
        assert read_map(path).content_hash == intact


@pytest.mark.parametrize("member", ["../a.txt", "/a.txt", "maps\\..\\..\\a.txt", "C:\\a.txt"])
def test_a_member_outside_the_folder_is_refused(pack, old_map, member):
    with pytest.raises(BadInputError, match="outside"):
        read_map(pack({**old_map, member: "x"}, "a.sdz"))


def test_an_archive_that_inflates_hugely_is_refused(pack, old_map):
    path = pack(old_map, "a.sdz")
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        packed.writestr("big.lua", bytes(archive.MAX_READ_BYTES))
    with pytest.raises(BadInputError, match="128 MB"):
        read_map(path)


@pytest.mark.parametrize("limit", ["MAX_MEMBERS", "MAX_UNPACKED_BYTES", "MAX_READ_BYTES"])
@pytest.mark.parametrize("name", ["a.sdd", "a.sdz", "a.sd7"])
def test_each_limit_holds_for_each_packing(pack, old_map, monkeypatch, limit, name):
    monkeypatch.setattr(archive, limit, 1)
    with pytest.raises(BadInputError, match="limit"):
        read_map(pack(old_map, name))


def test_broken_contents_are_named(pack, smf, old_map):
    for number, (change, cause) in enumerate(
        [
            ({"maps/Old Hill.smf": smf()[:9000]}, "old hill.smf: truncated"),
            ({"maps/Old Hill.smf": "version https://git-lfs"}, "not a Spring map file"),
            ({"maps/Old Hill.smf": smf(squares=8192)}, "over the limit"),
            ({"maps/Old Hill.smf": smf(squares=-128)}, "not a possible size"),
            ({"maps/Old Hill.smd": "[MAP]{MaxMetal=lots;}"}, "old hill.smd: maxmetal"),
            ({"maps/Old Hill.smd": "[MAP]{}".encode("utf-16")}, "UTF-16"),
            ({"mapinfo.lua": "return {smf = {minheight = 0/0}}"}, "mapinfo.lua: smf.minheight"),
        ]
    ):
        with pytest.raises(BadInputError, match=cause):
            read_map(pack({**old_map, **change}, f"{number}.sdd"))
    with pytest.raises(BadInputError, match="neither"):
        read_map(pack({"maps/a.smf": smf()}))
    with pytest.raises(BadInputError, match="not a Spring map"):
        read_map(pack({"modinfo.lua": "return {}"}, "game.sdz"))
