import os
import runpy
import shutil
import socket
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar

import pytest

from hairspring.agent.policy import Policy
from hairspring.bridge.address import Address
from hairspring.bridge.events import Decision, Started
from hairspring.bridge.spring.engine import find_engine
from hairspring.game.clock import OBSERVATION_FRAMES
from hairspring.game.errors import BadInputError
from hairspring.game.observation import FIELDS, Observation
from hairspring.game.result import Provenance
from hairspring.game.ruleset import Ruleset, bundled_ruleset
from hairspring.game.setup import duel
from hairspring.game.strategy import random_strategy

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(autouse=True, scope="session")
def _no_test_sees_the_users_data(tmp_path_factory):
    """For fixtures that outlive a test. The compile cache stays shared: it takes a minute."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HAIRSPRING_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Each test starts with nothing learned."""
    path = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HAIRSPRING_HOME", str(path))
    return path


@pytest.fixture(scope="session")
def engine():
    """The Spring engine. A test that needs it is skipped without it, but never in CI."""
    try:
        return find_engine()
    except BadInputError as error:
        _do_without(str(error))


def _do_without(reason):
    (pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip)(reason)


@pytest.fixture(scope="module")
def chromium():
    """For one module only: while Playwright is open, its thread can run no other event loop."""
    from playwright.sync_api import sync_playwright

    if not (program := shutil.which("chromium")):
        _do_without("chromium is not on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def open_page(chromium):
    """Opens an HTML file. Any request for something else, error or dialog fails the test."""
    faults, pages = [], []

    def open_page(path, width=1440, height=900, **options):
        page = chromium.new_page(viewport={"width": width, "height": height}, **options)
        pages.append(page)
        own = path.resolve().as_uri()

        def refuse(route):
            faults.append(f"asked for {route.request.url}")
            route.abort()

        page.route(lambda url: url.partition("#")[0] != own, refuse)
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(own)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults


@pytest.fixture
def address():
    """Nobody is there yet. Pytest's own folders have paths too long for a socket."""
    with TemporaryDirectory(dir="/tmp") as folder:
        yield Address(Path(folder, "agent"))


@pytest.fixture
def loopback():
    """An address whose two ports are free."""
    while True:
        with socket.socket() as first, socket.socket() as second, suppress(OSError, OverflowError):
            first.bind(("127.0.0.1", 0))
            port = first.getsockname()[1]
            second.bind(("127.0.0.1", port + 1))
            return Address("127.0.0.1", port)


@pytest.fixture(scope="session")
def started():
    ruleset = bundled_ruleset()
    setup = duel("us", "them")
    provenance = Provenance("sim", setup, "plain", "0", ruleset.name, ruleset.content_hash)
    return Started(provenance, 0, ruleset, seed=7)


@pytest.fixture(scope="session")
def nth_observation():
    """Makes a match's observation number `n`, counting from 1."""
    return lambda n: Observation(
        dict.fromkeys(FIELDS, 0), frame=n * OBSERVATION_FRAMES, own_units=n
    )


@pytest.fixture
def diarist():
    """A class of policy whose every choice depends on its seed and on all that it has seen.

    It decides at the start and at every fifth observation. `diaries` has each instance's events.
    """

    class Diarist(Policy):
        diaries: ClassVar = []

        def on_start(self, started, generator):
            self.diary, self.generator, self.total = [started], generator, 0
            self.diaries.append(self.diary)
            return self.decide()

        def on_observation(self, observation):
            self.diary.append(observation)
            self.total += observation["own_units"]
            return self.decide() if len(self.diary) % 5 == 1 else None

        def on_end(self, ended):
            self.diary.append(ended)

        def decide(self):
            strategy = random_strategy(self.generator).changed(max_scouts=self.total % 11)
            return Decision(strategy, f"saw {len(self.diary) - 1}", 1, {"total": self.total})

    return Diarist


@pytest.fixture(scope="session")
def stage():
    """Makes a simulated match with staged units and scripted orders: see `tests/staging.py`."""
    return runpy.run_path(str(Path(__file__).with_name("staging.py")))["Stage"]


@pytest.fixture(scope="session")
def rough_ruleset():
    """The bundled game with what real ones have: two sides, wrecks, D-guns and death blasts."""
    fields = bundled_ruleset().model_dump()
    units = fields["units"]
    units["keeper"] |= {
        "dgun": {"range": 250, "damage": 9999, "reload": 1, "energy": 500},
        "death_blast": {"damage": 50_000, "area": 720},
    }
    units["warden"] = units["keeper"] | {"title": "Warden"}
    units["crucible"]["death_blast"] = {"damage": 1000, "area": 240}
    units["barrel"]["wreck_metal"] = 100
    fields["factions"]["league"] = {"commander": "warden"}
    return Ruleset.model_validate(fields | {"name": "Rough"})
