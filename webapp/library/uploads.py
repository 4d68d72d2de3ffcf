"""Uploaded files, kept in a folder of the data directory until the job that reads them ends."""

import re
import shutil
import tempfile
import threading
from collections import defaultdict
from pathlib import Path

from flask import request
from werkzeug.datastructures import FileStorage

from webapp.errors import Refusal

MAX_UPLOAD_MEGABYTES = 1000
MAX_UPLOAD_FILES = 500
_MAX_NAME_BYTES = 120
# Any other field keeps only its newest file.
_TAKES_SEVERAL = {"cards", "parts"}


class Uploads:
    """Uploaded files by form field. They keep their own names, so that messages can name them."""

    def __init__(self, parent: Path, fields: tuple[str, ...]) -> None:
        self.fields = fields
        self._files: dict[str, list[Path]] = defaultdict(list)
        self._bytes = 0
        self._lock = threading.Lock()
        try:
            parent.mkdir(exist_ok=True)
            self._folder = tempfile.TemporaryDirectory(dir=parent, ignore_cleanup_errors=True)
        except OSError as error:
            raise _not_stored(error) from None

    def files(self, field: str) -> list[Path]:
        return list(self._files[field])

    def counts(self) -> dict[str, int]:
        return {field: len(self._files[field]) for field in self.fields}

    def receive(self) -> None:
        """Add the files of the current request."""
        self._require_room(request.content_length or 0)
        request.max_content_length = MAX_UPLOAD_MEGABYTES * 10**6
        try:
            sent = [(field, file) for field in self.fields for file in request.files.getlist(field)]
            with self._lock:
                for field, file in sent:
                    if file.filename:
                        self._store(field, file)
        except OSError as error:
            raise _not_stored(error) from None

    def discard(self) -> None:
        self._folder.cleanup()

    def _store(self, field: str, file: FileStorage) -> None:
        if sum(self.counts().values()) >= MAX_UPLOAD_FILES:
            raise Refusal(
                f"That is over the limit of {MAX_UPLOAD_FILES} files. Add the rest afterwards.", 413
            )
        path = Path(tempfile.mkdtemp(dir=self._folder.name), _plain_name(file.filename or ""))
        try:
            file.save(path)
            self._require_room(size := path.stat().st_size)
        except (OSError, Refusal):
            shutil.rmtree(path.parent, ignore_errors=True)
            raise
        self._bytes += size
        if field not in _TAKES_SEVERAL and self._files[field]:
            self._bytes -= (replaced := self._files[field].pop()).stat().st_size
            shutil.rmtree(replaced.parent, ignore_errors=True)
        self._files[field].append(path)

    def _require_room(self, size: int) -> None:
        if self._bytes + size > MAX_UPLOAD_MEGABYTES * 10**6:
            raise Refusal(
                f"That is over the limit of {MAX_UPLOAD_MEGABYTES} MB. Add the rest afterwards.", 413
            )


def _not_stored(error: OSError) -> Refusal:
    return Refusal(f"The files could not be stored: {error.strerror or error}.", 507)


def _plain_name(name: str) -> str:
    """Return the last part of a file name, without characters that some file system would refuse."""
    last = re.sub(r'[<>:"|?*\x00-\x1f]', "_", re.split(r"[/\\]", name)[-1])
    plain = last.encode(errors="replace")[-_MAX_NAME_BYTES:].decode(errors="ignore").rstrip(". ") or "file"
    is_device = re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", plain)  # on Windows
    return f"_{plain}" if is_device else plain
