"""The web side of Everyone finds: its form, the verdict on a point, and when the place may be shown."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from common.errors import InputError
from games.everyone.rules import GAME
from games.everyone.rules.state import BASE_SECONDS, CARDS, LONGEST_SECONDS, MOST_CARDS
from games.zoom_in.web.game import circles_of, deck_of, judge_point
from rules import Session, Strength
from webapp.inputs import Json
from webapp.packs.in_play import pack_of
from webapp.packs.routes import pack_field
from webapp.players import history, profiles
from webapp.resources import Resources
from webapp.rooms.forms import Choice, Field
from webapp.rooms.state import RoomState
from webapp.rooms.webgame import Input, Start, WebGame

LEVELS = (Choice("easy", "Easy"), Choice("medium", "Easy and harder"), Choice("all", "All"))
COLOURS = {"easy": ("green",), "medium": ("green", "blue"), "all": ("green", "blue", "purple")}


class EveryoneFinds(WebGame):
    rules = GAME
    art = "1F64B"
    blurb = "One card for up to 30 devices. Nobody is cut off, and every find scores."
    module = "everyone/view.js"
    stylesheet = "everyone/play.css"
    rules_template = "everyone/rules.html"
    order = 90
    needs_board = keeps_scores = own_screens = True
    starts: Sequence[Start] = (Start("A device each", "1F4F1", seats=0),)
    personal_events: Collection[str] = ("found", "missed")
    seat_fields: Sequence[Field] = (
        Field(
            "seconds", "Own time", "number", None, 1, LONGEST_SECONDS, help="Seconds, for who needs longer"
        ),
    )

    def fields(self, resources: Resources) -> Sequence[Field]:
        return (
            Field("cards", "Cards in a round", "number", CARDS, 1, MOST_CARDS),
            Field("seconds", "Seconds for each card", "number", BASE_SECONDS, 1, LONGEST_SECONDS),
            Field("level", "Which cards", "choice", "medium", choices=LEVELS),
            pack_field(resources),
        )

    def options(self, room: RoomState) -> Json:
        chosen = room.setup.settings
        deck = [card for card in deck_of(pack_of(room)) if card["colour"] in COLOURS[chosen["level"]]]
        if not deck:
            raise InputError("this board has none of those cards: choose other cards, or another board")
        present = [each for seat in range(len(room.setup.seats)) if (each := profiles.credited(room, seat))]
        seen = history.times_seen(room.resources, present, chosen["pack"])
        return {
            "deck": deck,
            "seen": [seen.get(card["id"], 0) for card in deck],
            "cards": chosen["cards"],
            "base_seconds": [seat.settings["seconds"] or chosen["seconds"] for seat in room.setup.seats],
        }

    def translate(self, room: RoomState, session: Session[Any], given: Input) -> Input:
        if given.kind == "turn":
            free = [index for index, seat in enumerate(room.setup.seats) if seat.is_free]
            return replace(given, data={"absent": free})
        if given.kind == "point":
            return replace(judge_point(pack_of(room), given, [session.state.card.id]), data={})
        return given

    def bots(self, room: RoomState, session: Session[Any]) -> Mapping[int, Strength]:
        """Return the bots that may act. The host turns the cards."""
        return room.setup.bots if session.state.phase == "search" else {}

    def public_extras(self, room: RoomState) -> Json:
        """Give the card's places once every search for it has ended."""
        pack_of(room)  # Raises if the board has been deleted, which tells the players.
        assert room.session is not None
        state = room.session.state
        is_shown = state.phase == "reveal" or (state.phase == "search" and room.phase == "over")
        return {"places": circles_of(room, state.card.id) if is_shown else []}

    def contenders(self, session: Session[Any]) -> Collection[int]:
        return tuple(session.state.race.seats)
