"""Turns errors into one sentence for the browser, as JSON or as a page."""

import errno
import sqlite3

from flask import Flask, current_app, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from common.errors import InputError
from rules import RulesError
from webapp.storage import explain_fault, is_storage_fault

DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)
SENTENCES = {
    404: "We looked everywhere, and that page is not here.",
    413: "That is too large to send.",
    500: "Something went wrong in zoomin. The terminal where it runs has the details.",
}


class Refusal(InputError):
    """A request that is turned down, with its HTTP status. A plain `InputError` is a 400."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


def register_error_handlers(app: Flask) -> None:
    app.register_error_handler(InputError, _refused)
    app.register_error_handler(RulesError, _rules_refused)
    app.register_error_handler(sqlite3.Error, _storage_failed)
    app.register_error_handler(OSError, _system_failed)
    app.register_error_handler(HTTPException, _http_error)


def _refused(error: InputError) -> ResponseReturnValue:
    return _explain(str(error), getattr(error, "status", 507 if _is_due_to_the_disk(error) else 400))


def _is_due_to_the_disk(error: BaseException | None) -> bool:
    """Return whether the error, or any error that led to it, was a full or read-only disk."""
    if isinstance(error, OSError) and error.errno in DISK_ERRORS:
        return True
    return error is not None and _is_due_to_the_disk(error.__context__)


def _rules_refused(error: RulesError) -> ResponseReturnValue:
    statuses = {"not-allowed": 403, "bad-action": 400, "bad-options": 400}
    return _explain(str(error).removeprefix("options: "), statuses.get(error.code, 409))


def _storage_failed(error: sqlite3.Error) -> ResponseReturnValue:
    if not is_storage_fault(error):
        raise error
    current_app.logger.error("The database failed: %s", error)
    return _explain(explain_fault(error), 507)


def _system_failed(error: OSError) -> ResponseReturnValue:
    """Report a full disk.

    Flask writes a large upload to a temporary file before any view could catch the error.
    """
    if error.errno not in DISK_ERRORS:
        raise error
    return _explain(f"That could not be saved: {str(error.strerror).lower()}.", 507)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    return _explain(SENTENCES.get(status, error.description or error.name), status)


def _explain(message: str, status: int) -> ResponseReturnValue:
    if not message.startswith("zoomin"):
        message = message[:1].upper() + message[1:]
    if request.path.startswith("/api/") or "text/html" not in request.headers.get("Accept", ""):
        return jsonify(error=message), status
    return render_template("error.html", message=message), status
