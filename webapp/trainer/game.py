"""The web side of practice: what the rules are told about the player, and when a place is shown."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from boards.pack import Card
from games import Sender, Session
from games.training.options import MODES
from vision.errors import InputError
from webapp.inputs import Json, number
from webapp.packs.in_play import pack_of
from webapp.packs.routes import pack_field
from webapp.rooms.forms import Choice, Field
from webapp.rooms.room import Room
from webapp.rooms.webgame import Input, Start
from webapp.services import Services
from webapp.storage import Database
from webapp.trainer import attempts, daily, hints, learning, zones
from webapp.trainer.modes import OFFERS
from webapp.zoom_in.game import ZoomIn, places_of, rings_of


class Practice(ZoomIn):
    name = "practice"
    title = "Practice"
    art = "1F3AF"
    module = "trainer/view.js"
    stylesheet = "trainer/play.css"
    rules_template = ""
    starts: Sequence[Start] = ()
    seat_fields: Sequence[Field] = ()

    def fields(self, services: Services) -> Sequence[Field]:
        modes = [Choice(mode, offer.title) for mode, offer in OFFERS.items() if mode in MODES]
        return Field("mode", "Mode", "choice", "sprint", choices=modes), pack_field(services)

    def options(self, room: Room) -> Json:
        settings, profile, cards = room.setup.settings, room.setup.private["profile"], _cards(room)
        if not cards:
            raise InputError("this board has no cards to practise with")
        return {"mode": settings["mode"], **tailored(room.services.db, profile, settings["pack"], cards)}

    def translate(self, room: Room, session: Session[Any], given: Input) -> Input:
        """In the zone drill, a `point` anywhere in a zone that holds a copy is right."""
        if given.kind != "point" or room.setup.settings["mode"] != "zones" or not session.state.search:
            return super().translate(room, session, given)
        pack, card = pack_of(room), session.state.search.card.id
        x, y = number(given.data, "x"), number(given.data, "y")
        holding = {pack.zone_of(place.x, place.y) for place in places_of(room, card)}
        if -1 <= x <= pack.width and -1 <= y <= pack.height and pack.zone_of(x, y) in holding:
            return replace(given, kind="found", data={"card": card}, by=Sender.REFEREE)
        return replace(given, kind="miss", data={}, by=Sender.REFEREE)

    def present(self, room: Room) -> Json:
        assert room.session is not None
        pack, state = pack_of(room), room.session.state
        offer = OFFERS[state.mode.name]
        extra: Json = {"title": offer.title, "art": offer.art, "blurb": offer.blurb}
        if room.phase == "over":
            ended = (*state.done, *filter(None, [state.search]))
            unfound = {attempt.card.id: attempt.card for attempt in ended if not attempt.found}
            extra["missed"] = [
                {"id": card.id, "colour": card.colour, "zone": card.zone, "places": rings_of(room, card.id)}
                for card in unfound.values()
            ]
        elif state.phase == "review":
            extra["places"] = rings_of(room, state.done[-1].card.id)
        elif state.search and state.search.hints > 1 and (places := places_of(room, state.search.card.id)):
            extra["circle"] = hints.circle(pack, places[0], state.search.hints, room.session.seed)
        return extra


def tailored(db: Database, profile: int, board: str, cards: Sequence[Card]) -> Json:
    """The options that tell the rules what is known of this player and these cards."""
    rated, known = attempts.card_ratings(db, board), attempts.known_cards(db, profile, board)
    handicaps = zones.handicaps(zones.tallies(db, profile, board).values())
    deck = [
        {"id": card.id, "colour": card.colour, "zone": card.zone}
        | {"rating": rated.get(card.id), "known": card.id in known, "handicap": handicaps.get(card.zone)}
        for card in cards
    ]
    ratings = {skill: asdict(rating) for skill, rating in attempts.ratings_of(db, profile).items()}
    return {"deck": deck, "ratings": ratings}


def _cards(room: Room) -> Sequence[Card]:
    shared, settings, pack = room.services, room.setup.settings, pack_of(room)
    if settings["mode"] == "learn":
        return learning.lesson(shared.db, room.setup.private["profile"], settings["pack"], pack)
    if settings["mode"] != "daily":
        return pack.cards
    if day := daily.day_of(shared, settings["pack"]):
        return daily.cards_of(pack, day)
    raise InputError("that is not one of this week's daily boards")
