"""Runs clean-up tasks when the app starts, and then every hour."""

import logging
import threading
from collections.abc import Callable, Sequence

EVERY_SECONDS = 3600.0
"""Hourly and not daily, because the timer stands still while a laptop sleeps."""


class PeriodicTasks:
    def __init__(self) -> None:
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, tasks: Sequence[Callable[[], None]]) -> None:
        """Run the tasks now, and then every hour until `close`."""

        def repeat() -> None:
            while not self._closed.wait(EVERY_SECONDS):
                _run_all(tasks)

        _run_all(tasks)
        self._thread = threading.Thread(target=repeat, name="periodic", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        if self._thread:
            self._thread.join()


def _run_all(tasks: Sequence[Callable[[], None]]) -> None:
    for task in tasks:
        try:
            task()
        except Exception as error:  # One failure must not stop the other tasks. It is retried next time.
            logging.getLogger(__name__).error("Old files could not be deleted: %s", error)
