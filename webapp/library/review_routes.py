"""Routes of the review page, which shows each card beside its place and takes corrections."""

import math
from dataclasses import asdict

import cv2
import numpy as np
from flask import Blueprint, Response, abort, render_template

from boards.grid import NUMBERINGS, Box, Grid
from boards.pack import COLOURS, YELLOW_KINDS, Card, Pack, Picture, Place
from boards.review import Review
from vision.loading import flatten
from webapp.guards import require_owner
from webapp.inputs import Json, clean_name, json_body, read
from webapp.jobs import Job
from webapp.library.editor import pack_editor
from webapp.library.intake import upload_manager
from webapp.library.job_list import job_list
from webapp.library.photograph_routes import corners_from, kept_photograph
from webapp.services import services

_CLOSE_UP_SIDE = 240
_MAX_CARD_NAME = 60
_ACTIONS = ("move", "colour", "name", "crop", "turn", "confirm", "drop", "grid", "box", "outline", "undo")

blueprint = Blueprint("review", __name__)
blueprint.before_request(require_owner)


@blueprint.get("/library/<pack_id>")
def page(pack_id: str) -> str:
    return render_template("library/review.html", pack_id=pack_id, name=services().library.get(pack_id).name)


@blueprint.get("/api/library/<pack_id>")
def describe(pack_id: str) -> Json:
    pack = services().library.get(pack_id)
    review, grid = Review.of(pack), pack.grid
    known = (name for name in NUMBERINGS if Grid.parse(str(grid), name) == grid)
    return {
        "cards": [_describe_card(card, review) for card in pack.cards],
        "unplaced": [
            {
                "id": card.id,
                "source": card.source,
                "reason": card.reason,
                "photographed": card.id in review.portraits,
            }
            for card in review.unplaced
        ],
        "notes": review.notes,
        "photographs": [
            asdict(photograph)
            for photograph in review.photographs
            if services().library.photograph(pack_id, photograph.key)
        ],
        "jobs": [job for job in job_list().listed() if job["pack"] == pack_id],
        "grid": {**vars(grid), "numbering": next(known, None)},
    }


@blueprint.post("/api/library/<pack_id>/edit")
def edit(pack_id: str) -> Json:
    body = json_body()
    if body.get("action") == "undo":
        pack_editor().undo(pack_id)
    else:
        pack_editor().edit(pack_id, lambda pack: _changed(pack_id, pack, body))
    return describe(pack_id)


@blueprint.post("/api/library/<pack_id>/photographs")
def add_photographs(pack_id: str) -> Json:
    library = services().library
    name = library.get(pack_id).name
    with upload_manager().receiving("photographs") as received:
        files, editor = received.files["cards"], pack_editor()

        def work(job: Job) -> Json:
            from boards.importing.importer import add_cards

            jpegs: dict[str, bytes] = {}
            editor.edit_slowly(pack_id, lambda pack: add_cards(pack, files, job.report, jpegs.__setitem__))
            library.keep_photographs(pack_id, jpegs)
            return {"pack": pack_id}

        return received.start(work, name, pack_id)


@blueprint.get("/library/<pack_id>/photographed/<int:card_id>")
def photographed(pack_id: str, card_id: int) -> Response:
    portrait = Review.of(services().library.get(pack_id)).portraits.get(card_id)
    return Response(portrait, mimetype="image/jpeg") if portrait else abort(404)


@blueprint.get("/library/<pack_id>/close-up/<int:card_id>")
def close_up(pack_id: str, card_id: int) -> Response:
    """Return a JPEG of the board round a card's place."""
    pack = services().library.get(pack_id)
    card = next((card for card in pack.cards if card.id == card_id), None) or abort(404)
    place = card.places[0]
    zoom = _CLOSE_UP_SIDE / max(2.3 * _radius(place), 1)
    view = np.array(
        [(zoom, 0, _CLOSE_UP_SIDE / 2 - zoom * place.x), (0, zoom, _CLOSE_UP_SIDE / 2 - zoom * place.y)]
    )
    seen = cv2.warpAffine(pack.board.pixels, view, (_CLOSE_UP_SIDE,) * 2, flags=cv2.INTER_CUBIC)
    return Response(
        Picture.from_pixels(flatten(np.asarray(seen, np.uint8)), photo=True).data, mimetype="image/jpeg"
    )


def _changed(pack_id: str, pack: Pack, body: Json) -> Pack:
    from boards.from_picture import add_box_card
    from boards.importing import editing, retouching

    asked = read(body)
    action = asked.choice("action", _ACTIONS)
    if action == "grid":
        size = f"{asked.integer('columns')}x{asked.integer('rows')}"
        return editing.set_grid(pack, Grid.parse(size, str(body.get("numbering", "rows"))))
    if action == "box":
        return add_box_card(pack, Box(*(asked.number(edge) for edge in Box._fields)))
    if action == "outline":
        photograph, photo = kept_photograph(pack_id, asked.text("photograph"))
        corners, is_round = corners_from(asked, photograph), asked.flag("round", default=False)
        return retouching.add_outlined_card(pack, photograph, photo, corners, is_round)
    card_id = asked.integer("card")
    if action == "crop":
        return retouching.crop_card(pack, card_id, Box(*(asked.number(edge, 0, 1) for edge in Box._fields)))
    if action == "turn":
        return editing.turn_card(pack, card_id)
    if action == "name":
        typed = asked.text("name", least=0).strip()
        return editing.name_card(pack, card_id, clean_name(typed, limit=_MAX_CARD_NAME) if typed else None)
    if action == "move":
        x, y = asked.number("x", -1, pack.width), asked.number("y", -1, pack.height)
        return editing.move_card(pack, card_id, round(x, 2), round(y, 2))
    if action == "colour":
        colour = asked.choice("colour", COLOURS)
        kind = asked.choice("yellow", YELLOW_KINDS, default=YELLOW_KINDS[0])
        return editing.recolour_card(pack, card_id, colour, kind)
    return (editing.confirm_card if action == "confirm" else editing.drop_card)(pack, card_id)


def _describe_card(card: Card, review: Review) -> Json:
    return {
        "id": card.id,
        "name": card.name,
        "colour": card.colour,
        "yellow": card.yellow_kind,
        "zone": card.zone,
        "printed_zone": review.printed.get(card.id),
        "places": [{"x": place.x, "y": place.y, "radius": _radius(place)} for place in card.places],
        "doubts": review.doubts.get(card.id, ()),
        "photographed": card.id in review.portraits,
    }


def _radius(place: Place) -> float:
    return max(math.dist((place.x, place.y), corner) for corner in place.corners)
