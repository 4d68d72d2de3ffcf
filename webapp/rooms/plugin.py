"""Rooms, as a part of the app."""

from webapp.plugins import Link, Plugin
from webapp.rooms.routes import blueprint
from webapp.rooms.store import MIGRATIONS

PLUGIN = Plugin(
    blueprints=[blueprint],
    migrations=MIGRATIONS,
    links=[
        Link(
            "Join", "/join", "1F4F2", "Somebody else is hosting? Type the code from their screen.", order=10
        ),
        Link(
            "Rules", "/rules", "1F4D6", "Every game in a few pictures, with the fine print below.", order=90
        ),
    ],
)
