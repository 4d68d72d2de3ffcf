"""The web side of challenge mode: choosing a card, scoring a build, and keeping bests."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from common.errors import InputError
from games.zoob.rules.builds import Differences
from games.zoob.rules.cards import CREATION_CARDS, Card
from games.zoob.rules.challenge import GAME
from games.zoob.rules.challenge.state import building_since
from games.zoob.rules.pieces import FULL_BOX
from games.zoob.web import judge, own_challenges
from games.zoob.web.game import offered_build
from rules import Sender, Session
from webapp.inputs import Json
from webapp.players.results import Result, Section, record_in_room
from webapp.resources import Resources
from webapp.rooms.forms import Choice, Field
from webapp.rooms.room import Room, Step
from webapp.rooms.state import RoomState
from webapp.rooms.webgame import Input, Start, WebGame
from webapp.storage import Database

ANY_CARD = "any"
DELETED = " (deleted)"
BESTS = Section(
    "zoob",
    "ZOOB challenges",
    "1F3D7",
    heading="Creation",
    unit="point",
    lower_is_better=False,
    url="/zoob/workshop",
)


def challenge_cards(resources: Resources) -> dict[str, Card]:
    return own_challenges.cards(resources.db) | CREATION_CARDS


class ZoobChallenge(WebGame):
    rules = GAME
    art = "1F3D7"
    blurb = "Draw a card and snap it together against the clock, or make up your own."
    module = "zoob/challenge.js"
    stylesheet = "zoob/challenge.css"
    rules_template = "zoob/challenge_rules.html"
    order = 21
    keeps_scores = True
    starts: Sequence[Start] = (
        Start("On my own", "23F1", seats=1, at_once=True),
        Start("Side by side", "1F4BB", seats=2),
        Start("A phone each", "1F4F1", seats=0),
    )

    def fields(self, resources: Resources) -> Sequence[Field]:
        cards = [
            Choice(card.id, card.name, f"/zoob/cards/{card.id}.svg")
            for card in challenge_cards(resources).values()
        ]
        surprise = Choice(ANY_CARD, "A surprise", "/art/1F381.svg")
        return (Field("card", "Card", "choice", ANY_CARD, choices=(surprise, *cards)),)

    def options(self, room: RoomState) -> Json:
        chosen = room.setup.settings["card"]
        if chosen == ANY_CARD:
            return {}
        card = challenge_cards(room.resources).get(chosen)
        if card is None:
            raise InputError("that challenge has been deleted: choose another card")
        return {"card": card.id} | (
            {} if card.id in CREATION_CARDS else {"creation": card.to_json()["creation"]}
        )

    def translate(self, room: RoomState, session: Session[Any], given: Input) -> Input:
        if given.kind != "offer":
            return given
        building_since(session.state, given.seat)
        build, creation = offered_build(given.data, FULL_BOX), session.state.creation
        found = Differences() if judge.is_same(build, creation) else judge.differences(build, creation)
        return replace(
            given, kind="scored", data={"build": build.to_json(), **found.to_json()}, by=Sender.REFEREE
        )


def keep_score(room: Room, step: Step) -> None:
    """A room listener that stores each challenge's score."""
    for event in step.events if room.game.name == GAME.name else ():
        if event["type"] == "scored":
            card = step.after.state.card
            name = card.name if card.id in challenge_cards(room.resources) else card.name + DELETED
            record_in_room(room, step, event["seat"], Result(BESTS.key, name, event["total"]))


def retire_scores(db: Database, name: str) -> None:
    """Mark a deleted challenge's scores, so that a new challenge with the same name starts without them."""
    with db.write() as sql:
        query = "UPDATE results SET kind = kind || ? WHERE section = ? AND kind = ?"
        sql.execute(query, (DELETED, BESTS.key, name))
