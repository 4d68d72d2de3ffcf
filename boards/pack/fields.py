"""Typed access to JSON that nobody vouches for: a wrong shape is one line that says where."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import NoReturn, Self, TypeVar

from vision.errors import InputError

Choice = TypeVar("Choice", bound=str)


@dataclass(frozen=True)
class Field:
    """A value of a JSON document, with the way to it."""

    value: object
    where: str

    @classmethod
    def parse(cls, data: bytes, file_name: str) -> Self:
        try:
            return cls(json.loads(data), file_name)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{file_name} is not valid JSON ({error})") from None

    def refuse(self, wanted: str) -> NoReturn:
        fault = "is missing: it must be" if self.value is None else "must be"
        raise InputError(f"{self.where} {fault} {wanted}")

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, key: str) -> "Field":
        if not isinstance(self.value, dict):
            self.refuse("an object")
        return Field(self.value.get(key), f"{self.where} > {key}")

    def items(self, least: int = 0, most: int = 10_000) -> list["Field"]:
        if not isinstance(self.value, list) or not least <= len(self.value) <= most:
            self.refuse(f"a list of {least if least == most else f'{least} to {most}'} entries")
        return [Field(item, f"{self.where}[{index}]") for index, item in enumerate(self.value)]

    def number(self, low: float = -1e6, high: float = 1e6) -> float:
        value = self.value
        if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
            self.refuse(f"a number from {low:.0f} to {high:.0f}")
        return float(value)

    def integer(self, low: int = 0, high: int = 999_999) -> int:
        value = self.value
        if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
            self.refuse(f"a whole number from {low} to {high}")
        return value

    def text(self, longest: int = 1000) -> str:
        if not isinstance(self.value, str) or len(self.value) > longest:
            self.refuse(f"text of at most {longest} characters")
        # JSON can spell half a surrogate pair, which no page, terminal or file name can take.
        return self.value.encode(errors="replace").decode()

    def choice(self, choices: Collection[Choice]) -> Choice:
        if self.value not in list(choices):
            self.refuse("one of " + ", ".join(choices))
        return next(choice for choice in choices if choice == self.value)
