"""Deals for a camera game: it turns the next card by itself, or reads it from the printed deck."""

import threading
from functools import cached_property

from boards.pack import Pack
from boards.referee.cards import CardReader
from vision.camera.arrays import Array
from vision.camera.pose import Pose
from webapp.referee.settings import camera_settings
from webapp.referee.table import is_running, race_of, send, table_of
from webapp.rooms.room import Room

COUNT_IN_SECONDS = 5
_READINGS_TO_FORGET = 4


def takes_printed_cards(room: Room) -> bool:
    """Return whether the game accepts printed cards. Practice chooses its own."""
    return "show" in room.game.rules.actions


class Dealer:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._ready: tuple[tuple[int, int], float] | None = None
        self._reading: threading.Thread | None = None
        self._on_table: dict[int, int] = {}
        """Cards already sent to the game, and how many more readings may miss each before it is forgotten."""
        self._shown_at: dict[int, tuple[int, int]] = {}
        """The round and log position at which each of those cards was sent."""
        self.turns_in: float | None = None
        self.wants_card = False

    def deal(self, room: Room, frame: Array, board: Pose | None, in_sight: bool, at: float) -> None:
        """Turn or read the next card if one is due.

        `board` is the last known pose, and `in_sight` says whether it is visible now.
        """
        table = table_of(room)
        people = [
            seat
            for seat in table.get("turners") or table.get("searchers", ())
            if not room.setup.seats[seat].bot
        ]
        due = is_running(room) and bool(people) and "turn" in table.get("host_can", ())
        printed = takes_printed_cards(room) and camera_settings(room).printed
        self.wants_card = due and printed and table["wants_card"]
        self.turns_in = None
        if self.wants_card and not (self._reading and self._reading.is_alive()):
            # Reading a card takes as long as many frames, so it must not hold up finger tracking.
            self._reading = threading.Thread(target=self._read, args=(room, frame, board), daemon=True)
            self._reading.start()
        if not due or self.wants_card or not in_sight:
            self._ready = None
            return
        if self._ready is None or self._ready[0] != race_of(room):
            self._ready = race_of(room), at + (COUNT_IN_SECONDS if table["phase"] == "ready" else 0)
        self.turns_in = max(self._ready[1] - at, 0)
        if not self.turns_in:
            send(room, "turn")

    def wait(self) -> None:
        """Wait until any card reading under way has finished."""
        if self._reading:
            self._reading.join()

    @cached_property
    def _reader(self) -> CardReader:
        return CardReader(self._pack)

    def _read(self, room: Room, frame: Array, board: Pose | None) -> None:
        seen = [card.id for card in self._reader.read(frame, board)]
        self._on_table = {
            card: _READINGS_TO_FORGET if card in seen else left - 1
            for card, left in self._on_table.items()
            if (left > 1 or card in seen) and not self._was_taken_back(room, card)
        }
        for card in (card for card in seen if card not in self._on_table):
            if not room.closed and send(room, "show", {"card": card})["accepted"]:
                self._on_table[card] = _READINGS_TO_FORGET
                plays = room.session.recent if room.session else ()
                step = max((play.step for play in plays if play.action.kind == "show"), default=-1)
                self._shown_at[card] = room.setup.round, step
                return

    def _was_taken_back(self, room: Room, card: int) -> bool:
        """Return whether an undo or an overrule has put a shown card back in the deck."""
        round_, step = self._shown_at[card]
        undone = room.session.undone_steps if room.session and round_ == room.setup.round else ()
        return any(step in steps for steps in undone)
