"""Routes of the review page, which shows each card beside its place and takes corrections."""

import math
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from operator import itemgetter

import cv2
import numpy as np
from flask import Blueprint, Response, abort, render_template, request, url_for

from boards.grid import NUMBERINGS, Box, Grid
from boards.pack import COLOURS, YELLOW_KINDS, Card, Pack, Picture, Place, Puzzle
from boards.review import Review
from common.errors import InputError
from common.fields import Fields
from vision.loading import flatten
from webapp.guards import current_device, is_owner, require_owner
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
_PUZZLE_ACTIONS = ("choose", "target", "recut", "scene")
_OPEN_TO_TAKERS = ("review.page", "review.describe", "review.edit", "review.close_up")

blueprint = Blueprint("review", __name__)


@blueprint.before_request
def require_owner_or_taker() -> None:
    """Refuse a guest, unless they are correcting a page that they photographed and that is not kept."""
    if is_owner():
        return
    library, pack_id = services().library, (request.view_args or {}).get("pack_id", "")
    is_own = any(page.id == pack_id and page.taker == current_device() for page in library.pages())
    if not (is_own and request.endpoint in _OPEN_TO_TAKERS):
        require_owner()


@blueprint.get("/library/<pack_id>")
def page(pack_id: str) -> str:
    """Show a pack's cards, or a puzzle's targets.

    `?cards` asks for a puzzle's cards, and `?key` for a key that was overlooked. `?room` names the round that
    the player has come from.
    """
    pack = services().library.get(pack_id)
    return render_template(
        "library/review.html",
        pack_id=pack_id,
        name=pack.name,
        as_puzzle=not is_owner() or "key" in request.args or (pack.puzzle and "cards" not in request.args),
        room=request.args.get("room"),
    )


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
        "puzzle": pack.puzzle and _describe_puzzle(pack_id, pack, pack.puzzle, review),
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
    """Return a JPEG of the board round a card's place, or round the target's `?candidate`, counted from 0."""
    pack, index = services().library.get(pack_id), request.args.get("candidate", type=int)
    if index is None:
        place = next((card.places[0] for card in pack.cards if card.id == card_id), None) or abort(404)
    else:
        place = dict(enumerate(Review.of(pack).candidates.get(card_id, ()))).get(index) or abort(404)
    zoom = _CLOSE_UP_SIDE / max(2.3 * _radius(place), 1)
    view = np.array(
        [(zoom, 0, _CLOSE_UP_SIDE / 2 - zoom * place.x), (0, zoom, _CLOSE_UP_SIDE / 2 - zoom * place.y)]
    )
    seen = cv2.warpAffine(pack.board.pixels, view, (_CLOSE_UP_SIDE,) * 2, flags=cv2.INTER_CUBIC)
    return Response(
        Picture.from_pixels(flatten(np.asarray(seen, np.uint8)), photo=True).data, mimetype="image/jpeg"
    )


def _changed(pack_id: str, pack: Pack, body: Json) -> Pack:
    from boards.from_picture import add_box_card, corrections
    from boards.importing import editing, retouching

    asked = read(body)
    action = asked.choice("action", _ACTIONS + _PUZZLE_ACTIONS)
    if action in _PUZZLE_ACTIONS:
        return _with_puzzle_changed(pack, action, asked)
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
        move = corrections.place_target if pack.puzzle else editing.move_card
        return move(pack, card_id, round(x, 2), round(y, 2))
    if action == "colour":
        colour = asked.choice("colour", COLOURS)
        kind = asked.choice("yellow", YELLOW_KINDS, default=YELLOW_KINDS[0])
        return editing.recolour_card(pack, card_id, colour, kind)
    return (editing.confirm_card if action == "confirm" else editing.drop_card)(pack, card_id)


def _with_puzzle_changed(pack: Pack, action: str, asked: Fields) -> Pack:
    from boards.from_picture import corrections

    if pack.puzzle is None and action != "scene":
        raise InputError("This page's key has not been read yet. Mark the big picture first.")
    if action == "choose":
        return corrections.choose_candidate(pack, asked.integer("card"), asked.integer("index"))
    box = Box(*(asked.number(edge) for edge in Box._fields))
    if action == "recut":
        return corrections.set_key_box(pack, asked.integer("card"), box)
    return (corrections.add_target if action == "target" else corrections.set_scene)(pack, box)


def _describe_puzzle(pack_id: str, pack: Pack, puzzle: Puzzle, review: Review) -> Json:
    def target(number: int, name: str | None, picture: bytes, places: Sequence[Place]) -> Json:
        return {
            "id": number,
            "name": name,
            "url": url_for("packs.card", pack_id=pack_id, card_id=number, v=f"{zlib.crc32(picture):x}"),
            "key": puzzle.key.get(number),
            "settled": bool(places) and not review.doubts.get(number),
            "places": _circles(places),
            "candidates": _circles(review.candidates.get(number, ())),
        }

    targets = [target(card.id, card.name, card.picture.data, card.places) for card in pack.cards]
    targets += [target(card.id, card.name, card.picture, ()) for card in review.unplaced]
    return {"scene": puzzle.scene, "targets": sorted(targets, key=itemgetter("id"))}


def _describe_card(card: Card, review: Review) -> Json:
    return {
        "id": card.id,
        "name": card.name,
        "colour": card.colour,
        "yellow": card.yellow_kind,
        "zone": card.zone,
        "printed_zone": review.printed.get(card.id),
        "places": _circles(card.places),
        "doubts": review.doubts.get(card.id, ()),
        "photographed": card.id in review.portraits,
    }


def _circles(places: Sequence[Place]) -> list[Json]:
    return [{"x": place.x, "y": place.y, "radius": _radius(place)} for place in places]


def _radius(place: Place) -> float:
    return max(math.dist((place.x, place.y), corner) for corner in place.corners)
