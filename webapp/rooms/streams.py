"""Server-sent events: one open response for each page, fed with frames and probed for its round trip."""

import itertools
import json
import queue
import time
from collections.abc import Callable, Iterator

from webapp.inputs import Json
from webapp.rooms.snapshots import Frame

FIRST_PROBE_GAPS = (0.7, 0.7, 1.5)
PROBE_GAP = 8.0


class Stream:
    def __init__(self, device: str) -> None:
        self.device = device
        self._outbox: queue.SimpleQueue[Frame | tuple[str, Json]] = queue.SimpleQueue()

    def send(self, frame: Frame) -> None:
        self._outbox.put(frame)

    def notify(self, notice: Json) -> None:
        self._outbox.put(("notice", notice))

    def end(self, reason: str | None) -> None:
        """With a reason, the page shows it and stays away. Without, it keeps trying to come back."""
        self._outbox.put(("end", {"reason": reason}))

    def messages(self, send_probe: Callable[[str], int]) -> Iterator[bytes]:
        """Probes double as the heartbeat, by which either side notices that the other has gone."""
        gaps = itertools.chain(FIRST_PROBE_GAPS, itertools.repeat(PROBE_GAP))
        next_probe = time.monotonic()
        while True:
            try:
                item = self._outbox.get(timeout=max(0.0, next_probe - time.monotonic()))
            except queue.Empty:
                next_probe = time.monotonic() + next(gaps)
                item = ("probe", {"probe": send_probe(self.device)})
            name, data = ("snapshot", item.for_device(self.device)) if isinstance(item, Frame) else item
            yield f"event: {name}\ndata: {json.dumps(data, separators=(',', ':'))}\n\n".encode()
            if name == "end":
                return
