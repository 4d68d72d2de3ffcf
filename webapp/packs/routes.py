"""Pictures of packs, and the first board, which makes itself."""

import threading
import zlib

from flask import Blueprint, Response, abort, request, url_for

from boards.pack import Picture
from webapp.assets import A_MONTH
from webapp.inputs import Json
from webapp.jobs import Job
from webapp.packs.passing import is_passing, kept_entries
from webapp.resources import Resources
from webapp.rooms.forms import Choice, Field
from webapp.services import Services, services

FIRST_BOARD = "Making the first board"

blueprint = Blueprint("packs", __name__)
_first_board_lock = threading.Lock()


def pack_field(shared: Resources) -> Field:
    """The choice of board, for a game's form. The newest is the default."""
    choices = [
        Choice(entry.id, entry.name, f"/packs/{entry.id}/thumbnail")
        for entry in kept_entries(shared.library) or shared.library.entries()
        if not entry.problem
    ]

    class Board(Field):
        def read(self, value: object) -> object:
            return value if is_passing(shared.library, value) else super().read(value)

    return Board("pack", "Board", "choice", choices[0].value if choices else None, choices=choices)


def ensure_a_board(shared: Services) -> Job | None:
    """If the library is empty, the job that is filling it."""
    with _first_board_lock:
        if job := shared.jobs.unfinished(FIRST_BOARD):
            return job
        if pack_field(shared).choices:
            return None
        return shared.jobs.start(FIRST_BOARD, lambda job: {"pack": shared.library.default(job.report)})


@blueprint.post("/api/first-board")
def first_board() -> Json:
    job = ensure_a_board(services())
    return {"job": job.id} if job else {"pack": pack_field(services()).default}


@blueprint.get("/api/packs/<pack_id>")
def describe(pack_id: str) -> Json:
    pack = services().library.get(pack_id)
    boxes = pack.grid.boxes(pack.width, pack.height)
    return {
        "name": pack.name,
        "url": url_for(".board", pack_id=pack_id, v=_version(pack.board)),
        "width": pack.width,
        "height": pack.height,
        "zones": [{"number": number, "box": box} for number, box in boxes.items()],
        "credits": pack.credits,
        "cards": {
            str(card.id): {
                "url": url_for(".card", pack_id=pack_id, card_id=card.id, v=_version(card.picture)),
                "name": card.name,
            }
            for card in pack.cards
        },
    }


@blueprint.get("/packs/<pack_id>/board")
def board(pack_id: str) -> Response:
    return _send(services().library.get(pack_id).board)


@blueprint.get("/packs/<pack_id>/cards/<int:card_id>")
def card(pack_id: str, card_id: int) -> Response:
    try:
        return _send(services().library.get(pack_id).card(card_id).picture)
    except KeyError:
        abort(404)


@blueprint.get("/packs/<pack_id>/thumbnail")
def thumbnail(pack_id: str) -> Response:
    return _cached(Response(services().library.thumbnail(pack_id), mimetype="image/jpeg"))


def _version(picture: Picture) -> str:
    return f"{zlib.crc32(picture.data):x}"


def _send(picture: Picture) -> Response:
    return _cached(Response(picture.data, mimetype=picture.media_type))


def _cached(response: Response) -> Response:
    """An address with a version never changes. Any other is checked on each use."""
    response.headers["Cache-Control"] = f"max-age={A_MONTH}" if "v" in request.args else "no-cache"
    response.add_etag()
    response.make_conditional(request)
    return response
