"""The route that tells a page which profiles its seats are bound to."""

from flask import Blueprint

from webapp.guards import current_device
from webapp.inputs import Json
from webapp.players import profiles
from webapp.room_routes import current_room
from webapp.services import services

blueprint = Blueprint("players", __name__)


@blueprint.get("/api/rooms/<code>/players")
def of_seats(code: str) -> Json:
    """Return `{seat: {name, current}}` for those of the device's own seats that have a profile."""
    room, device = current_room(code), current_device()
    current = profiles.of_device(services().db, device)[:1]
    with room.lock:
        seats = room.setup.seats_of(device) if room.session else []
        players = {seat: profiles.of_seat(room, seat) for seat in seats}
    return {
        str(seat): {"name": each.name, "current": each in current} for seat, each in players.items() if each
    }
