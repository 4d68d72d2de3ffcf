"""Packs' pictures, as a part of the app."""

from webapp.packs.routes import blueprint
from webapp.plugins import Plugin

PLUGIN = Plugin(blueprints=[blueprint])
