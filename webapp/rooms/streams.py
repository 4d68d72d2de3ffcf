"""Server-sent events: one open response for each page, which carries snapshots and round-trip probes."""

import json
import queue
import time
from collections.abc import Iterator
from typing import Protocol

from webapp.inputs import Json
from webapp.rooms.snapshots import Snapshot

FIRST_PROBE_GAPS = (0.0, 0.7, 0.7, 1.5)
PROBE_GAP = 8.0
WATCHFUL_PROBE_GAP = 1.0
MOST_UNANSWERED = 3


class Prober(Protocol):
    """The methods of a room that a stream calls."""

    def send_probe(self, device: str) -> int: ...

    def depends_on(self, device: str) -> bool: ...

    def on_device_lost(self, device: str) -> None: ...


class Stream:
    def __init__(self, device: str) -> None:
        self.device = device
        self.unanswered = 0
        """Probes sent since the last echo, while the game depended on this device."""
        self._outbox: queue.SimpleQueue[Snapshot | tuple[str, Json]] = queue.SimpleQueue()

    def send(self, snapshot: Snapshot) -> None:
        self._outbox.put(snapshot)

    def notify(self, notice: Json) -> None:
        self._outbox.put(("notice", notice))

    def end(self, reason: str | None) -> None:
        """End the stream. With a reason, the page shows it and does not reconnect."""
        self._outbox.put(("end", {"reason": reason}))

    def messages(self, room: Prober) -> Iterator[bytes]:
        """Yield the response's body. Its probes let each side notice that the other has gone."""
        gaps = iter(FIRST_PROBE_GAPS)
        gap, probed = next(gaps), time.monotonic()
        while True:
            wait = min(gap, WATCHFUL_PROBE_GAP) if room.depends_on(self.device) else gap
            try:
                item = self._outbox.get(timeout=max(0.0, probed + wait - time.monotonic()))
            except queue.Empty:
                gap, probed = next(gaps, PROBE_GAP), time.monotonic()
                item = ("probe", {"probe": self.probe(room)})
            name, data = ("snapshot", item.for_device(self.device)) if isinstance(item, Snapshot) else item
            yield f"event: {name}\ndata: {json.dumps(data, separators=(',', ':'))}\n\n".encode()
            if name == "end":
                return

    def probe(self, room: Prober) -> int:
        """Return the next probe's number. If too many have gone unanswered, tell the room first."""
        if self.unanswered >= MOST_UNANSWERED:
            room.on_device_lost(self.device)
        self.unanswered = self.unanswered + 1 if room.depends_on(self.device) else 0
        return room.send_probe(self.device)
