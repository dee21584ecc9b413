import os

import pytest

from hairspring.bridge.spring.engine import find_engine
from hairspring.game.errors import BadInputError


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
        (pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip)(str(error))
