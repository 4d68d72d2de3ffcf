"""The plugin for profiles and results."""

from webapp.players import profiles, results, routes
from webapp.players.schema import MIGRATIONS
from webapp.plugins import Plugin
from webapp.services import Services


def start(shared: Services) -> None:
    shared.rooms.before_start(profiles.bind_seats)
    shared.rooms.listen(results.take_back)


PLUGIN = Plugin(blueprints=[routes.blueprint], migrations={"players": MIGRATIONS}, start=start)
