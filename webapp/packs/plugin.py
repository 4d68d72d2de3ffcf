"""The plugin that serves packs and keeps the copies that games play on."""

import sqlite3
from contextlib import suppress

from webapp.packs import erasing, in_play
from webapp.packs.copies import PackCopies
from webapp.packs.routes import blueprint
from webapp.plugins import Plugin
from webapp.services import Services


def _start(shared: Services) -> None:
    shared.parts.add(PackCopies(shared.home / "boards-in-play"))
    shared.rooms.before_start(in_play.copy_board)
    with suppress(sqlite3.OperationalError):  # A full disk is reported when something has to be saved.
        in_play.copy_boards_of_older_games(shared)


PLUGIN = Plugin(blueprints=[blueprint], start=_start, expire=erasing.expire)
