"""Routes for correcting outlines on the photographs that a pack was imported from."""

from flask import Blueprint, Response, abort, send_file

from boards.review import Corners, Photograph, Review
from common.fields import Fields
from vision.loading import Pixels, load_picture
from webapp.errors import Refusal
from webapp.guards import require_owner
from webapp.inputs import Json, json_body, read
from webapp.jobs import Job
from webapp.library.editor import pack_editor
from webapp.library.job_list import job_list
from webapp.services import services

blueprint = Blueprint("photographs", __name__)
blueprint.before_request(require_owner)


@blueprint.get("/library/<pack_id>/photographs/<token>")
def picture(pack_id: str, token: str) -> Response:
    return send_file(services().library.photograph(pack_id, token) or abort(404), "image/jpeg")


@blueprint.post("/api/library/<pack_id>/photographs/<token>/outline")
def outline(pack_id: str, token: str) -> Json:
    """Return the likeliest outline of the card at a point, without changing the pack."""
    from boards.importing.card_finder import Spread

    photograph, photo = kept_photograph(pack_id, token)
    asked = read(json_body())
    quad, is_round = Spread(photo).outline_at(
        asked.number("x", -1, photograph.width), asked.number("y", -1, photograph.height)
    )
    return {"corners": quad.tolist(), "is_round": is_round}


@blueprint.post("/api/library/<pack_id>/photographs/<token>/board")
def recut(pack_id: str, token: str) -> Json:
    from boards.importing.retouching import recut_board

    photograph, photo = kept_photograph(pack_id, token)
    corners, editor = corners_from(read(json_body()), photograph), pack_editor()

    def work(job: Job) -> Json:
        editor.edit_slowly(pack_id, lambda pack: recut_board(pack, token, photo, corners, job.report))
        return {"pack": pack_id, "recut": True}

    return job_list().start(f"Cutting out the board: {services().library.get(pack_id).name}", work, pack_id)


def kept_photograph(pack_id: str, key: str) -> tuple[Photograph, Pixels]:
    library = services().library
    photograph = next((one for one in Review.of(library.get(pack_id)).photographs if one.key == key), None)
    file = library.photograph(pack_id, key)
    if photograph is None or file is None:
        raise Refusal("That photograph is not kept on this computer.", 404)
    return photograph, load_picture(file)


def corners_from(asked: Fields, photograph: Photograph) -> Corners:
    """Read four corners from a request.

    They may lie a little outside the photograph, as a round card's do.
    """
    corners, side = asked.entries("corners", 4, least=4), max(photograph.width, photograph.height)
    return tuple((x, y) for x, y in (corners.numbers(each, 2, -side / 2, 1.5 * side) for each in corners))
