"""What an import leaves for a person to check, kept among the pack's extra files."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from boards.pack import COLOURS, Colour, Pack
from rules import Fields
from vision.errors import InputError

_FILE = "review.json"
_MAX_NOTES = 100


@dataclass(frozen=True)
class Unplaced:
    """A card that was seen and not located. Its `id` is one that no card of the pack has."""

    id: int
    source: str
    reason: str
    colour: Colour
    picture: bytes = field(repr=False)


@dataclass(frozen=True)
class Review:
    """`doubts` and `portraits` (the cards as photographed, JPEG) go by card id. `notes` are on files."""

    doubts: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    unplaced: tuple[Unplaced, ...] = ()
    notes: tuple[str, ...] = ()
    portraits: Mapping[int, bytes] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, pack: Pack) -> Self:
        if _FILE not in pack.extras:
            return cls()
        review = Fields.parse(pack.extras[_FILE], _FILE, InputError)
        doubts = {entry.integer("id"): entry.texts("doubts") for entry in review.objects("doubtful")}
        unplaced = tuple(
            Unplaced(
                number,
                entry.text("source", least=0),
                entry.text("reason", least=0),
                entry.choice("colour", COLOURS),
                data,
            )
            for entry in review.objects("unplaced")
            if (data := pack.extras.get(_picture_name(number := entry.integer("id"))))
        )
        ids = _ids(pack, unplaced)
        portraits = {number: data for number in ids if (data := pack.extras.get(_portrait_name(number)))}
        return cls(doubts, unplaced, review.texts("notes"), portraits)

    def attached_to(self, pack: Pack) -> Pack:
        """The pack with this review in place of its own, less whatever concerns cards that it has lost."""
        ids = _ids(pack, self.unplaced)
        review = {
            "doubtful": [
                {"id": card.id, "doubts": doubts}
                for card in pack.cards
                if (doubts := self.doubts.get(card.id))
            ],
            "unplaced": [
                {"id": card.id, "source": card.source, "reason": card.reason, "colour": card.colour}
                for card in self.unplaced
            ],
            "notes": self.notes[:_MAX_NOTES],
        }
        extras = {name: data for name, data in pack.extras.items() if not name.startswith("review")}
        extras |= {_portrait_name(number): data for number, data in self.portraits.items() if number in ids}
        extras |= {_picture_name(card.id): card.picture for card in self.unplaced}
        return replace(pack, extras={**extras, _FILE: json.dumps(review, indent=1).encode()})

    def next_id(self, pack: Pack) -> int:
        return 1 + max(_ids(pack, self.unplaced), default=0)


def _ids(pack: Pack, unplaced: tuple[Unplaced, ...]) -> set[int]:
    return {card.id for card in pack.cards} | {card.id for card in unplaced}


def _portrait_name(card_id: int) -> str:
    return f"review-card-{card_id}.jpg"


def _picture_name(card_id: int) -> str:
    return f"review-unplaced-{card_id}.png"
