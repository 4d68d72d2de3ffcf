"""What every test gets. Any `fixtures.py` under tests/ is loaded too, for fixtures that folders share."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

REPOSITORY = Path(__file__).resolve().parent.parent

pytest_plugins = [
    ".".join(path.relative_to(REPOSITORY).with_suffix("").parts)
    for path in sorted(REPOSITORY.glob("tests/**/fixtures.py"))
]

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real pictures, which is not part of the repository."""
    folder = REPOSITORY.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real test pictures are not at ../shared/data")
    return folder


@pytest.fixture(scope="session", autouse=True)
def _session_home(tmp_path_factory):
    """Fixtures that outlive one test must not touch the user's own data either."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ZOOMIN_HOME", str(tmp_path_factory.mktemp("session-home")))
        patch.setenv("PYTHONPATH", str(REPOSITORY), prepend=os.pathsep)  # for the programs that tests start
        yield


@pytest.fixture(autouse=True)
def zoomin_home(tmp_path_factory, monkeypatch):
    """An empty data directory for each test."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ZOOMIN_HOME", str(home))
    return home
