"""Builds the JSON snapshot that a device gets of a room. It holds no other seat's view and no device's id."""

from dataclasses import asdict, dataclass
from typing import Any, Self

from common.errors import InputError
from rules import Events, Session
from webapp.inputs import Json
from webapp.rooms.held_answers import candidate_seats, held_kind
from webapp.rooms.roster import members_of
from webapp.rooms.setup import Setup
from webapp.rooms.state import RoomState
from webapp.rooms.undoing import undo_words
from webapp.rooms.webgame import WebGame


@dataclass(frozen=True)
class Snapshot:
    """A room at one moment. It is frozen, so each stream renders its own copy outside the room's lock."""

    setup: Setup
    session: Session[Any] | None
    time: int
    online: frozenset[str]
    public: Json
    events: Events
    roster: list[Json] | None

    @classmethod
    def of(cls, room: RoomState, game: WebGame, time: int, online: frozenset[str], events: Events) -> Self:
        public: Json = {"code": room.code, "game": game.name, "phase": room.phase, "extra": {}}
        if room.session is None:
            public["form"] = {
                "fields": [asdict(each) for each in game.fields(room.resources)],
                "seat_fields": [asdict(each) for each in game.seat_fields],
                "min_players": game.rules.min_players,
                "max_players": game.rules.max_players,
            }
        else:
            public |= {
                "asking": candidate_seats(room.session),
                "asking_about": held_kind(room.session),
                "undo": undo_words(game, room.setup, room.session),
                "redo": undo_words(game, room.setup, room.session.undone),
                "spare_seats": game.rules.max_players - len(room.setup.seats) - len(room.setup.waiting),
            }
            try:
                public["extra"] = game.public_extras(room)
            except InputError as error:
                public["problem"] = str(error)
        return cls(room.setup, room.session, time, online, public, events, _roster(room))

    def for_device(self, device: str) -> Json:
        setup, mine = self.setup, self.setup.seats_of(device)
        seats = [
            {
                "id": seat.id,
                "name": seat.name,
                "art": seat.art,
                "bot": seat.bot,
                "free": seat.is_free,
                "listed": seat.profile is not None,
                "online": bool(seat.bot) or seat.device in self.online,
                "settings": seat.settings,
                "at_host": seat.device == setup.host,
                "moves": seat.moves,
                "can_go_back": seat.own_device not in (None, setup.host),
                "was_here": seat.own_device == device,
            }
            for seat in setup.seats
        ]
        return self.public | {
            "round": setup.round,
            "time": self.time,
            "settings": setup.settings,
            "host": device == setup.host,
            "mine": mine,
            "seats": seats,
            "waiting": [{"name": name, "here": each == device} for each, name in setup.waiting.items()],
            "roster": self.roster and (self.roster if device == setup.host or not mine else []),
            "events": self.events,
            **self._views(mine),
        }

    def _views(self, mine: list[int]) -> Json:
        """Return the device's views.

        With one seat it gets that seat's view, and otherwise the spectator's and one for each seat.
        """
        if self.session is None:
            return {"view": None, "views": {}}
        if len(mine) == 1:
            return {"view": self.session.view(mine[0], self.time), "views": {}}
        views = {str(seat): self.session.view(seat, self.time) for seat in mine}
        return {"view": self.session.view(None, self.time), "views": views}


def _roster(room: RoomState) -> list[Json] | None:
    """Return the names to choose from, or None in a room where names are typed."""
    if room.setup.roster is None:
        return None
    taken = {seat.profile for seat in room.setup.seats if not seat.is_free}
    return [
        {"id": each.profile, "name": each.name, "art": each.art, "taken": each.profile in taken}
        for each in members_of(room)
    ]
