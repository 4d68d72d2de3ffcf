"""Zoom-in!, as a part of the app."""

from pathlib import Path

from games.zoom_in.web.game import ZoomIn
from webapp.plugins import Plugin

PLUGIN = Plugin(games=[ZoomIn()], folders={"zoom_in": Path(__file__).parents[1]})
