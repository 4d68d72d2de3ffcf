"""The plugin for puzzles: it opens their rooms, and passes corrections on to the rounds under way."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from flask import Blueprint, url_for

from boards.pack import Pack
from common.errors import InputError
from games.puzzle.rules import GAME
from games.puzzle.web.game import REVISE, PuzzleGame, settled
from webapp.errors import Refusal
from webapp.guards import current_device, is_owner
from webapp.inputs import Json, json_body, read
from webapp.library.editor import PackEditor
from webapp.packs.in_play import copy_board, pack_of
from webapp.plugins import Plugin, folder_blueprint
from webapp.room_routes import limit_guests, request_key
from webapp.services import Services, services

blueprint = Blueprint("puzzle", __name__)


@blueprint.post("/api/puzzles")
def create() -> Json:
    """Open a room for the puzzle `pack`. `seats` and `start` are as for any room."""
    body, shared = json_body(), services()
    pack_id, names = read(body).text("pack"), body.get("seats", [None])
    if not isinstance(names, list):
        raise InputError("seats must be a list of names")
    if shared.library.get(pack_id).puzzle is None:
        raise InputError("this board has no key, so it is not a puzzle")
    limit_guests()
    room = shared.rooms.create(
        GAME.name,
        current_device(),
        seats=names,
        settings={"pack": pack_id},
        start=body.get("start") is True,
        key=request_key(body),
        by_owner=is_owner(),
    )
    return {"code": room.code, "url": url_for("rooms.page", code=room.code)}


def revise_rounds(shared: Services, pack_id: str, pack: Pack) -> None:
    """Give the corrected puzzle to its unfinished rounds, so that a target joins them once it is placed."""
    if pack.puzzle is None or not settled(pack):
        return
    query = """SELECT code FROM rooms WHERE playing AND json_valid(setup)
        AND json_extract(setup, '$.game') = ? AND json_extract(setup, '$.settings.pack') = ?"""
    for (code,) in shared.db.read(query, (GAME.name, pack_id)):
        with suppress(Refusal, InputError):  # A round that cannot go on must not fail the correction.
            # A board that has been cut afresh is another picture than the players have before them.
            if (room := shared.rooms.find(code)) and pack_of(room).board == pack.board:
                room.run_once(None, partial(copy_board, room))
                room.submit(REVISE)  # A paused game refuses it, and catches up when it resumes.


PLUGIN = Plugin(
    blueprints=[folder_blueprint(Path(__file__).parents[1]), blueprint],
    games=[PuzzleGame()],
    start=lambda shared: shared.parts[PackEditor].listen(partial(revise_rounds, shared)),
)
