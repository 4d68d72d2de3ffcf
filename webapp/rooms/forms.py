"""A game's settings, described once: the lobby draws them and the server checks them."""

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
    """A URL. Choices that have one are drawn as tiles."""


@dataclass(frozen=True)
class Field:
    """A number or text whose `default` is None may be left empty. The lobby does not draw `hidden`."""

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
    """Shown only while the room's settings have these values."""
    house: bool = False
    """Folded away under "House options"."""
    sole: bool = False
    """A seat's switch that is on for one seat at most: at first, for the first on the host's device."""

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
    """The defaults, under the current values, under the checked changes."""
    by_key = {each.key: each for each in fields}
    if unknown := changes.keys() - by_key.keys():
        raise InputError(f"there is no setting {min(unknown)[:40]!r}")
    defaults = {each.key: each.default for each in fields}
    return defaults | current | {key: by_key[key].read(value) for key, value in changes.items()}
