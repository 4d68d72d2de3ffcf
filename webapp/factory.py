"""Builds the Flask app from its data directory and its plugins."""

import mimetypes
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from flask import Flask

from boards.library import Library
from vision.errors import InputError
from webapp import assets, pages
from webapp.errors import register_error_handlers
from webapp.guards import register_guards
from webapp.plugins import Plugin, discover_plugins
from webapp.services import Services
from webapp.storage import Database

MAX_REQUEST_BYTES = 16_000_000  # A view that takes more sets `request.max_content_length`.


def create_app(
    home: Path, *, clock: Callable[[], float] = time.monotonic, plugins: Mapping[str, Plugin] | None = None
) -> Flask:
    """`plugins` are added to those that are discovered. End with `services(app).close()`."""
    # The Windows registry often calls .js plain text, and browsers then refuse the modules.
    mimetypes.add_type("text/javascript", ".js")
    every_plugin = {**discover_plugins(), **(plugins or {})}
    home.mkdir(parents=True, exist_ok=True)
    db = Database(home / "zoomin.sqlite", {name: plugin.migrations for name, plugin in every_plugin.items()})
    shared = Services(home, db, Library(home / "packs"), every_plugin, clock)

    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.extensions["zoomin"] = shared
    register_guards(app)
    register_error_handlers(app)
    app.register_blueprint(assets.blueprint)
    app.register_blueprint(pages.blueprint)
    for plugin in every_plugin.values():
        for blueprint in plugin.blueprints:
            app.register_blueprint(blueprint)
        if plugin.start:
            plugin.start(shared)
    return app


@contextmanager
def sole_use_of(home: Path) -> Iterator[None]:
    """Keep other servers out of a data directory. The system frees the lock if this one is killed."""
    lock = FileLock(home / "server.lock")
    try:
        home.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout:
        raise InputError(
            f"another zoomin is already serving from {home}: use that one, or set ZOOMIN_HOME"
        ) from None
    except OSError as error:
        raise InputError(
            f"cannot write to the data directory {home} ({error.strerror}): set ZOOMIN_HOME to another"
        ) from error
    try:
        yield
    finally:
        lock.release()
