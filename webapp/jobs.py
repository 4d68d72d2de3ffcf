"""Slow work, such as making a board, done one job at a time behind the pages, with progress."""

import logging
import queue
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from vision.errors import InputError
from webapp.errors import Refusal
from webapp.inputs import Json

MAX_WAITING = 8
MAX_REMEMBERED = 100


@dataclass
class Job:
    title: str
    id: str = field(default_factory=lambda: secrets.token_urlsafe(12))
    state: Literal["waiting", "running", "done", "failed"] = "waiting"
    fraction: float = 0.0
    message: str = "Waiting for its turn"
    result: Json | None = None
    finished: threading.Event = field(default_factory=threading.Event)

    def report(self, fraction: float, message: str) -> None:
        """Called by the work: how far it is, from 0 to 1, and what it is doing."""
        self.fraction, self.message = fraction, message

    def to_json(self) -> Json:
        return {key: value for key, value in vars(self).items() if key != "finished"}


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._waiting: queue.SimpleQueue[tuple[Job, Callable[[Job], Json]]] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._working = False

    def start(self, title: str, work: Callable[[Job], Json]) -> Job:
        """Queue `work`. What it returns becomes the job's result; an `InputError` its message."""
        job = Job(title)
        with self._lock:
            if self._waiting.qsize() >= MAX_WAITING:
                raise Refusal(f"{MAX_WAITING} jobs are already waiting. Try again when one is done.", 503)
            self._jobs[job.id] = job
            if len(self._jobs) > MAX_REMEMBERED:
                del self._jobs[next(iter(self._jobs))]
            self._waiting.put((job, work))
            if not self._working:
                self._working = True
                # A daemon, so that Ctrl-C need not wait: every write of a pack is atomic.
                threading.Thread(target=self._work, name="jobs", daemon=True).start()
        return job

    def get(self, job_id: str) -> Job:
        if job := self._jobs.get(job_id):
            return job
        raise Refusal("That job is not known. zoomin may have been restarted since it began.", 404)

    def _work(self) -> None:
        while True:
            with self._lock:
                if self._waiting.empty():
                    self._working = False
                    return
                job, work = self._waiting.get()
            _run(job, work)


def _run(job: Job, work: Callable[[Job], Json]) -> None:
    job.state, job.message = "running", "Starting"
    try:
        job.result = work(job)
        job.fraction, job.message, job.state = 1.0, "Done", "done"
    except (InputError, OSError) as error:
        job.message, job.state = str(error), "failed"
    except Exception:
        logging.getLogger(__name__).exception("%s failed", job.title)
        job.message, job.state = "Something went wrong. The terminal has the details.", "failed"
    finally:
        job.finished.set()
