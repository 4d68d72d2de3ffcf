"""Strict reading of untrusted JSON: options, actions and records."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from rules.errors import RulesError

Json: TypeAlias = dict[str, Any]

MAX_INTEGER = 2**53 - 1  # the largest that a browser holds exactly
MAX_DEPTH = 12
MAX_TEXT = 1000


def quote(value: object) -> str:
    """A short one-line rendering of anything that a user sent, for a message."""
    if isinstance(value, str):
        return repr(value if len(value) <= 40 else value[:40] + "...")
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int | float):
        return "a huge number" if abs(value) > MAX_INTEGER else str(value)
    return "a list" if isinstance(value, list | tuple) else "an object"


def copy_object(value: object, what: str, error: type[RulesError], max_values: int) -> Json:
    """A private copy of a JSON object. Refuses whatever would not survive being stored and read back."""
    budget = max_values

    def copy(item: object, depth: int) -> Any:
        nonlocal budget
        budget -= 1
        if budget < 0 or depth > MAX_DEPTH:
            raise error(f"{what}: too large, or nested too deeply")
        if isinstance(item, str):
            if len(item) > MAX_TEXT or any("\ud800" <= letter <= "\udfff" for letter in item):
                raise error(f"{what}: a text is not valid Unicode, or is over {MAX_TEXT} characters")
            return str(item)
        if item is None or (isinstance(item, int | float) and abs(item) <= MAX_INTEGER):  # NaN fails too
            return item
        if isinstance(item, list | tuple):
            return [copy(each, depth + 1) for each in item]
        if isinstance(item, Mapping) and all(isinstance(key, str) for key in item):
            return {copy(key, depth): copy(each, depth + 1) for key, each in item.items()}
        raise error(f"{what}: holds a value that JSON cannot carry exactly")

    if not isinstance(value, Mapping):
        raise error(f"{what} must be an object, not {quote(value)}")
    copied: Json = copy(value, 0)
    return copied


class Fields:
    """The fields of one JSON object, read by name and type. A null counts as absent.

    >>> from rules.errors import BadOptions
    >>> Fields({"players": 3}, "options", BadOptions, ["players"]).integer("players", 2, 4)
    3
    """

    def __init__(self, value: object, what: str, error: type[RulesError], known: Iterable[str]) -> None:
        if not isinstance(value, Mapping):
            raise error(f"{what} must be an object, not {quote(value)}")
        names = set(known)
        for key in value:
            if key not in names:
                raise error(f"{what}: unknown field {quote(key)}")
        self._value, self._what, self._error = value, what, error

    def has(self, name: str) -> bool:
        return self._value.get(name) is not None

    def raw(self, name: str, default: object = None) -> object:
        """The unchecked value. With no default, the field is required."""
        value = self._value[name] if self.has(name) else default
        if value is None:
            raise self._error(f"{self._what}: {name} is missing")
        return value

    def refusal(self, name: str, expected: str, value: object) -> RulesError:
        return self._error(f"{self._what}: {name} must be {expected}, not {quote(value)}")

    def integer(self, name: str, low: int = 0, high: int = MAX_INTEGER, default: int | None = None) -> int:
        return self._whole(name, self.raw(name, default), low, high)

    def optional_integer(self, name: str, low: int = 0, high: int = MAX_INTEGER) -> int | None:
        return self.integer(name, low, high) if self.has(name) else None

    def number(self, name: str, low: float, high: float, default: float | None = None) -> float:
        value = self.raw(name, default)
        if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
            raise self.refusal(name, f"a number from {low} to {high}", value)
        return value

    def per_seat(
        self, name: str, players: int, low: int, high: int, default: int | None = None
    ) -> tuple[int, ...]:
        """One whole number for everybody, or a list with one for each seat."""
        value = self.raw(name, default)
        values = value if isinstance(value, list) else [value] * players
        if len(values) != players:
            raise self._error(f"{self._what}: {name} has {len(values)} entries for {players} players")
        return tuple(self._whole(name, each, low, high) for each in values)

    def flag(self, name: str, default: bool) -> bool:
        value = self.raw(name, default)
        if not isinstance(value, bool):
            raise self.refusal(name, "true or false", value)
        return value

    def text(self, name: str, longest: int, default: str | None = None) -> str:
        value = self.raw(name, default)
        if not isinstance(value, str) or not 0 < len(value) <= longest:
            raise self.refusal(name, f"a text of 1 to {longest} characters", value)
        return value

    def choice(self, name: str, choices: Iterable[str], default: str | None = None) -> str:
        value, allowed = self.raw(name, default), list(choices)
        if not isinstance(value, str) or value not in allowed:
            raise self.refusal(name, "one of " + ", ".join(allowed), value)
        return value

    def items(self, name: str, most: int) -> list[object]:
        value = self.raw(name)
        if not isinstance(value, list):
            raise self.refusal(name, "a list", value)
        if len(value) > most:
            raise self._error(f"{self._what}: {name} has {len(value)} entries; the limit is {most}")
        return value

    def _whole(self, name: str, value: object, low: int, high: int) -> int:
        if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
            raise self.refusal(name, f"a whole number from {low} to {high}", value)
        return value
