"""Uploaded files, kept in a temporary folder until the job that reads them ends."""

import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from flask import request

from vision.errors import InputError
from webapp.errors import Refusal
from webapp.inputs import Json
from webapp.jobs import Job
from webapp.services import services

MAX_UPLOAD_MEGABYTES = 1000
_MAX_NAME_BYTES = 120


class Uploads:
    def __init__(self) -> None:
        if (request.content_length or 0) > MAX_UPLOAD_MEGABYTES * 10**6:
            raise Refusal(
                f"That is over the limit of {MAX_UPLOAD_MEGABYTES} MB. Add the rest afterwards.", 413
            )
        request.max_content_length = MAX_UPLOAD_MEGABYTES * 10**6
        self._folder = tempfile.TemporaryDirectory(prefix="zoomin-upload-", ignore_cleanup_errors=True)

    def save(self, field: str, what: str) -> list[Path]:
        """The field's files, under their own names, so that messages can name them."""
        paths = []
        try:
            for number, upload in enumerate(file for file in request.files.getlist(field) if file.filename):
                paths.append(Path(self._folder.name, f"{field}-{number}", _plain_name(upload.filename or "")))
                paths[-1].parent.mkdir()
                upload.save(paths[-1])
        except OSError as error:
            raise Refusal(f"The files could not be stored: {error.strerror}.", 507) from None
        if not paths:
            raise InputError(f"Choose {what}.")
        return paths

    def start(self, title: str, work: Callable[[Job], Json]) -> Json:
        def work_and_tidy(job: Job) -> Json:
            with self._folder:
                return work(job)

        return {"job": services().jobs.start(title, work_and_tidy).id}


def _plain_name(name: str) -> str:
    """The last part of the name, without what some file system would refuse."""
    last = re.sub(r'[<>:"|?*\x00-\x1f]', "_", re.split(r"[/\\]", name)[-1])
    return last.encode(errors="replace")[-_MAX_NAME_BYTES:].decode(errors="ignore").rstrip(". ") or "file"
