from pathlib import Path

import pytest

from hairspring.agent.background import agent_in_background
from hairspring.agent.policy import Policy
from hairspring.agent.server import Agent
from hairspring.bridge.address import Address
from hairspring.bridge.game_end import GameEnd
from hairspring.game.errors import BadInputError


def test_one_address_names_two_endpoints():
    tcp, ipc = Address.parse("TCP://localhost:7000"), Address.parse("ipc:///run/a")
    assert tcp.endpoints == ("tcp://127.0.0.1:7000", "tcp://127.0.0.1:7001")
    assert ipc.endpoints == ("ipc:///run/a.events", "ipc:///run/a.strategies")
    assert (Address.parse(str(tcp)), Address.parse(str(ipc))) == (tcp, ipc)


@pytest.mark.parametrize("host", ["0.0.0.0", "192.0.2.1", "127.0.0.1.example", "localhost.example"])
def test_any_other_host_needs_keys(host):
    with pytest.raises(BadInputError, match="needs CURVE keys"):
        Address.parse(f"tcp://{host}:7000")
    assert Address.parse(f"tcp://{host}:7000", Path("keys")).place == host


@pytest.mark.parametrize(
    "text",
    ["", "7000", "tcp://127.0.0.1", "tcp://127.0.0.1:65535", "tcp://*:7000", "ipc://" + "x" * 200],
)
def test_bad_addresses_are_refused(text):
    with pytest.raises(BadInputError):
        Address.parse(text)


@pytest.mark.parametrize("transport", ["address", "loopback"])
def test_a_second_agent_cannot_take_the_firsts_place(transport, request, diarist, started):
    address = request.getfixturevalue(transport)
    with agent_in_background(diarist, address):
        with pytest.raises(BadInputError, match="cannot listen"):
            Agent(Policy, address)
        with GameEnd(address, lock_step=True) as link:
            assert link.start(started)


def test_a_file_in_the_way_is_kept(address):
    notes = Path(f"{address.place}.events")
    notes.write_text("precious")
    with pytest.raises(BadInputError, match="in the way"):
        Agent(Policy, address)
    assert notes.read_text() == "precious"
