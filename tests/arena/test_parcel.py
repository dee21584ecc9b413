from dataclasses import replace
from pathlib import Path

import pytest

from hairspring.arena import parcel
from hairspring.arena.parcel import Parcel
from hairspring.arena.venue import open_venue
from hairspring.bridge.address import Address
from hairspring.game.errors import BadInputError


def test_what_a_batch_names_travels_but_no_keys_and_no_archive_that_goes_unread(tmp_path, home):
    weights, terrain, key = paths = [tmp_path / p for p in ("w.npz", "m.sdd/a.smf", "keys/secret")]
    for path in (*paths, home / "settings.toml"):
        path.parent.mkdir(exist_ok=True)
        path.write_text("content")
    simulated = replace(open_venue("random:1"), map_path=terrain.parent)

    def packed(venue):
        return set(Parcel.of(print, (weights, venue, Address("agent", 1, key.parent))).files)

    assert packed(simulated) == {weights, home / "settings.toml"}
    assert packed(replace(simulated, engine="spring")) - packed(simulated) == {terrain}


def test_a_worker_with_another_version_refuses_it(tmp_path):
    with pytest.raises(BadInputError, match="another version"):
        replace(Parcel.of(print, None), installation="older").unpack(tmp_path)


def test_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(parcel, "MAX_PARCEL_BYTES", 10)
    with pytest.raises(BadInputError, match="limit"):
        Parcel.of(print, Path(__file__))
