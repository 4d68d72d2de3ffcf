"""The web app, with every game in it."""

from collections.abc import Callable, Mapping
from pathlib import Path

from flask import Flask

from games import modules_named
from webapp.factory import assemble
from webapp.plugins import Plugin


def create_app(
    home: Path, *, clock: Callable[[], float] | None = None, plugins: Mapping[str, Plugin] | None = None
) -> Flask:
    """`plugins` are added to the games' own. End with `services(app).close()`."""
    own = {folder: module.PLUGIN for folder, module in modules_named("web.plugin").items()}
    return assemble(home, {**own, **(plugins or {})}, clock)
