"""Collects the files for a job, from the owner's form and from an invited phone."""

import secrets
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from flask import request

from common.errors import InputError
from webapp.errors import Refusal
from webapp.inputs import Json
from webapp.jobs import Job
from webapp.library.job_list import job_list
from webapp.library.uploads import Uploads
from webapp.services import services

INVITATION_SECONDS = 2 * 3600
# For each upload form: its job's title, and a description of each file field, or None if it is optional.
FORMS: dict[str, tuple[str, dict[str, str | None]]] = {
    "import": (
        "Importing a game",
        {"board": "a photograph of the board", "cards": "photographs of the cards", "parts": None},
    ),
    "from-picture": ("Making a game from a picture", {"picture": "a picture"}),
    "photographs": ("Adding photographs", {"cards": "photographs of the cards"}),
    "open": ("Opening a pack", {"pack": "a pack's zip file"}),
}
PHONE_FORMS = ("import", "from-picture", "photographs")


@dataclass(frozen=True)
class ReceivedFiles:
    title: str
    files: dict[str, list[Path]]
    release: Callable[[bool], None]

    def start(self, work: Callable[[Job], Json], name: str | None = None, pack_id: str | None = None) -> Json:
        """Start a job on these files. Its title ends with `name`, or else with the first file's name."""

        def work_and_tidy(job: Job) -> Json:
            has_worked = False
            try:
                result, has_worked = work(job), True
                return result
            finally:
                self.release(has_worked)

        name = name or next(iter(self.files.values()))[0].name
        return job_list().start(f"{self.title}: {name}", work_and_tidy, pack_id)


@dataclass
class Invitation:
    """A token that lets a phone add files to one form, and nothing else."""

    uploads: Uploads
    last_used: float
    token: str = field(default_factory=lambda: secrets.token_urlsafe(16))
    is_in_use: bool = False


class UploadManager:
    def __init__(self, folder: Path, clock: Callable[[], float]) -> None:
        # Delete what a killed server left behind, because photographs can hold a location.
        shutil.rmtree(folder, ignore_errors=True)
        self._folder, self._clock = folder, clock
        self._invitations: dict[str, Invitation] = {}
        self._lock = threading.RLock()

    def invitation(self, form: str) -> Invitation | None:
        with self._lock:
            found = self._invitations.get(form)
            if found and not found.is_in_use and self._clock() - found.last_used > INVITATION_SECONDS:
                self.withdraw(form)
            return self._invitations.get(form)

    def expire(self) -> None:
        """Delete the files of invitations that have run out."""
        for form in PHONE_FORMS:
            self.invitation(form)

    def invite(self, form: str) -> Invitation:
        """Return the form's open invitation, or a new one."""
        with self._lock:
            found = self.invitation(form) or Invitation(self._uploads(form), self._clock())
            return self._invitations.setdefault(form, found)

    def withdraw(self, form: str) -> None:
        with self._lock:
            if found := self._invitations.get(form):
                _require_idle(found)
                self._invitations.pop(form).uploads.discard()

    def admit(self, token: str) -> Uploads:
        """Return the uploads that this token may add files to. Raises if the token is unknown."""
        with self._lock:
            for found in map(self.invitation, PHONE_FORMS):
                if found and secrets.compare_digest(found.token.encode(), token.encode(errors="replace")):
                    _require_idle(found)
                    found.last_used = self._clock()
                    return found.uploads
        raise Refusal("This link has been used or has run out. Scan a new code in the Library.", 404)

    @contextmanager
    def receiving(self, form: str) -> Iterator[ReceivedFiles]:
        """Receive the request's files and yield them. If the block raises, they are released."""
        (title, fields), own = FORMS[form], self._uploads(form)
        claimed = None

        def release(has_worked: bool) -> None:
            """Delete the form's files.

            A phone's files are kept after a failure, since the phone may have no copy.
            """
            own.discard()
            with self._lock:
                if claimed:
                    claimed.is_in_use, claimed.last_used = False, self._clock()
                    if has_worked:
                        self.withdraw(form)

        try:
            own.receive()
            claimed = self._claim(form) if "phone" in request.form else None
            files = {
                name: own.files(name) + (claimed.uploads.files(name) if claimed else []) for name in fields
            }
            for name, what in fields.items():
                if what and not files[name]:
                    raise InputError(f"Choose {what}.")
            yield ReceivedFiles(title, files, release)
        except BaseException:
            release(False)
            raise

    def _claim(self, form: str) -> Invitation:
        with self._lock:
            found = self.invitation(form)
            if found is None:
                raise Refusal("The phone's photographs are no longer kept. Send them again.", 404)
            _require_idle(found)
            found.is_in_use = True
            return found

    def _uploads(self, form: str) -> Uploads:
        return Uploads(self._folder, tuple(FORMS[form][1]))


def _require_idle(invitation: Invitation) -> None:
    if invitation.is_in_use:
        raise Refusal("The phone's photographs are being read. Wait until that is done.", 409)


def upload_manager() -> UploadManager:
    return services().parts[UploadManager]
