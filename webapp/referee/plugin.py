from webapp.plugins import Plugin
from webapp.referee import clip_routes, routes
from webapp.referee.footage import Footage
from webapp.referee.stations import Stations
from webapp.services import Services


def _start(services: Services) -> None:
    services.parts.add(Stations(services))
    services.parts.add(Footage(services.home))


PLUGIN = Plugin(
    blueprints=[routes.blueprint, clip_routes.blueprint], room_modules=["referee/panel.js"], start=_start
)
