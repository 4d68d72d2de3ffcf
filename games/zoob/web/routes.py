"""Routes for ZOOB's art, its PDF, the workshop, and players' own challenges."""

from dataclasses import asdict
from functools import cache

from flask import Blueprint, Response, abort, render_template, request

from boards.art.rendering import svg_document
from boards.grid import Box
from games.zoob.art.board import PAWN_COLOURS, STEP, VIEW, draw_board
from games.zoob.art.pieces import draw_fitted, piece_art
from games.zoob.rules.board import PAWNS, SIDES
from games.zoob.rules.pieces import FULL_BOX, KINDS
from games.zoob.web import own_challenges
from games.zoob.web.challenge import BESTS, challenge_cards, retire_scores
from games.zoob.web.game import offered_build
from webapp.errors import Refusal
from webapp.guards import current_device, is_owner
from webapp.inputs import Json, json_body, read
from webapp.players.results import standings
from webapp.services import services

THUMBNAIL = Box(0, 0, 300, 300)

blueprint = Blueprint("zoob", __name__)


@blueprint.get("/api/zoob/kit")
def parts() -> Json:
    """Return the data that a page needs to draw pieces and pawns. It uses lists wherever order matters."""
    return {
        "kinds": [{"name": name, **asdict(kind), **asdict(piece_art(name))} for name, kind in KINDS.items()],
        "pawns": [PAWN_COLOURS[pawn] for pawn in PAWNS],
        "sides": {side: [asdict(space) for space in spaces] for side, spaces in SIDES.items()},
        "board_size": (VIEW.right - VIEW.left) / STEP,
    }


@blueprint.get("/zoob/board/<side>.svg")
def board(side: str) -> Response:
    if side not in SIDES:
        abort(404)
    return _picture(_board(side), VIEW)


@blueprint.get("/zoob/cards/<card_id>.svg")
def card_picture(card_id: str) -> Response:
    creation = (challenge_cards(services()).get(card_id) or abort(404)).creation or abort(404)
    return _picture(draw_fitted(creation, THUMBNAIL), THUMBNAIL)


@blueprint.get("/zoob/zoob.pdf")
def printed() -> Response:
    from boards.printing import PAPERS  # slow to import, like all that prints

    return Response(
        _pdf(read(request.args).choice("paper", PAPERS, default="a4")), mimetype="application/pdf"
    )


@blueprint.get("/zoob/workshop")
def workshop() -> str:
    return render_template("zoob/workshop.html")


@blueprint.get("/api/zoob/challenges")
def challenges() -> Json:
    bests, deletable = standings(services(), current_device(), BESTS.key), _deletable()
    return {
        "challenges": [
            {
                "id": card.id,
                "name": card.name,
                "best": bests[card.name].best if card.name in bests else None,
                "can_delete": card.id in deletable,
            }
            for card in challenge_cards(services()).values()
        ]
    }


@blueprint.post("/api/zoob/challenges")
def save_challenge() -> Json:
    db, build = services().db, offered_build(json_body(), FULL_BOX)
    with db.write():
        card_id = own_challenges.save(db, current_device(), build)
        retire_scores(db, build.name)
    return {"id": card_id}


@blueprint.delete("/api/zoob/challenges/<card_id>")
def delete_challenge(card_id: str) -> Json:
    if card_id not in own_challenges.cards(services().db):
        raise Refusal("That challenge has been deleted.", 404)
    if card_id not in _deletable():
        raise Refusal("Only its maker, or the computer that runs zoomin, can delete a challenge.", 403)
    own_challenges.delete(services().db, card_id)
    return {}


def _picture(content: str, view: Box) -> Response:
    size = round(view.right - view.left), round(view.bottom - view.top)
    return Response(svg_document(content, view, *size), mimetype="image/svg+xml")


def _deletable() -> set[str]:
    return set(own_challenges.cards(services().db, None if is_owner() else current_device()))


@cache
def _board(side: str) -> str:
    return draw_board(side)


@cache
def _pdf(paper: str) -> bytes:
    from games.zoob.art.printing import print_zoob

    return print_zoob(paper).to_bytes()
