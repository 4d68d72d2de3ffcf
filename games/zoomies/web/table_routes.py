"""Routes for a ZOOMIES! room's camera and microphones."""

from flask import Blueprint

from games.zoomies.rules.state import State
from games.zoomies.voice.microphones import Microphones
from games.zoomies.voice.sound import RATE
from games.zoomies.voice.spotter import spoken_name, spotter
from games.zoomies.web.dealer import CAMERA_DELAY_MS, Dealer
from games.zoomies.web.memory import memory
from games.zoomies.web.pets import pet_at
from games.zoomies.web.posted_sound import posted_sound
from rules import Sender
from webapp.errors import Refusal
from webapp.frames import decode_frame, posted_frame
from webapp.guards import current_device
from webapp.inputs import Json
from webapp.room_routes import current_room
from webapp.rooms.limits import MAX_LAG_MS
from webapp.rooms.room import Room
from webapp.rooms.webgame import Input

CAMERA = "zoomies camera"

blueprint = Blueprint("zoomies_table", __name__, url_prefix="/api/rooms/<code>/zoomies")


@blueprint.post("/frame")
def frame(code: str) -> Json:
    """Read the cards in a frame from the host's camera, and turn a new one."""
    from games.zoomies.art.reader import read_cards  # The app starts without the art.

    room = _zoomies_room(code)
    room.setup.require_host(current_device())
    if room.setup.settings["cards"] != "real":
        raise Refusal("This game is not played with real cards.", 409)
    room.expect_delay(CAMERA, CAMERA_DELAY_MS)
    dealer = memory().dealers.setdefault(room, Dealer())
    turned_at = dealer.turned_at(room.now())
    picture = decode_frame(posted_frame(), "the camera's picture")
    seen = read_cards(picture)
    height, width = picture.shape[:2]
    reply: Json = {
        "cards": [
            {"id": card.id, "corners": (card.corners / (width, height)).round(4).tolist()} for card in seen
        ]
    }
    if (state := _state_in_play(room)) is None:
        return reply | {"status": "Lay a card under the camera to try it.", "choices": [], "unsure": False}
    advice = dealer.advise(state, [card.id for card in seen])
    if advice.turned:
        room.submit(Input("show", data={"card": advice.turned}, by=Sender.HOST, at=turned_at, source=CAMERA))
    return reply | {"status": advice.status, "choices": advice.choices, "unsure": advice.unsure}


@blueprint.delete("/frame")
def camera_off(code: str) -> Json:
    room = _zoomies_room(code)
    room.setup.require_host(current_device())
    room.expect_delay(CAMERA, 0)
    return {}


@blueprint.post("/sound")
def sound(code: str) -> Json:
    """Listen to the next stretch of this device's microphone, and submit any call. See `posted_sound`."""
    room, device = _zoomies_room(code), current_device()
    if len(room.setup.seats_of(device)) != 1:
        raise Refusal("A microphone cannot tell players apart: only a device with one player listens.", 403)
    samples, at = posted_sound()
    # As with a button, a device's clock is believed only as far back as its connection could lag.
    latest = room.now() - len(samples) * 1000 // RATE
    at = min(max(at, latest - MAX_LAG_MS), latest)
    listener, microphones = spotter(), memory().microphones.setdefault(room, Microphones())
    for shout in microphones.hear(device, samples, at):
        if (state := _state_in_play(room)) is None or state.turn is None:
            break
        name = spoken_name(pet_at(room))
        for call in shout.calls(listener.for_card(name, state.turn.right)):
            heard = {"word": call.word.value, "ago": max(room.now() - call.at, 0)}
            for seat in room.setup.seats_of(call.device):
                room.submit(Input("heard", seat, heard, by=Sender.REFEREE))
    return {}


def _zoomies_room(code: str) -> Room:
    room = current_room(code)
    if room.game.name != "zoomies":
        raise Refusal("That room does not play ZOOMIES!.", 409)
    return room


def _state_in_play(room: Room) -> State | None:
    session = room.session
    return session.state if session and room.phase == "playing" and not session.paused else None
