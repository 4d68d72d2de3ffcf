"""The plugin for solo practice."""

from functools import partial
from pathlib import Path

from games.practice.web import fresh, profile_routes, recorder, routes, schema
from games.practice.web.game import Practice
from games.practice.web.keeper import HistoryKeeper
from webapp.players import history
from webapp.plugins import Plugin, folder_blueprint
from webapp.services import Link, Services


def _start(shared: Services) -> None:
    shared.rooms.listen(recorder.record_step)
    shared.rooms.before_start(partial(fresh.move_on, shared))
    history.install(shared, HistoryKeeper())


PLUGIN = Plugin(
    blueprints=[folder_blueprint(Path(__file__).parents[1]), routes.blueprint, profile_routes.blueprint],
    games=[Practice()],
    migrations={"trainer": schema.MIGRATIONS},
    links=[
        Link("Train", "/train", "1F3AF", "The daily board, sprints and drills, tuned to you.", order=10),
        Link("Progress", "/progress", "1F4C8", "Whether you are getting faster, and your bests.", order=11),
    ],
    room_modules=["practice/solo.js"],
    start=_start,
)
