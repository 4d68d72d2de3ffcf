"""The plugin for Everyone finds."""

from pathlib import Path

from games.everyone.web import recorder
from games.everyone.web.game import EveryoneFinds
from webapp.plugins import Plugin, folder_blueprint

PLUGIN = Plugin(
    blueprints=[folder_blueprint(Path(__file__).parents[1])],
    games=[EveryoneFinds()],
    start=lambda shared: shared.rooms.listen(recorder.record_step),
)
