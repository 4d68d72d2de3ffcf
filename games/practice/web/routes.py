"""The Train and Progress pages, and the routes that start a round and report on it."""

from flask import Blueprint, render_template, url_for

from games.practice.web import daily, fresh, hints, learning, progress, recorder
from games.practice.web.attempts import ROUND
from games.practice.web.game import Practice
from games.practice.web.modes import BESTS, FIRST_OFFERS, LITTLE, OFFERS, is_solo_round, mode_of
from games.practice.web.profile_routes import usable_profile
from games.zoom_in.web.game import ZoomIn, places_of
from webapp.errors import Refusal
from webapp.guards import current_device
from webapp.inputs import Json, json_body, read
from webapp.jobs import Job
from webapp.packs.in_play import pack_of
from webapp.packs.routes import ensure_first_board, pack_field
from webapp.players import moments, profiles
from webapp.room_routes import current_room, limit_guests, request_key
from webapp.services import services

blueprint = Blueprint("practice", __name__)


@blueprint.get("/train")
def train() -> str:
    return render_template(
        "practice/train.html",
        first_offers=[OFFERS[mode] for mode in FIRST_OFFERS],
        other_offers=[offer for offer in OFFERS.values() if offer.mode not in FIRST_OFFERS],
        boards=pack_field(services()).choices,
        drills=services().drills,
    )


@blueprint.get("/progress")
def progress_page() -> str:
    return render_template("practice/progress.html")


@blueprint.post("/api/practice")
def start() -> Json:
    """Start a round for `profile` or the device's current one.

    Without a `pack`, zoomin chooses the board. If the board is still being made, return that job.
    """
    shared, body, device = services(), json_body(), current_device()
    mode = read(body).choice("mode", OFFERS)
    board = daily.todays_board(shared) if mode == "daily" else body.get("pack")
    is_fresh = board is None and mode in fresh.FEWEST_CARDS
    brings_its_own = mode == "daily" or (mode == LITTLE and is_fresh) or shared.library.is_unlisted(board)
    if not brings_its_own:
        board = ensure_first_board(shared) or board
    if isinstance(board, Job):
        return {"job": board.id}
    limit_guests()
    chosen = read(body).optional_integer("profile")
    profile = profiles.current_or_first(shared.db, device) if chosen is None else usable_profile(chosen)
    profiles.choose(shared.db, device, profile.id)
    if is_fresh and isinstance(board := fresh.board_for(shared, profile.id, mode), Job):
        return {"job": board.id}
    room = shared.rooms.create(
        ZoomIn.rules.name if mode == ROUND else Practice.rules.name,
        device,
        seats=[profile.name],
        settings=({} if mode == ROUND else {"mode": mode}) | ({} if board is None else {"pack": board}),
        private={"profile": profile.id} | ({"fresh": board} if is_fresh else {}),
        start=True,
        key=request_key(body),
    )
    return {"code": room.code, "url": url_for("rooms.page", code=room.code)}


@blueprint.get("/api/practice/<code>/report")
def report(code: str) -> Json:
    room = current_room(code)
    if room.session is None or room.setup.seats_of(current_device()) != [0]:
        raise Refusal("Only the player may see how a round went.", 403)
    db, profile, settings = services().db, profiles.of_seat(room, 0), room.setup.settings
    report = progress.of_game(services(), profile.id if profile else 0, moments.game_id(room, room.session))
    if profile and settings.get("mode") == "learn":
        report["learning"] = learning.status(db, profile.id, settings["pack"], pack_of(room))
    section = BESTS.get(mode_of(room))
    unfinished = room.setup.stopped and section is not None and section.lower_is_better
    return report | {"player": profile and profile.name, "unfinished": unfinished}


@blueprint.post("/api/practice/<code>/closer")
def closer_hint(code: str) -> Json:
    """Return the next hint circle in solo Zoom-in!, for a card whose zone has been shown."""
    room, card = current_room(code), read(json_body()).integer("card")
    with room.lock:
        if not is_solo_round(room) or not room.setup.seats_of(current_device()):
            raise Refusal("Closer hints are for somebody who practises alone.", 403)
        session, places = room.session, places_of(room, card)
        if (
            session is None
            or session.paused
            or not places
            or all(card != each.id for each in session.state.hinted)
        ):
            raise Refusal("That card's zone has not been shown.", 409)
        shown = room.cache.get_or_create(recorder.CirclesShown)
        shown[card] = min(shown.get(card, 0) + 1, hints.LAST_STEP - 1)
        return hints.circle(pack_of(room), places[0], 1 + shown[card], session.seed)
