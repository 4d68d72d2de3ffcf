"""The web app, with every game in it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from flask import Flask

from games import modules_named
from webapp.factory import build_app
from webapp.plugins import Plugin


def create_app(
    home: Path, *, clock: Callable[[], float] | None = None, plugins: Sequence[Plugin] = ()
) -> Flask:
    """Return the app, with any extra `plugins`. Close it with `services(app).close()`."""
    own = [module.PLUGIN for module in modules_named("web.plugin").values()]
    return build_app(home, [*own, *plugins], clock)
