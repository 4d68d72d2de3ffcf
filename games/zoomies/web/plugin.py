"""The plugin for ZOOMIES!."""

from pathlib import Path

from games.zoomies.web import deck_routes, pets, practice, table_routes
from games.zoomies.web.game import Zoomies
from games.zoomies.web.memory import Memory
from webapp.guards import RateLimit
from webapp.players.results import add_section
from webapp.plugins import Plugin, folder_blueprint
from webapp.services import Link, Services


def _start(shared: Services) -> None:
    patience = "That is a lot of photographs and printing at once. Wait a minute."
    shared.parts.add(Memory(RateLimit(20, 60, patience, shared.clock)))
    shared.rooms.before_start(pets.copy_pet_to_game)
    add_section(shared, practice.REACTIONS)


PLUGIN = Plugin(
    blueprints=[
        folder_blueprint(Path(__file__).parents[1]),
        deck_routes.blueprint,
        table_routes.blueprint,
        practice.blueprint,
    ],
    games=[Zoomies()],
    migrations={"zoomies": pets.MIGRATIONS},
    links=[
        Link(
            "Pet deck",
            "/zoomies",
            "1F431",
            "ZOOMIES! reaction practice, and a deck to print with your own pet.",
            order=45,
        )
    ],
    drills=[
        Link(
            "ZOOMIES! reactions",
            "/zoomies/practice",
            "1F436",
            "Twenty cards. How quickly can you make the right call?",
        )
    ],
    start=_start,
)
