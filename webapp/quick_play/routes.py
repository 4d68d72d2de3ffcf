"""The routes of Play this page. Anybody may play a page and delete their own; only the owner may keep one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from flask import Blueprint, render_template, request

from boards.library import PAGE_DAYS, Page
from boards.review import Review
from webapp.errors import Refusal
from webapp.frames import decode_frame, posted_frame
from webapp.guards import current_device, is_owner, require_owner
from webapp.inputs import Json, clean_name
from webapp.library.intake import upload_manager
from webapp.packs import erasing
from webapp.referee.camera_session import CameraSession
from webapp.referee.camera_sessions import CameraSessions
from webapp.room_routes import current_room, limit_guests
from webapp.rooms.limits import KEPT_DAYS
from webapp.rooms.room import Room
from webapp.services import services

if TYPE_CHECKING:
    from webapp.quick_play.captures import CaptureId, Captures
    from webapp.quick_play.temporary_packs import Order, TemporaryPacks

MAX_PICTURE_BYTES = 60_000_000
_OWNER = "owner"

blueprint = Blueprint("quick_play", __name__)


class _Readings(dict[str, Json]):
    """The progress of the page that is being read for each device."""


@blueprint.get("/page")
def page() -> str:
    return render_template("quick_play/page.html", played=_own_pages(), days=PAGE_DAYS, round_days=KEPT_DAYS)


@blueprint.post("/api/page/frames")
def glance() -> Json:
    """Take a frame, and return advice or the countdown. `?sure` skips the check that it shows a page."""
    from boards.from_picture.viewfinder import Wait

    frame, is_page = decode_frame(posted_frame()), "sure" in request.args
    wait, count = _captures().add_frame(_capture_id(), frame, services().clock(), is_page=is_page)
    return {"wait": wait, "count": None if wait else count, "doubted": wait is Wait.NO_PAGE}


@blueprint.post("/api/page/view")
def from_view() -> Json:
    limit_guests()
    frame = _captures().take(_capture_id())
    with _ordering() as order:
        board = _temporary_packs().board_in_frame(frame, order)
    return _describe_board(*board)


@blueprint.post("/api/page/picture")
def from_picture() -> Json:
    limit_guests()
    request.max_content_length = MAX_PICTURE_BYTES
    if "phone" in request.form:
        require_owner()
    with upload_manager().receiving("from-picture") as received, _ordering() as order:
        board = _temporary_packs().board_in_file(received.files["picture"][0], order)
    received.release(True)
    return _describe_board(*board)


@blueprint.get("/api/page/progress")
def reading_progress() -> Json:
    """Return how far this device's page has been read. The first call loads the matcher, ready for a page."""
    _temporary_packs()
    return services().parts.get_or_create(_Readings).get(current_device(), {})


@blueprint.delete("/api/page/<pack_id>")
def delete(pack_id: str) -> Json:
    """Erase an unkept page and the rounds on it. Repeating the request does nothing."""
    shared = services()
    if _is_own_page(pack_id):
        erasing.erase(shared, pack_id)
    elif shared.library.is_page(pack_id):
        raise Refusal("Only whoever took this picture can delete it.", 403)
    elif pack_id in shared.library.stored_ids():
        raise Refusal("This page has been kept. Delete it in the Library.", 409)
    return {}


@blueprint.get("/api/rooms/<code>/page")
def in_room(code: str) -> Json:
    room, shared = current_room(code), services()
    room.setup.require_host(current_device())
    camera = shared.parts[CameraSessions].of(room)
    state = camera.state(room) if camera else {}
    return {
        "unkept": _is_own_page(room.setup.settings.get("pack")),
        "seen": bool(state.get("corners")),
        "turned": bool(camera and not state["remote"] and _has_turned(room, camera)),
    }


# These are imported late: the matcher takes a second to load, and the server starts without it.
def _temporary_packs() -> "TemporaryPacks":
    from webapp.quick_play.temporary_packs import TemporaryPacks

    return services().parts.get_or_create(TemporaryPacks)


def _captures() -> "Captures":
    from webapp.quick_play.captures import Captures

    return services().parts.get_or_create(Captures)


@contextmanager
def _ordering() -> Iterator["Order"]:
    """Yield this request's order, whose progress the device can ask for until the block ends."""
    from webapp.quick_play.temporary_packs import Order

    readings, device = services().parts.get_or_create(_Readings), current_device()

    def report(share: float, step: str) -> None:
        readings[device] = {"fraction": share, "message": step}

    try:
        yield Order(_taker(), "again" in request.args, report)
    finally:
        readings.pop(device, None)


def _capture_id() -> "CaptureId":
    from webapp.quick_play.captures import CaptureId

    place = current_device() if is_owner() else request.remote_addr or ""
    return CaptureId(place, clean_name(request.args.get("look", "0"), "look", 64), is_owner())


def _has_turned(room: Room, camera: CameraSession) -> bool:
    from webapp.quick_play.page_turns import PageTurnDetector

    return room.cache.get_or_create(PageTurnDetector).has_turned(camera)


def _taker() -> str:
    return _OWNER if is_owner() else current_device()


def _own_pages() -> list[Page]:
    """Return the unkept pages that this device may delete. The owner may delete guests' pages too."""
    return [page for page in services().library.pages() if is_owner() or page.taker == _taker()]


def _is_own_page(pack_id: object) -> bool:
    return any(page.id == pack_id for page in _own_pages())


def _describe_board(pack_id: str, known: bool) -> Json:
    """Describe the new board, and erase the unkept page that it replaces, which `?again` names."""
    if _is_own_page(replaced := request.args.get("again")):
        erasing.erase(services(), str(replaced))
    pack = services().library.get(pack_id)
    cards = len(pack.cards) + (len(Review.of(pack).unplaced) if pack.puzzle else 0)
    return {"pack": pack_id, "name": pack.name, "cards": cards, "known": known, "puzzle": bool(pack.puzzle)}
