"""The plugin for ZOOB The Game and its challenge mode."""

from pathlib import Path

from games.zoob.web import own_challenges, routes
from games.zoob.web.challenge import BESTS, ZoobChallenge, keep_score
from games.zoob.web.game import Zoob
from webapp.players.results import add_section
from webapp.plugins import Plugin, folder_blueprint
from webapp.services import Link, Services


def _start(shared: Services) -> None:
    add_section(shared, BESTS)
    shared.rooms.listen(keep_score)


PLUGIN = Plugin(
    blueprints=[folder_blueprint(Path(__file__).parents[1]), routes.blueprint],
    games=[Zoob(), ZoobChallenge()],
    migrations={"zoob": own_challenges.MIGRATIONS},
    drills=[
        Link(
            "ZOOB workshop",
            "/zoob/workshop",
            "1F3D7",
            "Beat your best at any creation, or build one of your own.",
        )
    ],
    start=_start,
)
