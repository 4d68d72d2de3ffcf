"""Creates, finds and unloads rooms, and runs all their clocks on one thread."""

import logging
import math
import secrets
import sqlite3
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext, suppress

from rules import BadRecord
from webapp.clock import AwakeClock
from webapp.errors import Refusal
from webapp.guards import RateLimit
from webapp.inputs import Json
from webapp.resources import Resources
from webapp.rooms import commands, limits
from webapp.rooms.forms import read_form
from webapp.rooms.room import Room, RoomHooks, Step
from webapp.rooms.setup import Setup
from webapp.rooms.store import RoomStore, Saved, Unfinished
from webapp.rooms.streams import Stream
from webapp.rooms.webgame import WebGame
from webapp.storage import is_storage_fault

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # No vowels, so no words.
CODE_LENGTH = 5
LONGEST_SLEEP = 1.0
DISPOSABLE_AFTER_SECONDS = 30
logger = logging.getLogger(__name__)


class Rooms:
    def __init__(self, resources: Resources, games: Iterable[WebGame]) -> None:
        self.games = {game.name: game for game in sorted(games, key=lambda game: game.order)}
        self.store = RoomStore(resources.db, {name: game.rules for name, game in self.games.items()})
        self.new_seed: Callable[[], int] = lambda: secrets.randbits(52)
        self.wrong_codes = RateLimit(
            limits.WRONG_CODES_A_MINUTE, 60, "Too many wrong codes. Try again in a minute.", resources.clock
        )
        self.new_rooms = RateLimit(
            limits.GUEST_ROOMS_A_MINUTE, 60, "Too many new rooms. Try again in a minute.", resources.clock
        )
        self._resources = resources
        self._hooks = RoomHooks(self.store, lambda: self.new_seed(), self.wake, self._notify_listeners, [])
        self._rooms: dict[str, Room] = {}
        self._listeners: list[Callable[[Room, Step], None]] = []
        self._lock = threading.RLock()
        self._woken = threading.Event()
        self._closing = False
        with suppress(sqlite3.OperationalError):  # A full disk is reported when something has to be saved.
            self.store.forget_old()
        self._thread = threading.Thread(target=self._run_clocks, name="rooms", daemon=True)
        self._thread.start()

    @property
    def listed_games(self) -> list[WebGame]:
        return [game for game in self.games.values() if game.starts]

    def create(
        self,
        game: str,
        host: str,
        *,
        seats: Sequence[str | None] = (),
        settings: Json | None = None,
        private: Json | None = None,
        start: bool = False,
        key: str | None = None,
        by_owner: bool = False,
        roster: int | None = None,
    ) -> Room:
        """Create a room, with a seat on the host's device for each name in `seats`.

        None gets a default name.
        """
        chosen = read_form(self.games[game].fields(self._resources), {}, settings or {})
        setup = Setup(
            game, host, chosen, private=private or {}, opened_by_owner=by_owner, made_by=key, roster=roster
        )

        def populate() -> None:
            room.change(setup)
            for name in seats:
                commands.join(room, host, {} if name is None else {"name": name})
            if start:
                commands.start(room, host, {})

        with self._lock:
            if key and (code := self.store.made_by(key)) and (made := self.find(code)):
                return made
            self._make_space()
            room = self._room(self._unused_code(), Saved(setup, None, {}))
            room.run_once(None, populate)
            self._rooms[room.code] = room
        self.wake()
        return room

    def find(self, code: str) -> Room | None:
        """Return the room with this code, or None. A room that is loaded from storage starts paused."""
        code = code.strip().upper()
        if (room := self._rooms.get(code)) and not room.closed:
            return room
        with self._lock:
            if code not in self._rooms or self._rooms[code].closed:
                self._rooms.pop(code, None)
                self._restore(code)
            return self._rooms.get(code)

    def unfinished(self, device: str, owner: bool) -> list[Unfinished]:
        """Return a device's unfinished games: those played with others first, and then the latest first.

        The owner also gets the games that it opened under another cookie, which it may have lost.
        """
        found = {each.code: each for each in self.store.in_play(device) if each.setup.includes(device)}
        for each in self.store.in_play('"opened_by_owner": true') if owner else ():
            streams = room.streams if (room := self._rooms.get(each.code)) else []
            if each.setup.opened_by_owner and all(stream.device != each.setup.host for stream in streams):
                found[each.code] = each
        known = (each for each in found.values() if each.setup.game in self.games)
        return sorted(known, key=lambda each: (each.together, each.last_played), reverse=True)

    def delete(self, code: str) -> None:
        with self._lock:
            room = self._rooms.get(code)
            with room.lock if room else nullcontext():
                self.store.delete(code)
                if room:
                    self._rooms.pop(code).close("The host has closed this room.")

    def republish(self, codes: Iterable[str]) -> None:
        """Send new snapshots from those of these rooms that are open, after a change to what they read."""
        for room in filter(None, map(self._rooms.get, codes)):
            with room.lock:
                room.publish()

    def open_stream(self, room: Room, device: str) -> Stream:
        with self._lock:
            if sum(len(each.streams) for each in self._rooms.values()) >= limits.MAX_STREAMS:
                raise Refusal(f"Sorry, zoomin is full: {limits.MAX_STREAMS} screens are connected.", 503)
            room.connect(stream := Stream(device))
        return stream

    def listen(self, listener: Callable[[Room, Step], None]) -> None:
        """Call `listener` on every step of every game, inside the transaction that saves it.

        It must not block.
        """
        self._listeners.append(listener)

    def before_start(self, prepare: Callable[[Room], None]) -> None:
        """Call `prepare` just before each game starts. It may `change` the room's setup."""
        self._hooks.before_start.append(prepare)

    def _notify_listeners(self, room: Room, step: Step) -> None:
        for listener in self._listeners:
            try:
                listener(room, step)
            except Exception as error:
                if is_storage_fault(error):
                    raise
                logger.exception("A listener of room %s failed", room.code)

    def advance(self) -> None:
        """Let every room take the steps that are due. If the computer has slept, pause them all first."""
        clock = self._resources.clock
        slept = isinstance(clock, AwakeClock) and clock.has_slept()
        now = clock()
        for room in list(self._rooms.values()):
            if slept:
                room.pause_or_close()
            if (due := room.due) is not None and due <= now:
                room.advance()

    def wake(self) -> None:
        self._woken.set()

    def close(self) -> None:
        self._closing = True
        self.wake()
        self._thread.join()
        with self._lock:
            for room in list(self._rooms.values()):
                self._unload(room)

    def _restore(self, code: str) -> None:
        try:
            saved = self.store.load(code)
        except BadRecord as error:
            raise Refusal(f"This game cannot be resumed: {error}", 410) from error
        if saved and saved.setup.game in self.games:
            self._make_space()
            room = self._room(code, saved)
            room.pause()
            self._rooms[code] = room

    def _room(self, code: str, saved: Saved) -> Room:
        return Room(self._resources, self._hooks, self.games[saved.setup.game], code, saved)

    def _unused_code(self) -> str:
        while True:
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            if not self.store.exists(code):
                return code

    def _make_space(self) -> None:
        if self._closing:
            raise Refusal("zoomin is shutting down.", 503)
        if len(self._rooms) >= limits.MAX_ROOMS:
            self._unload_idle(DISPOSABLE_AFTER_SECONDS)
        if len(self._rooms) >= limits.MAX_ROOMS:
            raise Refusal(f"Sorry, zoomin is full: {limits.MAX_ROOMS} rooms are in use. Try again soon.", 503)

    def _unload_idle(self, seconds: float) -> None:
        with self._lock:
            for room in list(self._rooms.values()):
                if not room.streams and self._resources.clock() - room.last_used > seconds:
                    self._unload(room)

    def _unload(self, room: Room) -> None:
        with room.lock:
            room.pause_or_close()
            room.close()
        del self._rooms[room.code]

    def _run_clocks(self) -> None:
        clock = self._resources.clock
        tidied = clock()
        while not self._closing:
            self._woken.clear()
            self.advance()
            if clock() - tidied > DISPOSABLE_AFTER_SECONDS:
                tidied = clock()
                self._unload_idle(limits.IDLE_SECONDS)
            dues = [due for room in list(self._rooms.values()) if (due := room.due) is not None]
            self._woken.wait(max(0.0, min(LONGEST_SLEEP, min(dues, default=math.inf) - clock())))
