"""Describes a game's settings once, for the lobby to draw and the server to check."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from common.errors import InputError
from webapp.inputs import Json, clean_name, read

MAX_TEXT_LENGTH = 80


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    picture: str = ""
    """A picture's URL. Choices that have one are drawn as tiles."""


@dataclass(frozen=True)
class Field:
    """One setting of a form.

    A number or text whose `default` is None may be left empty. The lobby does not draw `hidden` ones.
    """

    key: str
    label: str
    kind: Literal["switch", "number", "choice", "text", "hidden"]
    default: Any = None
    low: int = 0
    high: int = MAX_TEXT_LENGTH
    """The largest number, or the longest text."""
    choices: Sequence[Choice] = ()
    help: str = ""
    when: Mapping[str, Any] = field(default_factory=dict)
    """The field is shown only while the room's settings have these values."""
    house: bool = False
    """Whether the field is listed under "House options"."""
    exclusive: bool = False
    """Whether this seat switch is on for at most one seat. It starts on for the host's first seat."""

    def read(self, value: object) -> Any:
        if value in (None, "") and self.default is None:
            return None
        named = read({self.label: value})
        if self.kind == "number":
            return named.integer(self.label, self.low, self.high)
        if self.kind == "choice":
            if any(each.picture for each in self.choices) and all(
                each.value != value for each in self.choices
            ):
                raise InputError(f"{self.label} must be one of those on show: that one may have been deleted")
            return named.choice(self.label, [each.value for each in self.choices])
        return named.flag(self.label) if self.kind == "switch" else clean_name(value, self.label, self.high)


def read_form(fields: Sequence[Field], current: Json, changes: Json) -> Json:
    """Return the settings after validating and applying `changes`. Missing ones get their defaults."""
    by_key = {each.key: each for each in fields}
    if unknown := changes.keys() - by_key.keys():
        raise InputError(f"there is no setting {min(unknown)[:40]!r}")
    defaults = {each.key: each.default for each in fields}
    return defaults | current | {key: by_key[key].read(value) for key, value in changes.items()}
