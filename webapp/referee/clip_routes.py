"""The page on which the owner sees and deletes the clips of disputed calls."""

from flask import Blueprint, Response, render_template, send_from_directory

from webapp.guards import require_owner
from webapp.inputs import Json
from webapp.referee.footage import MAX_CASES, Footage
from webapp.services import services

blueprint = Blueprint("clips", __name__)
blueprint.before_request(require_owner)


@blueprint.get("/clips")
def page() -> str:
    footage = services().parts[Footage]
    footage.wait()
    return render_template("referee/clips.html", footage=footage, cases=footage.cases(), most=MAX_CASES)


@blueprint.get("/clips/<name>/<any('judged.jpg', 'preview.webp'):file>")
def picture(name: str, file: str) -> Response:
    response = send_from_directory(services().parts[Footage].case(name), file)
    response.headers["Cache-Control"] = "no-store"  # A deleted clip leaves no copy in the browser.
    return response


@blueprint.delete("/api/clips")
@blueprint.delete("/api/clips/<name>")
def delete(name: str | None = None) -> Json:
    services().parts[Footage].delete(name)
    return {}
