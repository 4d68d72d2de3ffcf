from webapp.plugins import Link, Plugin
from webapp.trainer import profile_routes, recorder, routes
from webapp.trainer.game import Practice
from webapp.trainer.schema import MIGRATIONS

PLUGIN = Plugin(
    blueprints=[routes.blueprint, profile_routes.blueprint],
    games=[Practice()],
    migrations=MIGRATIONS,
    links=[
        Link("Train", "/train", "1F3AF", "The daily board, sprints and drills, tuned to you.", order=10),
        Link("Progress", "/progress", "1F4C8", "Your times, slow zones and personal bests.", order=11),
    ],
    room_modules=["trainer/solo.js"],
    start=lambda shared: shared.rooms.listen(recorder.hear),
)
