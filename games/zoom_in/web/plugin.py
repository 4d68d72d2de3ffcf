"""The plugin for Zoom-in!."""

from pathlib import Path

from games.zoom_in.web.game import ZoomIn
from webapp.plugins import Plugin, folder_blueprint

PLUGIN = Plugin(blueprints=[folder_blueprint(Path(__file__).parents[1])], games=[ZoomIn()])
