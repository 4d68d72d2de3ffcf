"""The `WebGame` of practice: it builds the rules' options from the player's history, and reveals places."""

import math
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from boards.grid import Grid
from boards.pack import Card
from common.errors import InputError
from games.practice.rules import GAME
from games.practice.rules.options import MAX_COPIES, MODES
from games.practice.rules.state import Attempt
from games.practice.web import attempts, daily, fresh, hints, learning, zones
from games.practice.web.modes import OFFERS
from games.zoom_in.web.game import ZoomIn, circle_around, circles_of, places_of
from rules import SECOND, Sender, Session
from webapp.inputs import Json, read
from webapp.packs.in_play import pack_of
from webapp.packs.routes import pack_field
from webapp.resources import Resources
from webapp.rooms.forms import Choice, Field
from webapp.rooms.state import RoomState
from webapp.rooms.webgame import Input, Start
from webapp.storage import Database

HINT_MS = 15 * SECOND  # in Little finders, the same for every child
ONE_COPY_WILL_DO = ("daily", "zones")


class Practice(ZoomIn):
    rules = GAME
    art = "1F3AF"
    module = "practice/view.js"
    stylesheet = "practice/play.css"
    rules_template = ""
    starts: Sequence[Start] = ()
    seat_fields: Sequence[Field] = ()

    def fields(self, resources: Resources) -> Sequence[Field]:
        modes = [Choice(mode, offer.title) for mode, offer in OFFERS.items() if mode in MODES]
        return Field("mode", "Mode", "choice", "sprint", choices=modes), pack_field(resources)

    def options(self, room: RoomState) -> Json:
        if "profile" not in room.setup.private:
            raise InputError("nobody has this round's seat: begin another from the training page")
        settings, profile, cards = room.setup.settings, room.setup.private["profile"], _cards(room)
        if not cards:
            raise InputError("this board has no cards to practise with")
        db, pack = room.resources.db, pack_of(room)
        options = options_for(db, settings["mode"], profile, settings["pack"], pack.grid, cards)
        for entry, card in zip(options["deck"], cards, strict=True):
            if settings["mode"] not in ONE_COPY_WILL_DO and 1 < len(card.places) <= MAX_COPIES:
                entry["zones"] = [pack.zone_of(place.x, place.y) for place in card.places]
        return options | {"reshuffles": False}

    def translate(self, room: RoomState, session: Session[Any], given: Input) -> Input:
        """Judge a point. In the zone drill it is also right anywhere in a zone that holds the picture."""
        usual = super().translate(room, session, given)
        if given.kind == "point" and usual.kind == "found":
            return replace(usual, data={**usual.data, "copy": _copy_at(room, session.state.search, given)})
        drilling = room.setup.settings["mode"] == "zones" and session.state.search
        if given.kind != "point" or not drilling:
            return usual
        pack, card = pack_of(room), session.state.search.card.id
        x, y = read(given.data).number("x"), read(given.data).number("y")
        holding = {pack.zone_of(place.x, place.y) for place in places_of(room, card)}
        if -1 <= x <= pack.width and -1 <= y <= pack.height and pack.zone_of(x, y) in holding:
            return replace(given, kind="found", data={"card": card}, by=Sender.REFEREE)
        return usual

    def answers_are_pictures(self, room: RoomState) -> bool:
        return bool(room.setup.settings["mode"] != "zones")

    def public_extras(self, room: RoomState) -> Json:
        assert room.session is not None
        pack, state = pack_of(room), room.session.state
        offer = OFFERS[state.mode.name]
        extra: Json = {"title": offer.title, "art": offer.art, "blurb": offer.blurb}
        if state.phase == "ready" and state.mode.name in fresh.FEWEST_CARDS:
            extra["blurb"] += _warning_of_repeats(room, [card.known for card in state.deck])
        if room.phase == "over":
            ended = (*state.done, *filter(None, [state.search]))
            latest = {attempt.card.id: attempt for attempt in ended}
            extra["missed"] = [
                {"id": card.id, "colour": card.colour, "zone": card.zone, "places": circles_of(room, card.id)}
                for card in (attempt.card for attempt in latest.values() if not attempt.found)
            ]
        elif state.phase == "review":
            last = state.done[-1]
            circles = circles_of(room, last.card.id)
            seen = () if last.found else last.counted
            extra["places"] = [circle for copy, circle in enumerate(circles) if copy not in seen]
            extra["counted"] = [circle for copy, circle in enumerate(circles) if copy in seen]
        elif (search := state.search) and (places := places_of(room, search.card.id)):
            extra["counted"] = [circle_around(places[copy]) for copy in search.counted]
            if search.hint_step > 1:
                extra["circle"] = hints.circle(
                    pack, places[search.next_copy], search.hint_step, room.session.seed
                )
        return extra


def options_for(db: Database, mode: str, profile: int, board: str, grid: Grid, cards: Sequence[Card]) -> Json:
    """Return the rules' options for this player and these cards, with their ratings and handicaps."""
    rated, known = attempts.card_ratings(db, board), attempts.known_cards(db, profile, board)
    handicaps = zones.handicaps(db, profile, board, grid)
    deck = [
        {"id": card.id, "colour": card.colour, "zone": card.zone}
        | {"rating": rated.get(card.id), "known": card.id in known, "handicap": handicaps.get(card.zone)}
        for card in cards
    ]
    ratings = {skill: asdict(rating) for skill, rating in attempts.ratings_of(db, profile).items()}
    return {"mode": mode, "deck": deck, "ratings": ratings, "hint_ms": HINT_MS}


def _copy_at(room: RoomState, search: Attempt, point: Input) -> int:
    """Return which copy a right point is on. Where outlines overlap, the nearest middle decides."""
    x, y = read(point.data).number("x"), read(point.data).number("y")
    places = places_of(room, search.card.id)[: search.card.copies]
    gaps = [(place.distance_to(x, y), math.hypot(place.x - x, place.y - y)) for place in places]
    return gaps.index(min(gaps))


def _warning_of_repeats(room: RoomState, known: Sequence[bool]) -> str:
    if not any(known):
        return ""
    waiting = " A fresh board is being made." if "fresh" in room.setup.private else ""
    return f" You have seen {sum(known)} of these {len(known)} cards before.{waiting}"


def _cards(room: RoomState) -> Sequence[Card]:
    shared, settings, pack = room.resources, room.setup.settings, pack_of(room)
    if settings["mode"] == "learn":
        return learning.lesson(shared.db, room.setup.private["profile"], settings["pack"], pack)
    if settings["mode"] != "daily":
        return [card for card in pack.cards if card.id not in room.setup.private.get("leave_out", ())]
    if day := daily.day_of(shared, settings["pack"]):
        return daily.cards_of(pack, day)
    raise InputError("that is not one of this week's daily boards")
