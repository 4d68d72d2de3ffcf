"""One room.

It orders inputs, deadlines and bot moves by time, saves each step, and then updates every screen.
"""

import logging
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import Any

from rules import Action, Events, Sender, Session
from rules.errors import GameOver, NotNow
from webapp.errors import Refusal
from webapp.inputs import Json
from webapp.resources import Registry, Resources
from webapp.rooms import held_answers
from webapp.rooms.fairness import Latencies
from webapp.rooms.inbox import Inbox, QueuedInput
from webapp.rooms.limits import MAX_STREAMS_PER_DEVICE
from webapp.rooms.presence import Presence, paused_as_of
from webapp.rooms.setup import Setup
from webapp.rooms.snapshots import Snapshot
from webapp.rooms.state import RoomState
from webapp.rooms.store import RoomStore, Saved
from webapp.rooms.streams import Stream
from webapp.rooms.webgame import Input, WebGame
from webapp.storage import is_storage_fault

ROUNDING_MS = 0.25  # Keeps float rounding from making a due step look early.
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Step:
    """One change to a game, as listeners get it. `cause` is None for a clock or a bot."""

    before: Session[Any]
    after: Session[Any]
    events: Events
    cause: Input | None


@dataclass(frozen=True)
class RoomHooks:
    """The store and the callbacks that a room gets from `Rooms`."""

    store: RoomStore
    new_seed: Callable[[], int]
    wake: Callable[[], None]
    """Called when the room's `due` has changed."""
    notify_listeners: Callable[["Room", Step], None]
    before_start: list[Callable[["Room"], None]]


class Room(RoomState):
    def __init__(
        self, resources: Resources, hooks: RoomHooks, game: WebGame, code: str, saved: Saved
    ) -> None:
        super().__init__(resources, code, saved.setup, saved.session)
        self.hooks, self.game = hooks, game
        self.lock = threading.RLock()
        self.closed = False
        self.due: float | None = None  # When `advance` next has work, on the app's clock.
        self.last_used = resources.clock()
        self.streams: list[Stream] = []
        self._store = hooks.store
        self._origin = resources.clock() - (saved.session.at / 1000 if saved.session else 0)
        self._latencies = Latencies()
        self._presence = Presence(self)
        self._inbox = Inbox(saved.replies)
        self._bots_from = 0
        self._advancing = False

    def now(self) -> int:
        """Return the room time, in milliseconds."""
        return round((self.resources.clock() - self._origin) * 1000)

    def submit(self, given: Input) -> Future[Json]:
        """Queue an input. The future gives `{"events": [...]}` once it is saved, or raises the refusal."""
        with self.lock:
            self._require_open()
            if earlier := self._inbox.reply_to(given.key):
                return earlier
            self._presence.record_input()
            reply = self._inbox.add(given, self._latencies.accepted_time(given.source, given.at, self.now()))
            self.advance()
            return reply

    def run_once(self, key: str | None, command: Callable[[], None]) -> None:
        """Run a command that calls `change`, unless one with this key has already been run."""
        with self.lock:
            self._require_open()
            if self._inbox.reply_to(key):
                return
            before = self.setup, self.session
            try:
                with self.resources.db.write():
                    command()
                    if key:
                        self._store.save_reply(self.code, key, {})
            except BaseException:
                self.setup, self.session = before
                raise
            self._inbox.note_done(key, {})
            self.publish()
            self.advance()

    def change(self, setup: Setup) -> None:
        """Save a new setup. Call this only inside `run_once`."""
        self._store.save_setup(self.code, setup)
        if setup.bots != self.setup.bots:
            self._bots_from = self.now()
        if setup.round != self.setup.round:
            self.cache = Registry()
        self.setup = setup

    def change_game(self, session: Session[Any] | None) -> None:
        """Save a new game, or None for the lobby. Call this only inside `run_once`."""
        self._store.save_game(self.code, session)
        self._inbox.refuse_all(GameOver("That game has ended."))
        self.session, self._origin, self._bots_from = session, self.resources.clock(), 0

    def notify_stopped(self) -> None:
        """Send listeners a `stopped` event, which the rules never produce.

        Call this only inside `run_once`.
        """
        if session := self.session:
            self.hooks.notify_listeners(self, Step(session, session, ({"type": "stopped"},), None))

    def expect_delay(self, source: str, delay_ms: int) -> None:
        """Hold clocks and rivals for a source that learns of answers late, such as a camera. 0 ends it."""
        with self.lock:
            self._latencies.declare(source, delay_ms)
            self.advance()

    def notify(self, notice: Json) -> None:
        """Send every screen a notice, which is not part of the game and is not saved."""
        with self.lock:
            for stream in self.streams:
                stream.notify(notice)

    def snapshot(self, device: str) -> Json:
        with self.lock:
            return self._snapshot().for_device(device)

    def connect(self, stream: Stream) -> None:
        with self.lock:
            self._require_open()
            own = [each for each in self.streams if each.device == stream.device]
            if any(each.unanswered > 1 for each in own):  # It reconnected before its old stream timed out.
                self.on_device_lost(stream.device)
            if len(own) >= MAX_STREAMS_PER_DEVICE:
                self.streams.remove(own[0])
                own[0].end("This game is open in another tab.")
            self.streams.append(stream)
            if own or not self.setup.includes(stream.device):
                stream.send(self._snapshot())
            else:
                self.publish()

    def disconnect(self, stream: Stream) -> None:
        with self.lock:
            if stream in self.streams:
                self.streams.remove(stream)
            self.last_used = self.resources.clock()
            if all(each.device != stream.device for each in self.streams):
                self._latencies.forget(stream.device)
                if self.session and self.session.running:
                    self.on_device_lost(stream.device)
                if self.setup.includes(stream.device):
                    self.publish()

    def send_probe(self, device: str) -> int:
        with self.lock:
            return self._latencies.send_probe(device, round(self.resources.clock() * 1000))

    def record_echo(self, device: str, probe: int) -> None:
        with self.lock:
            self._latencies.record_echo(device, probe, round(self.resources.clock() * 1000))
            self._presence.record_echo(device)
            for stream in self.streams:
                if stream.device == device:
                    stream.unanswered = 0

    def depends_on(self, device: str) -> bool:
        """Return whether this device is the only screen of a game that is running, or that ended while it was
        away.
        """
        session = self.session
        if not session or not session.log or session.paused or self.setup.stopped or self.closed:
            return False
        return self._presence.is_only_screen(device) and (session.running or self._heard_at() < session.at)

    def is_away(self, device: str | None) -> bool:
        """Return whether there is no such device, or it is a page that is no longer connected."""
        is_connected = any(stream.device == device for stream in self.streams)
        return device is None or (self._presence.is_page(device) and not is_connected)

    def on_device_lost(self, device: str) -> None:
        """Pause a game that depends on this device, as of when the device was last heard."""
        with self.lock:
            if self.depends_on(device):
                try:
                    self._commit(lambda session: paused_as_of(session, self._heard_at()))
                except Exception as error:
                    self._close_after_error(error)

    def pause(self) -> None:
        """Stop the clocks at once, if they run."""
        with self.lock:
            if self.session and self.phase == "playing" and not self.closed:
                self._commit(lambda session: session.tick(self.now()))
                if self.session.running:
                    self._commit(lambda session: session.apply(Action("pause", max(session.at, self.now()))))

    def pause_or_close(self) -> None:
        with self.lock:
            try:
                self.pause()
            except Exception as error:
                self._close_after_error(error)

    def close(self, reason: str | None = None) -> None:
        """Close the room and end its streams. What is saved stays saved."""
        with self.lock:
            self.closed, self.due = True, None
            self._inbox.refuse_all(Refusal("This room has closed.", 503))
            for stream in self.streams:
                stream.end(reason)
            self.streams = []

    def advance(self) -> None:
        """Take every step that no input can still precede, and set `due` to when the next is ready."""
        with self.lock:
            if self._advancing or self.closed:
                return
            self._advancing = True
            try:
                ready = self._take_ready_steps()
            except Exception as error:
                self._close_after_error(error)
                return
            finally:
                self._advancing = False
            self.due = None if ready is None else self._origin + (ready - ROUNDING_MS) / 1000
        if ready is not None:
            self.hooks.wake()

    def _heard_at(self) -> int:
        return round((self._presence.heard - self._origin) * 1000)

    def _close_after_error(self, error: Exception) -> None:
        """Close the room, so that no clock runs on unsaved. Pages reconnect, and get the game back paused."""
        trace = None if is_storage_fault(error) else error
        logger.error("Room %s has stopped at its last saved step: %s", self.code, error, exc_info=trace)
        self.close()

    def _take_ready_steps(self) -> int | None:
        while self.session and not self.setup.stopped:
            session = self.session
            bot = self._next_bot_action(session)
            own_time = bot.at if bot else session.next_deadline()
            first = self._inbox.earliest
            seats = (self.setup.seats[seat] for seat in self.game.contenders(session))
            rivals = [] if session.paused else [seat.device for seat in seats if seat.device]
            if first and (own_time is None or first.at < own_time):
                racing = () if self.game.own_screens else rivals
                ready = first.at + self._latencies.hold_time(racing, but=first.given.source)
                if ready > self.now():
                    return ready
                self._process(self._inbox.pop())
            elif own_time is None:
                return None
            elif (ready := own_time + self._latencies.hold_time(rivals)) > self.now():
                return ready
            else:
                self._take_own_step(bot, own_time)
        self._inbox.refuse_all(NotNow("No game is being played."))
        return None

    def _next_bot_action(self, session: Session[Any]) -> Action | None:
        """Return the next bot action, or None. A bot that took over a seat never acts before it did so."""
        bot = session.next_bot_action(self.game.bots(self, session))
        if bot is None or bot.at >= self._bots_from:
            return bot
        deadline = session.next_deadline()
        return replace(bot, at=self._bots_from) if deadline is None or self._bots_from < deadline else None

    def _take_own_step(self, bot: Action | None, at: int) -> None:
        self._commit(lambda session: session.apply(bot) if bot else session.tick(at))

    def _process(self, waiting: QueuedInput) -> None:
        assert self.session is not None
        try:
            after, events, cause = self._apply_input(
                self.session, waiting.given, max(waiting.at, self.session.at)
            )
            waiting.reply.set_result({"events": self._commit(lambda _: (after, events), cause)})
        except Exception as error:
            if isinstance(error, sqlite3.Error):  # Nothing was decided, so the same request may try again.
                self._inbox.forget(waiting.given.key)
            waiting.reply.set_exception(error)

    def _apply_input(
        self, session: Session[Any], given: Input, at: int
    ) -> tuple[Session[Any], Events, Input]:
        """Apply an input, and return the new session, its events, and the input that was played."""
        events: Events = ()
        if given.kind == held_answers.HOLD:
            return *session.apply(held_answers.hold(self.game, self, session, given, at)), given
        if given.kind in (held_answers.NAME, held_answers.RELEASE):
            session, events, answer = held_answers.release(session, given, at)
            if answer is None:
                return session, events, given
            given = answer
        move = self.game.translate(self, session, given)
        session, more = session.apply(
            Action(move.kind, at, move.seat, move.data, move.race), move.by & ~Sender.CLOCK
        )
        events += more
        for own in self.game.follow_up(self, session, given):
            if session.running:
                session, more = session.apply(Action(own.kind, at, data=own.data))
                events += more
        return session, events, given

    def _commit(
        self, act: Callable[[Session[Any]], tuple[Session[Any], Events]], cause: Input | None = None
    ) -> Events:
        """Apply a step and save it, and only then publish it."""
        before = self.session
        assert before is not None
        after, plain_events = act(before)
        if after is before:
            return ()
        events = tuple(self.game.annotate(self, event, cause) for event in plain_events)
        with self.resources.db.write():
            self._store.save_actions(self.code, after, len(before.log))
            if cause and cause.key:
                self._store.save_reply(self.code, cause.key, {"events": events})
            self.hooks.notify_listeners(self, Step(before, after, events, cause))
            # After a redo, listeners need the steps that they dropped on the undo.
            if len(after.undone_steps) < len(before.undone_steps):
                for step in after.replay_from(before.undone_steps[-1].start):
                    self.hooks.notify_listeners(self, Step(*step, None))
        self.session = after
        self.publish(events)
        return events

    def publish(self, events: Events = ()) -> None:
        """Send the screens a new snapshot. Hold the lock to call this."""
        if self.streams:
            snapshot, skipped = self._snapshot(events), self._unconcerned_devices(events)
            for stream in self.streams:
                if stream.device not in skipped:
                    stream.send(snapshot)

    def _unconcerned_devices(self, events: Events) -> set[str | None]:
        """Return the other players' devices if these events are all personal, and otherwise none."""
        if not events or any(event["type"] not in self.game.personal_events for event in events):
            return set()
        seats = self.setup.seats
        concerned = {self.setup.host, *(seats[event["seat"]].device for event in events)}
        return {seat.device for seat in seats} - concerned

    def _snapshot(self, events: Events = ()) -> Snapshot:
        return Snapshot.of(
            self, self.game, self.now(), frozenset(each.device for each in self.streams), events
        )

    def _require_open(self) -> None:
        if self.closed:
            raise Refusal("This room has closed.", 503)
        self.last_used = self.resources.clock()
