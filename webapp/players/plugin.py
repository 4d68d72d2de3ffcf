"""Players' history, as a part of the app."""

from webapp.players import results
from webapp.players.schema import MIGRATIONS
from webapp.plugins import Plugin

PLUGIN = Plugin(migrations=MIGRATIONS, start=lambda shared: shared.rooms.listen(results.take_back))
