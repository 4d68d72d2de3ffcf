"""The list of the library's jobs. Its pages show each job until the outcome has been dismissed."""

import threading
from collections.abc import Callable

from webapp.inputs import Json
from webapp.jobs import Job, Jobs
from webapp.services import services

_MOST_SHOWN = 20


class JobList:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._shown: list[tuple[Job, str | None]] = []
        self._lock = threading.Lock()

    def start(self, title: str, work: Callable[[Job], Json], pack_id: str | None = None) -> Json:
        """Start a job and list it. `pack_id` is the pack that it changes, if any."""
        job = self._jobs.start(title, work)
        with self._lock:
            self._shown = [*self._shown, (job, pack_id)][-_MOST_SHOWN:]
        return {"job": job.id, "title": title}

    def listed(self) -> list[Json]:
        return [{"job": job.id, "title": job.title, "pack": pack_id} for job, pack_id in self._shown]

    def dismiss(self, job_id: str) -> None:
        with self._lock:
            self._shown = [entry for entry in self._shown if entry[0].id != job_id]


def job_list() -> JobList:
    return services().parts[JobList]
