"""The web side of a puzzle: the verdict on a point, and when a place may be shown."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from boards.pack import Pack
from boards.review import Review
from common.errors import InputError
from games.puzzle.rules import GAME
from games.puzzle.web.hints import hint_box
from games.zoom_in.web.game import circle_around, circles_of, judge_point, places_of
from rules import IllegalAction, Sender, Session, Strength
from webapp.inputs import Json, read
from webapp.packs.in_play import copy_of, pack_of
from webapp.resources import Resources
from webapp.rooms.forms import Field
from webapp.rooms.state import RoomState
from webapp.rooms.webgame import Input, Start, WebGame

REVISE = Input("revise", by=Sender.HOST)


class NoAnswer(IllegalAction):
    """A point that is neither a find nor a miss, so it costs nothing."""

    code = "no-answer"


class Nobodys(IllegalAction):
    """A wrong point on a screen that several players share. Nobody is asked to own up to it."""

    code = "nobodys"


def settled(pack: Pack) -> list[int]:
    """Return the targets that can be played. A guessed place could make a right point a miss."""
    doubts = Review.of(pack).doubts
    return sorted(card.id for card in pack.cards if not doubts.get(card.id))


class PuzzleGame(WebGame):
    rules = GAME
    art = "1F9E9"
    module = "puzzle/view.js"
    stylesheet = "puzzle/play.css"
    starts: Sequence[Start] = ()
    nouns: Mapping[str, str] = {
        "found": "find",
        "miss": "wrong point",
        "hint": "hint",
        "reveal": "shown answer",
    }
    holdable: Collection[str] = ("point",)

    def fields(self, resources: Resources) -> Sequence[Field]:
        return (Field("pack", "Puzzle", "hidden", high=200),)

    def options(self, room: RoomState) -> Json:
        pack = pack_of(room)
        if pack.puzzle is None:
            raise InputError("this board has no key, so it is not a puzzle")
        return {"targets": [{"id": card} for card in settled(pack)]}

    def translate(self, room: RoomState, session: Session[Any], given: Input) -> Input:
        if given.kind == REVISE.kind:
            return replace(given, data=self.options(room))
        if given.kind != "point":
            return given
        pack = pack_of(room)
        judged = judge_point(pack, given, [target.card for target in session.state.left])
        # Outside the search the rules refuse a find and a miss alike, which gives no place away.
        if judged.kind == "miss" and session.running and session.state.phase == "search":
            _excuse(pack, given, [target.card for target in session.state.targets if target.done])
            if len(room.setup.seats_of(given.source)) > 1:
                raise Nobodys("Not there.")
        return judged

    def follow_up(self, room: RoomState, session: Session[Any], given: Input) -> Sequence[Input]:
        """Take in the corrections that were made during a pause, or that an undo has gone back past."""
        options = self.options(room)
        is_same = options["targets"] == [{"id": target.card} for target in session.state.targets]
        return () if is_same else (replace(REVISE, data=options),)

    def bots(self, room: RoomState, session: Session[Any]) -> Mapping[int, Strength]:
        """Return the bots that may act. They wait for a person to start, if there is one."""
        bots = room.setup.bots
        return bots if session.state.phase != "ready" or len(bots) == session.players else {}

    def eligible_seats(self, session: Session[Any], kind: str, at: int) -> Collection[int]:
        race, now = session.state.race, session.view(None, at)["now"]
        return [seat for seat in race.seats if (race.locked_until(seat) or 0) <= now]

    def annotate(self, room: RoomState, event: Json, cause: Input | None) -> Json:
        pointed = cause.data if cause and cause.kind == "point" else {}
        if event["type"] == "missed" and pointed:
            return event | {"point": {"x": pointed["x"], "y": pointed["y"]}}
        if event["type"] == "found" and (places := places_of(room, event["card"])):
            x, y = pointed.get("x", places[0].x), pointed.get("y", places[0].y)
            return event | {"place": circle_around(min(places, key=lambda place: place.distance_to(x, y)))}
        return event

    def public_extras(self, room: RoomState) -> Json:
        """Describe the targets. A place is given only once its target is done, or the game is over."""
        pack = pack_of(room)
        assert room.session is not None and pack.puzzle is not None
        review, targets = Review.of(pack), room.session.state.targets
        # A round that ends before it begins, as on the way to the lobby, must not spoil the next.
        is_over = room.phase == "over" and room.session.state.began is not None
        names = {card.id: card.name for card in pack.cards} | {card.id: card.name for card in review.unplaced}
        pictures = f"/packs/{quote(room.setup.settings['pack'])}/cards"
        return {
            "scene": pack.puzzle.scene,
            "cards": {
                str(card): {
                    "name": name,
                    "url": f"{pictures}/{card}?copy={copy_of(room)}",
                    "key": pack.puzzle.key.get(card),
                }
                for card, name in names.items()
            },
            "unsettled": sorted(names.keys() - settled(pack)),
            "places": {
                str(target.card): circles_of(room, target.card)
                for target in targets
                if target.done or is_over
            },
            "hints": {
                str(target.card): hint_box(pack.puzzle, places[0], target.hints, room.session.seed)
                for target in targets
                if target.hints and not target.done and (places := places_of(room, target.card))
            },
        }

    def contenders(self, session: Session[Any]) -> Collection[int]:
        return tuple(session.state.race.seats)


def _excuse(pack: Pack, given: Input, done: Sequence[int]) -> None:
    """Raise `NoAnswer` if a point that found nothing should not count as a miss."""
    x, y = read(given.data).number("x"), read(given.data).number("y")
    if pack.puzzle and not pack.puzzle.is_in_scene(x, y):
        raise NoAnswer("Look in the big picture.")
    if judge_point(pack, given, done).kind == "found":
        raise NoAnswer("That one is ticked off.")
    review = Review.of(pack)
    guessed = [place for card in pack.cards if review.doubts.get(card.id) for place in card.places]
    for places in (guessed, *review.candidates.values()):
        if any(place.distance_to(x, y) == 0 for place in places):
            raise NoAnswer("That may be one that zoomin could not place.")
