"""A game's record: all that is needed to play it again."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from common.fields import Fields, Json, copy_object
from rules.action import Action
from rules.errors import BadAction, BadRecord

MAX_OPTION_VALUES = 50_000
MAX_ACTIONS = 20_000
MAX_CHARACTERS = 20_000_000


@dataclass(frozen=True, slots=True)
class Record:
    game: str
    version: int
    options: Mapping[str, Any]
    seed: int
    actions: tuple[Action, ...] = ()

    def to_json(self) -> Json:
        return {
            "game": self.game,
            "version": self.version,
            "options": _copy_options(self.options),
            "seed": self.seed,
            "actions": [action.to_json() for action in self.actions],
        }

    @classmethod
    def from_json(cls, value: object) -> "Record":
        fields = Fields(value, "the record", BadRecord, ["game", "version", "options", "seed", "actions"])
        try:
            actions = tuple(map(Action.from_json, fields.items("actions", MAX_ACTIONS)))
        except BadAction as error:
            raise BadRecord(f"the record: {error}") from error
        options = _copy_options(fields.raw("options"))
        return cls(
            fields.text("game", 40), fields.integer("version"), options, fields.integer("seed"), actions
        )

    def dumps(self) -> str:
        return json.dumps(self.to_json(), separators=(",", ":"))

    @classmethod
    def loads(cls, text: str | bytes) -> "Record":
        if len(text) > MAX_CHARACTERS:
            raise BadRecord(f"the record is over {MAX_CHARACTERS:,} characters long")
        try:
            value = json.loads(text, object_pairs_hook=_without_repeats)
        except RecursionError as error:
            raise BadRecord("the record is nested too deeply") from error
        except ValueError as error:
            raise BadRecord(f"the record is not valid JSON: {error}") from error
        return cls.from_json(value)


def _copy_options(options: object) -> Json:
    return copy_object(options, "the record's options", BadRecord, MAX_OPTION_VALUES)


def _without_repeats(pairs: list[tuple[str, object]]) -> Json:
    result = dict(pairs)
    if len(result) != len(pairs):
        raise ValueError("an object repeats a key")
    return result
