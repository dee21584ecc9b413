"""Short, seeded runs of `benchmarks/faults.py`. Each ordeal raises if it does harm."""

from importlib import import_module
from pathlib import Path
from random import Random

import pytest

from hairspring.arena.bench.wire_games import recorded_tapes
from hairspring.arena.venue import open_venue


@pytest.fixture(scope="module")
def tapes():
    return recorded_tapes([open_venue("divide")] * 2)


@pytest.fixture
def ordeals(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "benchmarks")
    return lambda name: import_module(f"ordeals.{name}")


def test_killing_the_agent_and_its_games_loses_nothing(ordeals, tapes, tmp_path):
    done = ordeals("live").kill_agent_and_games(tapes, tmp_path, 4, Random(1))
    assert (done["game"], done["agent"], done["agent in a write"]) == (2, 1, 1)
    assert done["matches_finished"] >= 3


def test_an_agent_serves_on_with_a_full_disk_and_stores_the_games_later(ordeals, tapes, tmp_path):
    ordeals("live").fill_the_agents_disk(tapes, tmp_path, 2)
    assert "log lines lost" in (tmp_path / "agent.log").read_text()


def test_readers_that_stall_hold_nobody_up(ordeals, tapes, tmp_path):
    assert ordeals("stalls").stall_readers(tapes, tmp_path, 50)["agent_growth_mb"] < 10


def test_matches_come_out_right_in_a_flood_of_bad_messages(ordeals, tapes, tmp_path):
    sent = ordeals("flood").flood(tapes, tmp_path, 1500, 0, Random(1))
    kinds = ("malformed", "stale", "duplicated", "out of order")
    assert all(sent[f"{kind} to the {reader}"] for kind in kinds for reader in ("agent", "game"))


def test_what_gets_past_the_parsers_does_no_harm(ordeals, tapes):
    seen = ordeals("mangling").fuzz_parsers(tapes[0], 600, Random(1))
    assert len(+seen) == 4


def test_gathering_that_dies_in_a_write_carries_on_to_the_same_cases(ordeals, tmp_path):
    batches, job = ordeals("batches"), ordeals("jobs").Gathering(4)
    job.largest_file_bytes = 10_000
    blows = [batches.KILL_IN_A_WRITE]
    assert list(batches.break_off(job, tmp_path, blows, Random(1))) == blows
