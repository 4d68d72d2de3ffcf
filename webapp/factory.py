"""Builds the Flask app from its data directory and its plugins."""

import mimetypes
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from flask import Flask

from boards.library import Library
from webapp import assets, room_routes, site_routes
from webapp.classes import plugin as classes
from webapp.clock import AwakeClock
from webapp.errors import register_error_handlers
from webapp.guards import register_guards
from webapp.home import DATABASE
from webapp.idempotency import register_idempotency
from webapp.library import plugin as library
from webapp.packs import plugin as packs
from webapp.players import plugin as players
from webapp.plugins import Plugin
from webapp.quick_play import plugin as quick_play
from webapp.referee import plugin as referee
from webapp.services import Services
from webapp.storage import Database

MAX_REQUEST_BYTES = 16_000_000  # A view that takes more sets `request.max_content_length`.
OWN_PLUGINS = (
    library.PLUGIN,
    packs.PLUGIN,
    quick_play.PLUGIN,
    referee.PLUGIN,
    room_routes.PLUGIN,
    players.PLUGIN,
    classes.PLUGIN,
)


def build_app(home: Path, games: Sequence[Plugin], clock: Callable[[], float] | None) -> Flask:
    # The Windows registry often calls these plain text, and browsers then refuse them.
    for suffix, media_type in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(media_type, suffix)
    plugins = [*OWN_PLUGINS, *games]
    migrations = {name: scripts for plugin in plugins for name, scripts in plugin.migrations.items()}
    migrations["players"] = migrations.pop("players")  # These run last: webapp/players/schema.py says why.
    home.mkdir(parents=True, exist_ok=True)
    shared = Services(
        home,
        Database(home / DATABASE, migrations),
        Library(home / "packs"),
        clock or AwakeClock(),
        games=[game for plugin in plugins for game in plugin.games],
        links=[link for plugin in plugins for link in plugin.links],
        drills=[link for plugin in plugins for link in plugin.drills],
        room_modules=[module for plugin in plugins for module in plugin.room_modules],
    )

    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.extensions["zoomin"] = shared
    register_guards(app)
    register_idempotency(app)
    register_error_handlers(app)
    app.register_blueprint(assets.blueprint)
    app.register_blueprint(site_routes.blueprint)
    for plugin in plugins:
        for blueprint in plugin.blueprints:
            app.register_blueprint(blueprint)
        if plugin.start:
            plugin.start(shared)
    shared.periodic_tasks.start([partial(each.expire, shared) for each in plugins if each.expire])
    return app
