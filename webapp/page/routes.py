"""The routes of Play this page. Anybody may play a page; only the owner may keep one."""

from typing import TYPE_CHECKING

from flask import Blueprint, render_template, request

from webapp.frames import decode_frame, posted_frame
from webapp.guards import current_device, is_owner, require_owner
from webapp.inputs import Json, clean_name
from webapp.library.intake import intake
from webapp.packs.passing import DAYS, is_passing, passing_entries
from webapp.referee.station import Station
from webapp.referee.stations import Stations
from webapp.room_routes import current_room, limit_guests
from webapp.rooms.room import Room
from webapp.services import services

if TYPE_CHECKING:
    from webapp.page.pages import Pages

MAX_PICTURE_BYTES = 60_000_000
_SHOWN = 12

blueprint = Blueprint("page", __name__)


@blueprint.get("/page")
def page() -> str:
    played = passing_entries(services().library)[:_SHOWN] if is_owner() else []
    return render_template("page/page.html", played=played, days=DAYS)


@blueprint.post("/api/page/frames")
def glance() -> Json:
    return {"wait": _pages().glance(_look(), decode_frame(posted_frame()))}


@blueprint.post("/api/page/view")
def from_view() -> Json:
    limit_guests()
    return _described(*_pages().board_in_view(_look()))


@blueprint.post("/api/page/picture")
def from_picture() -> Json:
    limit_guests()
    request.max_content_length = MAX_PICTURE_BYTES
    if "phone" in request.form:
        require_owner()
    with intake().receiving("from-picture") as delivery:
        board = _pages().board_in_file(delivery.files["picture"][0])
    delivery.release(True)
    return _described(*board)


@blueprint.get("/api/rooms/<code>/page")
def in_room(code: str) -> Json:
    room, shared = current_room(code), services()
    room.setup.require_host(current_device())
    station = shared.parts[Stations].of(room)
    camera = station.state(room) if station else {}
    return {
        "passing": is_passing(shared.library, room.setup.settings.get("pack")),
        "seen": bool(camera.get("corners")),
        "turned": bool(station and not camera["remote"] and _has_turned(room, station)),
    }


def _pages() -> "Pages":
    # Imported late: the matcher takes a second to load, and the server starts without it.
    from webapp.page.pages import Pages

    return services().parts.made(Pages)


def _has_turned(room: Room, station: Station) -> bool:
    from webapp.page.turning import Turning

    return room.held.made(Turning).has_turned(station)


def _look() -> str:
    return f"{current_device()}:{clean_name(request.args.get('look', '0'), 'look', 64)}"


def _described(pack_id: str, known: bool) -> Json:
    pack = services().library.get(pack_id)
    return {"pack": pack_id, "name": pack.name, "cards": len(pack.cards), "known": known}
