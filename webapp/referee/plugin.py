from webapp.plugins import Plugin
from webapp.referee.routes import blueprint
from webapp.referee.stations import Stations
from webapp.services import Services


def _start(services: Services) -> None:
    services.parts.add(Stations(services))


PLUGIN = Plugin(blueprints=[blueprint], room_modules=["referee/panel.js"], start=_start)
