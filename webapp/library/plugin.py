"""The library, as a part of the app."""

from webapp.library import review_routes, routes
from webapp.library.workshop import Workshop
from webapp.plugins import Link, Plugin
from webapp.services import Services


def _start(shared: Services) -> None:
    shared.parts["library"] = Workshop(shared.library)


PLUGIN = Plugin(
    blueprints=[routes.blueprint, review_routes.blueprint],
    links=[
        Link(
            "Library",
            "/library",
            "1F4DA",
            blurb="Make new boards, bring in a game of your own, or print one.",
            owner_only=True,
            order=40,
        )
    ],
    start=_start,
)
