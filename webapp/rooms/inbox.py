"""A room's queue of inputs, in order of time, and the stored replies for repeated requests."""

import bisect
from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field

from webapp.errors import Refusal
from webapp.inputs import Json
from webapp.rooms.limits import MAX_WAITING_INPUTS, REMEMBERED_REQUESTS
from webapp.rooms.webgame import Input


@dataclass(frozen=True)
class QueuedInput:
    at: int
    given: Input
    reply: Future[Json] = field(default_factory=Future)


class Inbox:
    def __init__(self, replies: Mapping[str, Json]) -> None:
        self._waiting: list[QueuedInput] = []
        self._replies: dict[str, Future[Json]] = {}
        for key, reply in replies.items():
            self.note_done(key, reply)

    @property
    def earliest(self) -> QueuedInput | None:
        return self._waiting[0] if self._waiting else None

    def add(self, given: Input, at: int) -> Future[Json]:
        if len(self._waiting) >= MAX_WAITING_INPUTS:
            raise Refusal("Too much is happening at once. Try again.", 429)
        waiting = QueuedInput(at, given)
        bisect.insort(self._waiting, waiting, key=lambda each: each.at)
        self._remember(given.key, waiting.reply)
        return waiting.reply

    def pop(self) -> QueuedInput:
        return self._waiting.pop(0)

    def refuse_all(self, error: Exception) -> None:
        while self._waiting:
            self.pop().reply.set_exception(error)

    def reply_to(self, key: str | None) -> Future[Json] | None:
        return self._replies.get(key or "")

    def note_done(self, key: str | None, reply: Json) -> None:
        done: Future[Json] = Future()
        done.set_result(reply)
        self._remember(key, done)

    def forget(self, key: str | None) -> None:
        self._replies.pop(key or "", None)

    def _remember(self, key: str | None, reply: Future[Json]) -> None:
        if key:
            self._replies[key] = reply
        if len(self._replies) > REMEMBERED_REQUESTS:
            del self._replies[next(iter(self._replies))]
