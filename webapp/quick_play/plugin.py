from pathlib import Path

from webapp.plugins import Plugin, folder_blueprint
from webapp.quick_play import routes

PLUGIN = Plugin(
    blueprints=[folder_blueprint(Path(__file__).parent), routes.blueprint],
    room_modules=["quick_play/room.js"],
)
