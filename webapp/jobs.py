"""Background jobs, such as making a board. They run one at a time and report their progress."""

import logging
import queue
import secrets
import sqlite3
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from common.errors import InputError
from webapp.errors import Refusal
from webapp.inputs import Json
from webapp.storage import explain_fault, is_storage_fault

MAX_WAITING = 8
MAX_REMEMBERED = 100
STOPPING = "zoomin is shutting down."


@dataclass
class Job:
    title: str
    id: str = field(default_factory=lambda: secrets.token_urlsafe(12))
    state: Literal["waiting", "running", "done", "failed"] = "waiting"
    fraction: float = 0.0
    message: str = "Waiting for its turn"
    result: Json | None = None
    finished: threading.Event = field(default_factory=threading.Event)
    cancelled: bool = False

    def report(self, fraction: float, message: str) -> None:
        """Record the job's progress, from 0 to 1. Raises if the job has been cancelled."""
        if self.cancelled:
            raise Refusal(STOPPING, 503)
        self.fraction, self.message = fraction, message

    def to_json(self) -> Json:
        return {key: getattr(self, key) for key in ("title", "state", "fraction", "message", "result")}


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._waiting: queue.SimpleQueue[tuple[Job, Callable[[Job], Json]]] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._working = False

    def start(self, title: str, work: Callable[[Job], Json]) -> Job:
        """Queue `work`.

        Its return value becomes the job's result, and an `InputError` becomes the job's message.
        """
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

    def unfinished(self, title: str) -> Job | None:
        with self._lock:
            jobs = list(self._jobs.values())
        return next((job for job in jobs if job.title == title and not job.finished.is_set()), None)

    def get(self, job_id: str) -> Job:
        if job := self._jobs.get(job_id):
            return job
        raise Refusal("That job is not known. zoomin may have been restarted since it began.", 404)

    def close(self, timeout: float = 0.0) -> bool:
        """Cancel every job, and return whether they all ended within `timeout` seconds."""
        with self._lock:
            jobs = list(self._jobs.values())
        for job in jobs:
            job.cancelled = True
        return not jobs or jobs[-1].finished.wait(timeout)

    def _work(self) -> None:
        while True:
            with self._lock:
                if self._waiting.empty():
                    self._working = False
                    return
                job, work = self._waiting.get()
            _run(job, work)


def _run(job: Job, work: Callable[[Job], Json]) -> None:
    job.state = "running"
    try:
        job.report(0, "Starting")
        job.result = work(job)
        job.fraction, job.message, job.state = 1.0, "Done", "done"
    except Exception as error:
        job.message, job.state = _explain(job, error), "failed"
    finally:
        job.finished.set()


def _explain(job: Job, error: Exception) -> str:
    if job.cancelled:  # Ctrl-C also kills a job's worker processes, which raises various errors.
        return STOPPING
    if isinstance(error, InputError | OSError):
        return str(error)
    if isinstance(error, sqlite3.Error) and is_storage_fault(error):
        return explain_fault(error)
    if isinstance(error, MemoryError):
        return "There is not enough memory for that. Try a smaller picture, or close other programs."
    logging.getLogger(__name__).error("%s failed", job.title, exc_info=error)
    return "Something went wrong. The terminal has the details."
