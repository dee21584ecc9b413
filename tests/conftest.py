import pytest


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
