"""The library's plugin."""

from pathlib import Path

from webapp.library import phone_routes, photograph_routes, review_routes, routes
from webapp.library.editor import PackEditor
from webapp.library.intake import UploadManager
from webapp.library.job_list import JobList
from webapp.plugins import Plugin, folder_blueprint
from webapp.services import Link, Services


def _start(shared: Services) -> None:
    shared.library.clean_up()
    shared.parts.add(PackEditor(shared.library))
    shared.parts.add(JobList(shared.jobs))
    shared.parts.add(UploadManager(shared.home / "uploads", shared.clock))


PLUGIN = Plugin(
    blueprints=[
        folder_blueprint(Path(__file__).parent),
        routes.blueprint,
        review_routes.blueprint,
        photograph_routes.blueprint,
        phone_routes.blueprint,
    ],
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
    expire=lambda shared: shared.parts[UploadManager].expire(),
)
