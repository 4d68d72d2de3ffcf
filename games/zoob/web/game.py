"""The web side of the board game: its form, and the verdict on a build."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from common.errors import InputError
from games.zoob.rules import GAME
from games.zoob.rules.building import builder_at
from games.zoob.rules.builds import MAX_NAME, Build, read_build
from games.zoob.rules.pieces import Pile
from games.zoob.web import judge
from rules import Sender, Session
from webapp.inputs import Json, clean_name
from webapp.resources import Resources
from webapp.rooms.forms import Field
from webapp.rooms.state import RoomState
from webapp.rooms.webgame import TOGETHER, Input, Start, WebGame


def offered_build(data: Json, held: Pile) -> Build:
    build = read_build(data.get("build"), held)
    return replace(build, name=build.name and clean_name(build.name, limit=MAX_NAME))


class Zoob(WebGame):
    rules = GAME
    art = "1F3B2"
    blurb = "Roll, collect the pieces on your secret card, and be first to build it."
    module = "zoob/game.js"
    stylesheet = "zoob/game.css"
    rules_template = "zoob/rules.html"
    order = 20
    secret = "secret card"
    nouns: Mapping[str, str] = {"confirm": "verdict", "roll": "turn"}
    starts: Sequence[Start] = (
        *TOGETHER,
        Start("At a real table", "1F9F1", 0, settings={"real_pieces": True}),
    )

    def fields(self, resources: Resources) -> Sequence[Field]:
        explained = "You build on the table. zoomin deals the cards, rolls and keeps the board."
        return (Field("real_pieces", "Real pieces", "switch", False, help=explained),)

    def options(self, room: RoomState) -> Json:
        if room.setup.settings["real_pieces"] and room.setup.bots:
            raise InputError("a bot cannot build with real pieces: remove it, or build on the screen")
        return super().options(room)

    def translate(self, room: RoomState, session: Session[Any], given: Input) -> Input:
        if given.kind == "done" and given.data.get("name"):
            return replace(given, data=given.data | {"name": clean_name(given.data["name"], limit=MAX_NAME)})
        if given.kind != "offer":
            return given
        _, player = builder_at(session.state, given.seat, real_pieces=False)
        build, creation = offered_build(given.data, player.hand), player.card.creation
        if creation and not judge.is_same(build, creation):
            found = judge.differences(build, creation).to_json()
            return replace(given, kind="misbuilt", data=found, by=Sender.REFEREE)
        if build.pile != player.card.pieces or not judge.is_connected(build):
            raise InputError("a Wild creation uses every piece on its card, all joined into one")
        return replace(given, kind="built", data={"build": build.to_json()}, by=Sender.REFEREE)
