"""The page on which the owner sees and deletes the clips of disputed calls."""

from flask import Blueprint, Response, render_template, send_from_directory

from webapp.guards import require_owner
from webapp.inputs import Json
from webapp.referee.clip_store import MAX_CASES, ClipStore
from webapp.services import services

blueprint = Blueprint("clips", __name__)
blueprint.before_request(require_owner)


@blueprint.get("/clips")
def page() -> str:
    clip_store = services().parts[ClipStore]
    clip_store.wait()
    return render_template(
        "referee/clips.html", clip_store=clip_store, cases=clip_store.cases(), most=MAX_CASES
    )


@blueprint.get("/clips/<name>/<any('judged.jpg', 'preview.webp'):file>")
def picture(name: str, file: str) -> Response:
    response = send_from_directory(services().parts[ClipStore].case(name), file)
    response.headers["Cache-Control"] = "no-store"  # A deleted clip leaves no copy in the browser.
    return response


@blueprint.delete("/api/clips")
@blueprint.delete("/api/clips/<name>")
def delete(name: str | None = None) -> Json:
    services().parts[ClipStore].delete(name)
    return {}
