"""The web side of Zoom-in!: its form, the verdict on a point, and when a place may be shown."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from boards.pack import Pack, Place
from common.errors import InputError
from games.zoom_in.rules import GAME
from rules import TICK, Action, Game, Sender, Session, Strength
from webapp.inputs import Json, read
from webapp.packs.in_play import pack_of
from webapp.packs.routes import pack_field
from webapp.resources import Resources
from webapp.rooms.forms import Choice, Field
from webapp.rooms.setup import Setup
from webapp.rooms.state import RoomState
from webapp.rooms.webgame import TOGETHER, Input, Start, WebGame

MAX_REACH = 2  # The largest `reach` that a page may claim, in tap tolerances.
MODES = (Choice("standard", "Take turns"), Choice("speed-race", "Speed Race"))
TEAM_NAMES = ("Suns", "Moons")
TEAMS = (Choice("auto", "Any team"), *(Choice(str(side), name) for side, name in enumerate(TEAM_NAMES)))
STANDARD = {"mode": "standard"}


def deck_of(pack: Pack) -> list[Json]:
    return [
        {"id": card.id, "colour": card.colour, "zone": card.zone, "yellow": card.yellow_kind}
        for card in pack.cards
    ]


def circle_around(place: Place) -> Json:
    """Return a place as the circle that the board viewer draws."""
    longest = max(math.dist(place.corners[0], place.corners[side]) for side in (1, 3))
    return {"x": place.x, "y": place.y, "radius": round(0.62 * longest, 1)}


def judge_point(pack: Pack, given: Input, among: Sequence[int]) -> Input:
    """Turn a `point` at `x`, `y`, which may be off by `reach`, into `found` or `miss`."""
    reach = read(given.data).number("reach", 0, default=0)
    if Sender.REFEREE not in given.by:
        reach = min(reach, MAX_REACH * pack.tap_tolerance)
    x, y = read(given.data).number("x"), read(given.data).number("y")
    known = {card.id for card in pack.cards}.intersection(among)
    card = pack.card_at(x, y, known, max(reach, pack.tap_tolerance))
    kind, data = ("found", {"card": card.id}) if card else ("miss", {})
    return replace(given, kind=kind, data=data, by=Sender.REFEREE)


class ZoomIn(WebGame):
    rules: Game[Any] = GAME
    art = "1F50E"
    blurb = "One big busy board, one tiny picture, fifteen seconds. Find it!"
    module = "zoom_in/view.js"
    stylesheet = "zoom_in/play.css"
    rules_template = "zoom_in/rules.html"
    order = 0
    nouns: Mapping[str, str] = {
        "found": "find",
        "miss": "wrong point",
        "give_up": "pass",
        "skip": "skip",
        "hint": "hint",
        TICK: "time-out",
    }
    holdable: Collection[str] = ("point", "hint")
    needs_board = True
    starts: Sequence[Start] = (Start("Practise solo", "23F1", seats=1, at_once=True), *TOGETHER)
    seat_fields: Sequence[Field] = (
        Field("team", "Team", "choice", "auto", choices=TEAMS, when={"teams": True}),
        Field(
            "seconds", "Own time", "number", None, 1, 60, help="Seconds, for a young or a very quick player"
        ),
    )

    def fields(self, resources: Resources) -> Sequence[Field]:
        return (
            Field("mode", "Game", "choice", "standard", choices=MODES),
            Field("teams", "Two teams", "switch", False),
            Field("timed", "Timer", "switch", True, when={"mode": "speed-race"}),
            Field("seconds", "Base time in seconds", "number", 15, 1, 60),
            pack_field(resources),
            Field("hints", "Hints and the cheat grid", "switch", True, house=True),
            Field("lock_out", "Lock-out after a wrong point", "switch", True, house=True),
            Field("fresh_clock", "A fresh clock for each card", "switch", False, when=STANDARD, house=True),
            Field("opening", "Race to see who starts", "switch", True, when=STANDARD, house=True),
            Field(
                "target",
                "Points to win",
                "number",
                None,
                1,
                200,
                house=True,
                help="15, or 10 in a Speed Race",
            ),
        )

    def options(self, room: RoomState) -> Json:
        chosen, seats = room.setup.settings, room.setup.seats
        left_out = room.setup.private.get("leave_out", ())  # In practice, the cards that the player has seen.
        options = {key: chosen[key] for key in ("mode", "hints", "lock_out", "fresh_clock")} | {
            "deck": [card for card in deck_of(pack_of(room)) if card["id"] not in left_out],
            "teams": chosen["teams"] and _teams([seat.settings["team"] for seat in seats]),
            "timed": chosen["timed"] or chosen["mode"] == "standard",
            "base_seconds": [seat.settings["seconds"] or chosen["seconds"] for seat in seats],
            "starter": None if chosen["opening"] else 0,
        }
        return options | ({"target": chosen["target"]} if chosen["target"] else {})

    def translate(self, room: RoomState, session: Session[Any], given: Input) -> Input:
        by_camera = Sender.REFEREE in given.by
        if given.kind == "point":
            given = judge_point(pack_of(room), given, session.view(given.seat)["table"]["answerable"])
        if by_camera and given.kind in ("found", "miss") and room.setup.settings.get("teams"):
            return replace(given, data=given.data | {"by_team": True})
        return given

    def follow_up(self, room: RoomState, session: Session[Any], given: Input) -> Sequence[Input]:
        """Drop the cards that the board lacks, as it may in a game that an earlier release stored."""
        if given.kind not in ("resume", "turn") or session.game is not GAME:
            return ()
        try:
            kept = {card.id for card in pack_of(room).cards}
        except InputError:
            return ()
        return [Input("drop", data={"card": card.id}) for card in session.state.unwon if card.id not in kept]

    def bots(self, room: RoomState, session: Session[Any]) -> Mapping[int, Strength]:
        """Return the bots that may act.

        None may while a person can turn the card, so a team starts when its people do.
        """
        bots = room.setup.bots
        return bots if bots and all(seat in bots for seat in session.state.turners) else {}

    def eligible_seats(self, session: Session[Any], kind: str, at: int) -> Collection[int]:
        """Return the seats in the race. A locked-out seat may ask for a hint, but may not point."""
        race, now = session.state.race, session.view(None, at)["now"]
        return [seat for seat in race.seats if kind == "hint" or (race.locked_until(seat) or 0) <= now]

    def possessive_name(self, setup: Setup, session: Session[Any], action: Action, seat: int) -> str:
        """Credit the whole team with a pass, and with a camera's verdict: it cannot tell team-mates apart."""
        if action.data.get("by_team") or (action.kind == "give_up" and setup.settings.get("teams")):
            return f"Team {TEAM_NAMES[session.state.options.seating.side_of[seat]]}\u2019"
        return super().possessive_name(setup, session, action, seat)

    def annotate(self, room: RoomState, event: Json, cause: Input | None) -> Json:
        pointed = cause.data if cause and cause.kind == "point" else {}
        if event["type"] in ("found", "missed") and cause and Sender.REFEREE in cause.by:
            event = event | {"by_camera": True}
        if event["type"] == "missed" and pointed:
            return event | {"point": {"x": pointed["x"], "y": pointed["y"]}}
        if event["type"] == "found" and (places := places_of(room, event["card"])):
            x, y = pointed.get("x", places[0].x), pointed.get("y", places[0].y)
            return event | {"place": circle_around(min(places, key=lambda place: place.distance_to(x, y)))}
        # Alone, a card that has left play is shown at once. One in the series can still be won.
        if event["type"] == "not_found" and len(room.setup.seats) == 1 and event.get("to") != "series":
            return event | {"places": circles_of(room, event["card"])}
        return event

    def public_extras(self, room: RoomState) -> Json:
        """Reveal the unfound cards' places once the game is over.

        Until then, such a card may come round again.
        """
        pack_of(room)  # Raises if the board has been deleted, which tells the players.
        if room.session is None or room.phase != "over":
            return {}
        table = room.session.view(None)["table"]
        held = (card for side in table["sides"] for card in side["cards"])
        won = {card["id"] for card in held if card["points"] > 0}  # A -1 card is kept for being missed.
        left = (*table["missed"], *filter(None, [table["card"]]))
        unfound = {card["id"]: card for card in left if card["id"] not in won}
        return {"missed": [card | {"places": circles_of(room, card_id)} for card_id, card in unfound.items()]}

    def contenders(self, session: Session[Any]) -> Collection[int]:
        return tuple(session.view(None)["table"]["searchers"])


def places_of(room: RoomState, card_id: int) -> Sequence[Place]:
    """Return every place of a card, or none if the card or its board is gone."""
    try:
        return pack_of(room).card(card_id).places
    except (KeyError, InputError):
        return ()


def circles_of(room: RoomState, card_id: int) -> list[Json]:
    return [circle_around(place) for place in places_of(room, card_id)]


def _teams(wishes: Sequence[str]) -> list[int]:
    """Return each seat's team. A seat with no preference joins the smaller one."""
    teams = list(wishes)
    for seat, wish in enumerate(wishes):
        if wish == "auto":
            teams[seat] = min("01", key=teams.count)
    if len(set(teams)) < 2:
        raise InputError("each team needs at least one player")
    return [int(team) for team in teams]
