"""The notes that an import leaves for a person to check. They are stored among the pack's extra files."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Self

from boards.pack import COLOURS, Colour, Pack, Place
from boards.pack.manifest import MAX_CARDS, MAX_NAME_LENGTH, MAX_NUMBER, parse_place
from common.errors import InputError
from common.fields import Fields
from vision.geometry import Point

_FILE = "review.json"
_MAX_NOTES = 100
_MAX_PHOTOGRAPHS = 500

Corners = tuple[Point, ...]


@dataclass(frozen=True)
class Unplaced:
    """A card that was seen and not located. Its `id` is one that no card of the pack has."""

    id: int
    source: str
    reason: str
    colour: Colour
    picture: bytes = field(repr=False)
    name: str | None = None


@dataclass(frozen=True)
class Dropped:
    """A card that a person has deleted.

    A small picture is kept, so that a later import does not add it again.
    """

    id: int
    place: Corners | None
    picture: bytes = field(repr=False)


@dataclass(frozen=True)
class Outlined:
    """Where a card lies in a photograph."""

    card: int
    corners: Corners
    is_round: bool = False


@dataclass(frozen=True)
class Photograph:
    """What was read from a photograph. The picture shows somebody's home, so it is no part of the pack.

    `key` is a digest of its pixels. `board` has the board's corners, if it shows the board.
    """

    key: str
    name: str
    width: int
    height: int
    outlines: tuple[Outlined, ...] = ()
    board: Corners | None = None


@dataclass(frozen=True)
class Review:
    """What a person should check in an imported pack, and what they have corrected.

    `doubts`, `portraits` (the cards as photographed, JPEG) and `printed` zones are keyed by card id. `notes`
    are on files. `corrected` cards, and a chosen grid, are as a person left them. `candidates` are the
    likeliest places of a puzzle's unplaced and doubtful targets, by id, the best first.
    """

    doubts: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    unplaced: tuple[Unplaced, ...] = ()
    notes: tuple[str, ...] = ()
    portraits: Mapping[int, bytes] = field(default_factory=dict, repr=False)
    photographs: tuple[Photograph, ...] = ()
    dropped: tuple[Dropped, ...] = ()
    corrected: frozenset[int] = frozenset()
    printed: Mapping[int, int] = field(default_factory=dict)
    is_grid_chosen: bool = False
    candidates: Mapping[int, tuple[Place, ...]] = field(default_factory=dict)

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
                entry.text("name", MAX_NAME_LENGTH) if entry.has("name") else None,
            )
            for entry in review.objects("unplaced")
            if (data := pack.extras.get(_picture_name(number := entry.integer("id"))))
        )
        ids = _ids(pack, unplaced)
        portraits = {number: data for number in ids if (data := pack.extras.get(_portrait_name(number)))}
        dropped = tuple(
            Dropped(number, entry.corners("place") if entry.has("place") else None, data)
            for entry in _listed(review, "dropped")
            if (data := pack.extras.get(_dropped_name(number := entry.integer("id"))))
        )
        return cls(
            doubts,
            unplaced,
            review.texts("notes"),
            portraits,
            tuple(map(_photograph, _listed(review, "photographs"))),
            dropped,
            frozenset(review.integers("corrected", MAX_NUMBER) if review.has("corrected") else ()),
            {entry.integer("id"): entry.integer("zone") for entry in _listed(review, "printed")},
            # A pack that does not say may have had its grid set by hand.
            review.flag("is_grid_chosen", default=True),
            {
                entry.integer("id"): tuple(parse_place(one, pack.board) for one in entry.objects("places"))
                for entry in _listed(review, "candidates")
            },
        )

    def attached_to(self, pack: Pack) -> Pack:
        """Return the pack with this review in place of its own, leaving out cards that it no longer has."""
        ids = _ids(pack, self.unplaced)
        unsettled = {card.id for card in self.unplaced} | {
            number for number in ids if self.doubts.get(number)
        }
        review = {
            "doubtful": [
                {"id": card.id, "doubts": doubts}
                for card in pack.cards
                if (doubts := self.doubts.get(card.id))
            ],
            "unplaced": [
                {
                    "id": card.id,
                    "source": card.source,
                    "reason": card.reason,
                    "colour": card.colour,
                    "name": card.name,
                }
                for card in self.unplaced
            ],
            "notes": self.notes[:_MAX_NOTES],
            "photographs": [
                asdict(replace(one, outlines=tuple(seen for seen in one.outlines if seen.card in ids)))
                for one in self.photographs[:_MAX_PHOTOGRAPHS]
            ],
            "dropped": [{"id": card.id, "place": card.place} for card in self.dropped[-MAX_CARDS:]],
            "corrected": sorted(self.corrected & ids),
            "printed": [
                {"id": number, "zone": zone} for number, zone in self.printed.items() if number in ids
            ],
            "is_grid_chosen": self.is_grid_chosen,
            "candidates": [
                {"id": number, "places": [asdict(place) for place in places]}
                for number, places in self.candidates.items()
                if number in unsettled
            ],
        }
        if pack.puzzle:
            key = {number: box for number, box in pack.puzzle.key.items() if number in ids}
            pack = replace(pack, puzzle=replace(pack.puzzle, key=key))
        extras = {name: data for name, data in pack.extras.items() if not name.startswith("review")}
        extras |= {_portrait_name(number): data for number, data in self.portraits.items() if number in ids}
        extras |= {_picture_name(card.id): card.picture for card in self.unplaced}
        extras |= {_dropped_name(card.id): card.picture for card in self.dropped[-MAX_CARDS:]}
        return replace(pack, extras={**extras, _FILE: json.dumps(review, indent=1).encode()})

    def next_id(self, pack: Pack) -> int:
        return 1 + max(_ids(pack, self.unplaced) | {card.id for card in self.dropped}, default=0)


def _listed(review: Fields, name: str) -> list[Fields]:
    return review.objects(name) if review.has(name) else []


def _photograph(entry: Fields) -> Photograph:
    return Photograph(
        entry.text("key"),
        entry.text("name", least=0),
        entry.integer("width", 1),
        entry.integer("height", 1),
        tuple(
            Outlined(seen.integer("card"), seen.corners("corners"), seen.flag("is_round"))
            for seen in entry.objects("outlines")
        ),
        entry.corners("board") if entry.has("board") else None,
    )


def _ids(pack: Pack, unplaced: tuple[Unplaced, ...]) -> set[int]:
    return {card.id for card in pack.cards} | {card.id for card in unplaced}


def _portrait_name(card_id: int) -> str:
    return f"review-card-{card_id}.jpg"


def _picture_name(card_id: int) -> str:
    return f"review-unplaced-{card_id}.png"


def _dropped_name(card_id: int) -> str:
    return f"review-dropped-{card_id}.png"
