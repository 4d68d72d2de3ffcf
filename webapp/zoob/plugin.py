"""ZOOB The Game and its challenge mode, as a part of the app."""

from webapp.plugins import Plugin
from webapp.services import Services
from webapp.trainer.results import add_section
from webapp.zoob import own_challenges, routes
from webapp.zoob.challenge import BESTS, ZoobChallenge, keep_score
from webapp.zoob.game import Zoob


def _start(shared: Services) -> None:
    add_section(shared, BESTS)
    shared.rooms.listen(keep_score)


PLUGIN = Plugin(
    blueprints=[routes.blueprint],
    games=[Zoob(), ZoobChallenge()],
    migrations=own_challenges.MIGRATIONS,
    start=_start,
)
