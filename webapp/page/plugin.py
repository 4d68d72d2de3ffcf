from webapp.page import routes
from webapp.plugins import Plugin

PLUGIN = Plugin(blueprints=[routes.blueprint], room_modules=["page/room.js"])
