"""Making a graded deck from the things in a picture, with things that are alike on one card."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from boards.difficulty import DECK_SIZE, DifficultyMeter, deal_colours
from boards.from_picture.alike import Kind, kinds_of, matches_of
from boards.from_picture.scenery import without_print_or_scenery
from boards.from_picture.things import SMALLEST, Thing
from boards.grid import Box, Grid
from boards.importing.board_reader import Board
from boards.pack import Card, Colour, Pack, Picture, Place
from boards.pack.manifest import MAX_CARDS
from boards.progress import Progress, silent
from boards.puzzle.marks import clipped, cut
from boards.review import Review
from common.errors import InputError
from vision.loading import Pixels, flatten
from vision.matching import Matcher

SIZES = ("any", "larger", "smaller")
# The score that a card needs, by the number of things that reach the first: a crowd breeds false ones.
_GOOD = (20, 60, 150), (0.14, 0.18, 0.22)
# This is enough to fill up a deck that is too small to play with.
_PASSABLE = 0.08
_COPY_SCORE = 0.95
# Each card that a zone already has counts against its next thing by this factor.
_CROWDING = 0.97
_LARGE_FIRST = 0.6
"""A thing's place in the deck goes by its score times this power of its size."""
_LEAST_BOX = 20


@dataclass(frozen=True)
class Wishes:
    cards: int = DECK_SIZE
    """At most."""
    size: str = "any"
    """One of SIZES. The last two choose among the larger or the smaller half of the things."""
    fewest: int = 1
    """Doubtful things make up this many, where there are any."""
    smallest: int = SMALLEST
    """The root of a card's area, in pixels."""

    def __post_init__(self) -> None:
        if not 1 <= self.cards <= MAX_CARDS:
            raise InputError(f"a deck has 1 to {MAX_CARDS} cards, not {self.cards}")


def pack_of_things(
    board: Board,
    things: list[Thing],
    wishes: Wishes,
    name: str | None = None,
    grid: Grid | None = None,
    progress: Progress = silent,
) -> Pack:
    """Make a pack with a card for each kind of thing. It may have no cards."""
    progress(0.4, "Studying the picture")
    pack = board.empty_pack(name, grid)
    bar = float(np.interp(sum(thing.score >= _GOOD[1][0] for thing in things), *_GOOD))
    things = without_print_or_scenery(board.pixels, [thing for thing in things if thing.score >= _PASSABLE])
    wanted, meter = _in_order(things, bar, pack, wishes), DifficultyMeter(board.pixels)
    kinds: list[Kind] = []
    for kinds in kinds_of(board.pixels, wanted[: 3 * wishes.cards], things):
        progress(0.5 + 0.5 * len(kinds) / min(wishes.cards, len(wanted)), "Checking each thing")
        if kinds and len(kinds) >= (wishes.cards if kinds[-1].thing.score >= bar else wishes.fewest):
            break
    kinds = [kind for index, kind in enumerate(kinds) if kind.thing.score >= bar or index < wishes.fewest]
    cards = [
        _card(pack, meter, number, cut(board.pixels, kind.boxes[0]).copy(), tuple(map(_place, kind.boxes)))
        for number, kind in enumerate(kinds[: wishes.cards], 1)
    ]
    dealt = deal_colours([card.difficulty or 0 for card in cards])
    cards = [
        replace(card, colour=colour, yellow_kind=kind)
        for card, (colour, kind) in zip(cards, dealt, strict=True)
    ]
    shortage = [_shortage(len(cards), wishes)] * (len(cards) < wishes.cards)
    return Review(notes=(*board.advice, *shortage)).attached_to(replace(pack, cards=tuple(cards)))


def add_box_card(pack: Pack, box: Box) -> Pack:
    """Add a card for what a person has drawn a box round, in the colour of cards about as hard."""
    left, top, right, bottom = box = clipped(box, pack.width, pack.height)
    if min(right - left, bottom - top) < _LEAST_BOX:
        raise InputError(f"That box is too small: a card needs {_LEAST_BOX} pixels each way.")
    if (right - left) * (bottom - top) > pack.width * pack.height / 4:
        raise InputError("That box is too large: a card shows at most a quarter of the board.")
    board = flatten(pack.board.pixels)
    drawn = _place(box)
    copies = [Place.from_match(each) for each in matches_of(Matcher(board), box) if each.score > _COPY_SCORE]
    places = (drawn, *(place for place in copies if drawn.distance_to(place.x, place.y) > 0))
    card = _card(pack, DifficultyMeter(board), Review.of(pack).next_id(pack), cut(board, box).copy(), places)
    return replace(pack, cards=(*pack.cards, replace(card, colour=_colour_like(card, pack))))


def _in_order(things: list[Thing], bar: float, pack: Pack, wishes: Wishes) -> list[Thing]:
    """Return the good things, large ones first and spread over the zones, and then the passable ones."""
    things = [thing for thing in things if thing.size >= wishes.smallest]
    good = [thing for thing in things if thing.score >= bar]
    if wishes.size != "any":
        half = sorted(good, key=lambda thing: thing.size, reverse=wishes.size == "larger")[
            : (len(good) + 1) // 2
        ]
        good = [thing for thing in good if thing in half]
    before: Counter[int] = Counter()
    merits = {}
    for thing in good:
        box = thing.box
        zone = pack.zone_of((box.left + box.right) / 2, (box.top + box.bottom) / 2)
        merits[thing] = (
            thing.score * thing.size**_LARGE_FIRST * _CROWDING ** (before[zone] * len(pack.grid.numbers) / 24)
        )
        before[zone] += 1
    passable = [thing for thing in things if thing.score < bar]
    return sorted(good, key=merits.__getitem__, reverse=True) + passable[: 3 * wishes.fewest]


def _place(box: Box) -> Place:
    return Place.from_box(*(edge - 0.5 for edge in box))


def _card(
    pack: Pack, meter: DifficultyMeter, number: int, picture: Pixels, places: tuple[Place, ...]
) -> Card:
    zone, difficulty = pack.zone_of(places[0].x, places[0].y), meter.measure(picture, places).overall
    return Card(number, Picture.from_pixels(picture), "green", zone, places, difficulty=difficulty)


def _colour_like(card: Card, pack: Pack) -> Colour:
    graded = [other for other in pack.cards if other.difficulty is not None and other.colour != "yellow"]
    return min(
        graded, key=lambda other: abs((other.difficulty or 0) - (card.difficulty or 0)), default=card
    ).colour


def _shortage(cards: int, wishes: Wishes) -> str:
    kind = "whole" if wishes.size == "any" else wishes.size
    return (
        f"The deck has {cards} card{'s' * (cards != 1)}, not {wishes.cards}: "
        f"no more {kind} things stand out in the picture."
    )
