"""Reading what a browser sent. Each reader returns a clean value or says what is wrong with it."""

import math
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

from flask import request

from vision.errors import InputError

Json = dict[str, Any]
MAX_JSON_BYTES = 64_000
MAX_NAME_LENGTH = 24
DIRECTION_OVERRIDES = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))


def json_body() -> Json:
    request.max_content_length = MAX_JSON_BYTES
    try:
        body = request.get_json(silent=True)
    except RecursionError:
        body = None
    if not isinstance(body, dict):
        raise InputError("the request must be a JSON object")
    return body


def number(data: Mapping[str, Any], key: str, low: float = -1e9, high: float = 1e9) -> float:
    value = data.get(key)
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise InputError(f"{key} must be a number")
    if not low <= value <= high or not math.isfinite(value):
        raise InputError(f"{key} must be between {low:g} and {high:g}")
    return float(value)


def integer(data: Mapping[str, Any], key: str, low: int = 0, high: int = 10**9) -> int:
    value = number(data, key, low, high)
    if not value.is_integer():
        raise InputError(f"{key} must be a whole number")
    return int(value)


def choice(data: Mapping[str, Any], key: str, choices: Collection[str]) -> str:
    value = data.get(key)
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{key} must be one of: {', '.join(choices)}")
    return value


def mapping(data: Mapping[str, Any], key: str) -> Json:
    """A nested object; empty if it is left out."""
    value = data.get(key, {})
    if not isinstance(value, dict):
        raise InputError(f"{key} must be a JSON object")
    return value


def clean_name(value: object, what: str = "a name", limit: int = MAX_NAME_LENGTH) -> str:
    """A name as typed, on one line. Markup is kept: whatever shows a name treats it as text."""
    words = unicodedata.normalize("NFC", value).split() if isinstance(value, str) else []
    name = "".join(
        letter
        for letter in " ".join(words)
        if unicodedata.category(letter) not in ("Cc", "Cs") and letter not in DIRECTION_OVERRIDES
    ).strip()
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
        raise InputError(f"{what} cannot be empty")
    if len(name) > limit:
        raise InputError(f"{what} can have at most {limit} characters")
    return name
