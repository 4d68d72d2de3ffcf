"""Zoom-in!, as a part of the app."""

from webapp.plugins import Plugin
from webapp.zoom_in.game import ZoomIn

PLUGIN = Plugin(games=[ZoomIn()])
