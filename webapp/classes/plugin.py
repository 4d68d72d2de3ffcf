"""The plugin for classes. Their tables are among those of `webapp.players`."""

from functools import partial
from pathlib import Path

from webapp.classes import routes, store
from webapp.plugins import Plugin, folder_blueprint
from webapp.rooms.roster import Rosters
from webapp.services import Link

PLUGIN = Plugin(
    blueprints=[folder_blueprint(Path(__file__).parent), routes.blueprint],
    links=[
        Link(
            "Classes", "/classes", "1F3EB", "Paste your register, play together, and see one table.", True, 12
        )
    ],
    start=lambda shared: shared.parts.add(Rosters(partial(store.roster, shared.db), "/classes/{}".format)),
)
