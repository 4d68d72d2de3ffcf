"""The app, for every test: on a clock that the test moves, or live on a free port."""

import shutil
from contextlib import closing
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


@pytest.fixture(scope="session")
def stocked_home(tmp_path_factory, app_pack):
    """A data directory to copy: quicker than writing the pack and the tables for every test."""
    from games.app import create_app
    from webapp.services import services

    home = tmp_path_factory.mktemp("stocked")
    with closing(services(create_app(home))) as shared:
        shared.library.add(app_pack)
    return home


@pytest.fixture(scope="session")
def _shared_compilation():
    """Compiling its routes and templates is most of what a new app costs, and every app has the same."""
    from flask import Flask
    from jinja2 import BytecodeCache
    from werkzeug.routing import Rule

    builders, templates = {}, {}

    class RememberingRule(Rule):
        def _compile_builder(self, append_unknown=True):
            key = self.rule, repr(self.defaults), append_unknown
            if key not in builders:
                builders[key] = super()._compile_builder(append_unknown)
            return builders[key]

    class Templates(BytecodeCache):
        def load_bytecode(self, bucket):
            bucket.code = templates.get(bucket.key)

        def dump_bytecode(self, bucket):
            templates[bucket.key] = bucket.code

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "url_rule_class", RememberingRule)
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": Templates()})
        yield


@pytest.fixture
def app(zoomin_home, app_clock, stocked_home, _shared_compilation):
    from games.app import create_app
    from webapp.services import services

    shutil.copytree(stocked_home, zoomin_home, dirs_exist_ok=True, copy_function=shutil.copyfile)
    app = create_app(zoomin_home, clock=app_clock)
    shared = services(app)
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
