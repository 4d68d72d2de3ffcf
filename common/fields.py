"""Validates untrusted JSON. An error is one line that names the field and what it should hold."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias, TypeVar

Json: TypeAlias = dict[str, Any]
Choice = TypeVar("Choice", bound=str)

MAX_INTEGER = 2**53 - 1  # the largest that a browser holds exactly
MAX_DEPTH = 12
MAX_TEXT = 1000
MAX_ENTRIES = 10_000


def quote(value: object) -> str:
    """Return a short, one-line rendering of a user's value, for an error message."""
    if isinstance(value, str):
        return repr(value if len(value) <= 40 else value[:40] + "...")
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int | float):
        return "a huge number" if abs(value) > MAX_INTEGER else str(value)
    return "a list" if isinstance(value, list | tuple) else "an object"


def copy_object(value: object, what: str, error: type[Exception], max_values: int) -> Json:
    """Return a deep copy of a JSON object. Raises `error` for what JSON cannot store exactly."""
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
    """Reads the fields of one JSON object by name and type. A null counts as absent.

    With no `default`, a field is required. With `known`, any other name is refused.

    >>> Fields({"players": 3}, "options", ValueError, ["players"]).integer("players", 2, 4)
    3
    >>> Fields({"size": [4, "x"]}, "the label", ValueError).entries("size", 2).integer("size[1]", 1, 9)
    Traceback (most recent call last):
    ValueError: the label: size[1] must be a whole number from 1 to 9, not 'x'
    """

    def __init__(
        self, value: object, what: str, error: type[Exception], known: Iterable[str] | None = None
    ) -> None:
        if not isinstance(value, Mapping):
            raise error(f"{what} must be an object, not {quote(value)}")
        names = set(value if known is None else known)
        for key in value:
            if key not in names:
                raise error(f"{what}: unknown field {quote(key)}")
        self._value, self._what, self._error = value, what, error

    @classmethod
    def parse(cls, data: bytes, what: str, error: type[Exception]) -> "Fields":
        try:
            value = json.loads(data)
        except (ValueError, RecursionError) as cause:
            raise error(f"{what} is not valid JSON ({cause})") from None
        return cls(value, what, error)

    def __iter__(self) -> Iterator[str]:
        return iter(self._value)

    def has(self, name: str) -> bool:
        return self._value.get(name) is not None

    def raw(self, name: str, default: object = None) -> object:
        """Return the field's value without checking its type."""
        value = self._value[name] if self.has(name) else default
        if value is None:
            raise self._error(f"{self._path(name)} is missing")
        return value

    def invalid(self, name: str, expected: str) -> Exception:
        return self._error(f"{self._path(name)} must be {expected}, not {quote(self._value.get(name))}")

    def integer(self, name: str, low: int = 0, high: int = MAX_INTEGER, default: int | None = None) -> int:
        value = _within(self.raw(name, default), low, high)
        if value is None or not value.is_integer():
            raise self.invalid(name, f"a whole number from {low} to {high}")
        return int(value)

    def optional_integer(self, name: str, low: int = 0, high: int = MAX_INTEGER) -> int | None:
        return self.integer(name, low, high) if self.has(name) else None

    def number(self, name: str, low: float = -1e9, high: float = 1e9, default: float | None = None) -> float:
        value = _within(self.raw(name, default), low, high)
        if value is None:
            raise self.invalid(name, f"a number from {low:.15g} to {high:.15g}")
        return value

    def per_seat(
        self, name: str, players: int, low: int, high: int, default: int | None = None
    ) -> tuple[int, ...]:
        """Read a whole number for each seat, given as one number for all or as a list."""
        value = self.raw(name, default)
        values = value if isinstance(value, list) else [value] * players
        if len(values) != players:
            raise self._error(f"{self._path(name)} has {len(values)} entries for {players} players")
        return tuple(
            Fields({name: each}, self._what, self._error).integer(name, low, high) for each in values
        )

    def flag(self, name: str, default: bool | None = None) -> bool:
        value = self.raw(name, default)
        if not isinstance(value, bool):
            raise self.invalid(name, "true or false")
        return value

    def text(self, name: str, longest: int = MAX_TEXT, default: str | None = None, least: int = 1) -> str:
        value = self.raw(name, default)
        if not isinstance(value, str) or not least <= len(value) <= longest:
            raise self.invalid(name, f"a text of {least} to {longest} characters")
        # JSON can spell half a surrogate pair, which no page, terminal or file name can take.
        return value.encode(errors="replace").decode()

    def choice(self, name: str, choices: Iterable[Choice], default: str | None = None) -> Choice:
        value, allowed = self.raw(name, default), list(choices)
        for choice in allowed:
            if choice == value:
                return choice
        raise self.invalid(name, "one of " + ", ".join(allowed))

    def mapping(self, name: str) -> Json:
        """Return a nested object without checking it, or an empty one if it is left out."""
        value = self.raw(name, {})
        if not isinstance(value, dict):
            raise self.invalid(name, "an object")
        return value

    def nested(self, name: str) -> "Fields":
        return Fields(self.raw(name), self._path(name), self._error)

    def items(self, name: str, most: int, least: int = 0) -> list[object]:
        value = self.raw(name)
        if not isinstance(value, list):
            raise self.invalid(name, "a list")
        if not least <= len(value) <= most:
            bound = f"the limit is {most}" if len(value) > most else f"it needs {least}"
            raise self._error(f"{self._path(name)} has {len(value)} entries; {bound}")
        return value

    def entries(self, name: str, most: int = MAX_ENTRIES, least: int = 0) -> "Fields":
        """Read a list as the fields `name[0]`, `name[1]` and so on."""
        named = {f"{name}[{index}]": item for index, item in enumerate(self.items(name, most, least))}
        return Fields(named, self._what, self._error)

    def objects(self, name: str, most: int = MAX_ENTRIES, least: int = 0) -> list["Fields"]:
        entries = self.entries(name, most, least)
        return [entries.nested(each) for each in entries]

    def texts(self, name: str, most: int = MAX_ENTRIES) -> tuple[str, ...]:
        entries = self.entries(name, most)
        return tuple(entries.text(each, least=0) for each in entries)

    def integers(self, name: str, high: int, least: int = 0) -> tuple[int, ...]:
        entries = self.entries(name, least=least)
        return tuple(entries.integer(each, 0, high) for each in entries)

    def numbers(self, name: str, count: int, low: float = -1e6, high: float = 1e6) -> tuple[float, ...]:
        entries = self.entries(name, count, count)
        return tuple(entries.number(each, low, high) for each in entries)

    def corners(self, name: str) -> tuple[tuple[float, float], ...]:
        """Read a list of four `[x, y]` points."""
        points = self.entries(name, 4, least=4)
        return tuple((x, y) for x, y in (points.numbers(each, 2) for each in points))

    def _path(self, name: str) -> str:
        return f"{self._what}: {name}" if self._what else name


def _within(value: object, low: float, high: float) -> float | None:
    """Return the value if it is a number in the range, or None. NaN and booleans are not numbers here."""
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        return None
    return float(value)
