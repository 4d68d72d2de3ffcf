"""Validates what a browser sent. Each function returns a clean value or raises `InputError`."""

import unicodedata
from collections.abc import Mapping
from typing import Any

from flask import request

from common.errors import InputError
from common.fields import Fields
from common.fields import Json as Json
from rules.names import one_line

MAX_JSON_BYTES = 64_000
MAX_NAME_LENGTH = 24


def json_body() -> Json:
    request.max_content_length = MAX_JSON_BYTES
    try:
        body = request.get_json(silent=True)
    except RecursionError:
        body = None
    if not isinstance(body, dict):
        raise InputError("the request must be a JSON object")
    return body


def read(data: Mapping[str, Any]) -> Fields:
    return Fields(data, "", InputError)


def clean_name(value: object, what: str = "a name", limit: int = MAX_NAME_LENGTH) -> str:
    """Return a typed name on one line. Markup is kept, because pages always show names as text."""
    name = one_line(value) if isinstance(value, str) else ""
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
        raise InputError(f"{what} cannot be empty")
    if len(name) > limit:
        raise InputError(f"{what} can have at most {limit} characters")
    return name
