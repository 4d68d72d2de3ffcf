"""Builds the Flask app from its data directory and its plugins."""

import mimetypes
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from flask import Blueprint, Flask
from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader

from boards.library import Library
from webapp import assets, pages, room_routes
from webapp.clock import AwakeClock
from webapp.errors import register_error_handlers
from webapp.guards import register_guards
from webapp.home import DATABASE
from webapp.library import plugin as library
from webapp.packs import plugin as packs
from webapp.page import plugin as page
from webapp.players import plugin as players
from webapp.plugins import Plugin
from webapp.referee import plugin as referee
from webapp.repeats import register_repeats
from webapp.services import Services
from webapp.storage import Database

MAX_REQUEST_BYTES = 16_000_000  # A view that takes more sets `request.max_content_length`.
# A plugin's name keys its migrations in every user's database, so it never changes.
OWN_PLUGINS = {
    "library": library.PLUGIN,
    "packs": packs.PLUGIN,
    "page": page.PLUGIN,
    "referee": referee.PLUGIN,
    "rooms": room_routes.PLUGIN,
    "trainer": players.PLUGIN,
}


def assemble(home: Path, games: Mapping[str, Plugin], clock: Callable[[], float] | None) -> Flask:
    # The Windows registry often calls these plain text, and browsers then refuse them.
    for suffix, media_type in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(media_type, suffix)
    plugins = {**OWN_PLUGINS, **games}
    home.mkdir(parents=True, exist_ok=True)
    shared = Services(
        home,
        Database(home / DATABASE, {name: plugin.migrations for name, plugin in plugins.items()}),
        Library(home / "packs"),
        clock or AwakeClock(),
        games=[game for plugin in plugins.values() for game in plugin.games],
        links=[link for plugin in plugins.values() for link in plugin.links],
        drills=[link for plugin in plugins.values() for link in plugin.drills],
        room_modules=[module for plugin in plugins.values() for module in plugin.room_modules],
    )

    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.extensions["zoomin"] = shared
    register_guards(app)
    register_repeats(app)
    register_error_handlers(app)
    app.register_blueprint(assets.blueprint)
    app.register_blueprint(pages.blueprint)
    _serve_folders(app, {name: path for each in plugins.values() for name, path in each.folders.items()})
    for plugin in plugins.values():
        for blueprint in plugin.blueprints:
            app.register_blueprint(blueprint)
        if plugin.start:
            plugin.start(shared)
    shared.chores.start([partial(each.expire, shared) for each in plugins.values() if each.expire])
    return app


def _serve_folders(app: Flask, folders: Mapping[str, Path]) -> None:
    templates = {name: FileSystemLoader(folder / "templates") for name, folder in folders.items()}
    app.jinja_env.loader = ChoiceLoader([app.create_global_jinja_loader(), PrefixLoader(templates)])
    for name, folder in folders.items():
        app.register_blueprint(Blueprint(f"{name}_files", __name__, folder / "static", f"/static/{name}"))
