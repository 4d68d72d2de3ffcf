from pathlib import Path

from webapp.plugins import Plugin, folder_blueprint
from webapp.referee import clip_routes, routes
from webapp.referee.camera_sessions import CameraSessions
from webapp.referee.clip_store import ClipStore
from webapp.services import Services


def _start(services: Services) -> None:
    services.parts.add(CameraSessions(services))
    services.parts.add(ClipStore(services.home))


PLUGIN = Plugin(
    blueprints=[folder_blueprint(Path(__file__).parent), routes.blueprint, clip_routes.blueprint],
    room_modules=["referee/panel.js"],
    start=_start,
)
