"""Solo practice, as a part of the app. Its tables are among those of `webapp.players`."""

from pathlib import Path

from games.training.web import profile_routes, recorder, routes
from games.training.web.game import Practice
from webapp.plugins import Plugin
from webapp.services import Link

PLUGIN = Plugin(
    blueprints=[routes.blueprint, profile_routes.blueprint],
    games=[Practice()],
    folders={"trainer": Path(__file__).parents[1]},
    links=[
        Link("Train", "/train", "1F3AF", "The daily board, sprints and drills, tuned to you.", order=10),
        Link("Progress", "/progress", "1F4C8", "Your times, slow zones and personal bests.", order=11),
    ],
    room_modules=["trainer/solo.js"],
    start=lambda shared: shared.rooms.listen(recorder.hear),
)
