"""The web side of ZOOMIES!: its form, and what the rules' view leaves out."""

from collections.abc import Mapping, Sequence

from common.errors import InputError
from games.zoomies.rules import GAME
from games.zoomies.voice.spotter import can_listen
from games.zoomies.web.pets import pet_at
from rules import SECOND, TICK
from webapp.inputs import Json
from webapp.resources import Resources
from webapp.rooms.forms import Choice, Field
from webapp.rooms.state import RoomState
from webapp.rooms.webgame import TOGETHER, Start, WebGame

CARDS = (Choice("screen", "On screen"), Choice("real", "Printed, under the webcam"))
VARIANTS = {
    "quick": ("Quick Zoom", "The first to 5 points wins"),
    "no_mercy": ("No Mercy", "A false call costs 2 cards"),
    "duel": ("Duel", "For 2: no calls until the card has landed"),
    "crowd": ("Crowd", "For 5 or 6: the Flipper referees"),
}


class Zoomies(WebGame):
    rules = GAME
    art = "1F436"
    blurb = "Same pet? Same loot? Both? Shout it first."
    module = "zoomies/view.js"
    stylesheet = "zoomies/play.css"
    rules_template = "zoomies/rules.html"
    order = 10
    starts: Sequence[Start] = (
        *TOGETHER,
        Start("With real cards", "1F4F7", seats=2, settings={"cards": "real"}),
    )
    seat_fields: Sequence[Field] = (Field("owner", "Owns the pet", "switch", False, exclusive=True),)
    nouns: Mapping[str, str] = {
        "call": "call",
        "heard": "call",
        "overrule": "correction",
        "flip": "flip",
        "show": "turned card",
        "finish": "end of the deck",
        TICK: "time-out",
    }

    def fields(self, resources: Resources) -> Sequence[Field]:
        pace_help = "Seconds for each card. Leave it empty to take turns as the Flipper"
        return (
            Field("cards", "Cards", "choice", "screen", choices=CARDS),
            Field("pace", "Flip by itself", "number", None, 1, 20, help=pace_help, when={"cards": "screen"}),
            *(Field(key, label, "switch", False, help=about) for key, (label, about) in VARIANTS.items()),
        )

    def options(self, room: RoomState) -> Json:
        chosen = room.setup.settings
        owners = [index for index, seat in enumerate(room.setup.seats) if seat.settings["owner"]]
        if len(owners) > 1:
            raise InputError("only one player can be the pet's owner")
        real = chosen["cards"] == "real"
        return {key: chosen[key] for key in VARIANTS} | {
            "owner": owners[0] if owners else None,
            "real_cards": real,
            "pace_ms": chosen["pace"] * SECOND if chosen["pace"] and not real else None,
        }

    def public_extras(self, room: RoomState) -> Json:
        return {"pet": pet_at(room).name, "can_listen": can_listen()}
