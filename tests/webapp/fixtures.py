"""The app, for every test: on a clock that the test moves, or live on a free port."""

from pathlib import Path

import pytest

SMALL_PACK = Path(__file__).parents[1] / "boards" / "data" / "pack-v1"


class FakeClock:
    def __init__(self):
        self.seconds = 1000.0

    def __call__(self):
        return self.seconds


@pytest.fixture(scope="session")
def app_pack():
    """The one pack in the library of `app`."""
    from boards.pack import read_pack

    return read_pack(SMALL_PACK)


@pytest.fixture
def app_clock():
    """Stands still unless `pass_time` moves it. Override it with `time.monotonic` for real time."""
    return FakeClock()


@pytest.fixture
def app(zoomin_home, app_clock, app_pack):
    from webapp.factory import create_app
    from webapp.services import services

    app = create_app(zoomin_home, clock=app_clock)
    shared = services(app)
    shared.library.add(app_pack)
    shared.rooms.new_seed = iter(range(1, 10**6)).__next__
    yield app
    shared.close()


@pytest.fixture
def pass_time(app, app_clock):
    """`pass_time(15)` moves the app's clock, and lets every room catch up."""
    from webapp.services import services

    def move(seconds):
        app_clock.seconds += seconds
        services(app).rooms.advance()

    return move


@pytest.fixture
def live(app):
    """The address of `app`, served by the production server."""
    from webapp.server import serving

    with serving(app) as url:
        yield url
