"""Routes for a pack's pictures, and for making the first board."""

import threading
import zlib
from contextlib import suppress

from flask import Blueprint, Response, abort, request, url_for

from boards.pack import Pack, Picture
from boards.review import Review
from webapp.assets import A_MONTH
from webapp.inputs import Json
from webapp.jobs import Job
from webapp.packs.copies import PackCopies
from webapp.packs.in_play import copy_of
from webapp.resources import Resources
from webapp.room_routes import current_room
from webapp.rooms.forms import Choice, Field
from webapp.services import Services, services

FIRST_BOARD = "Making the first board"

blueprint = Blueprint("packs", __name__)
_first_board_lock = threading.Lock()


def pack_field(shared: Resources) -> Field:
    """Return the form field for choosing a board. The newest is the default."""
    choices = [
        Choice(entry.id, entry.name, f"/packs/{entry.id}/thumbnail")
        for entry in shared.library.entries()
        if not entry.problem
    ]

    class Board(Field):
        def read(self, value: object) -> object:
            return value if shared.library.is_unlisted(value) else super().read(value)

    return Board("pack", "Board", "choice", choices[0].value if choices else None, choices=choices)


def ensure_first_board(shared: Services) -> Job | None:
    """Return the job that is making the first board, starting it if the library is empty, or None."""
    with _first_board_lock:
        if job := shared.jobs.unfinished(FIRST_BOARD):
            return job
        if pack_field(shared).choices:
            return None
        return shared.jobs.start(FIRST_BOARD, lambda job: {"pack": shared.library.default(job.report)})


@blueprint.post("/api/first-board")
def first_board() -> Json:
    job = ensure_first_board(services())
    return {"job": job.id} if job else {"pack": pack_field(services()).default}


@blueprint.get("/api/packs/<pack_id>")
def describe(pack_id: str) -> Json:
    """Describe a pack's board, zones and cards.

    With `?room=CODE`, describe it as it was when that room's game began.
    """
    room = current_room(request.args["room"]) if "room" in request.args else None
    copy = copy_of(room) if room and room.session and room.setup.settings.get("pack") == pack_id else None
    pack = _pack(pack_id, copy)
    boxes = pack.grid.boxes(pack.width, pack.height)
    return {
        "name": pack.name,
        "url": url_for(".board", pack_id=pack_id, copy=copy, v=_version(pack.board)),
        "width": pack.width,
        "height": pack.height,
        "zones": [{"number": number, "box": box} for number, box in boxes.items()],
        "credits": pack.credits,
        "cards": {
            str(card.id): {
                "url": url_for(
                    ".card", pack_id=pack_id, card_id=card.id, copy=copy, v=_version(card.picture)
                ),
                "name": card.name,
            }
            for card in pack.cards
        },
    }


@blueprint.get("/packs/<pack_id>/board")
def board(pack_id: str) -> Response:
    return _send(pack_id, _pack(pack_id, request.args.get("copy")).board)


@blueprint.get("/packs/<pack_id>/cards/<int:card_id>")
def card(pack_id: str, card_id: int) -> Response:
    """Return a card's picture. A puzzle's target has one even before it has a place."""
    pack = _pack(pack_id, request.args.get("copy"))
    with suppress(KeyError):
        return _send(pack_id, pack.card(card_id).picture)
    for target in Review.of(pack).unplaced if pack.puzzle else ():
        if target.id == card_id:
            return _send(pack_id, Picture.from_file_data(target.picture))
    return abort(404)


@blueprint.get("/packs/<pack_id>/thumbnail")
def thumbnail(pack_id: str) -> Response:
    return _cached(pack_id, Response(services().library.thumbnail(pack_id), mimetype="image/jpeg"))


def _pack(pack_id: str, copy: str | None) -> Pack:
    return services().parts[PackCopies].get(copy) if copy else services().library.get(pack_id)


def _version(picture: Picture) -> str:
    return f"{zlib.crc32(picture.data):x}"


def _send(pack_id: str, picture: Picture) -> Response:
    return _cached(pack_id, Response(picture.data, mimetype=picture.media_type))


def _cached(pack_id: str, response: Response) -> Response:
    """Add cache headers.

    A URL with a version is cached for a month, and any other is revalidated on each use.
    """
    if services().library.is_page(pack_id):  # A deleted page must leave no copy in a browser.
        response.headers["Cache-Control"] = "no-store"
        return response
    response.headers["Cache-Control"] = f"max-age={A_MONTH}" if "v" in request.args else "no-cache"
    response.add_etag()
    response.make_conditional(request)
    return response
