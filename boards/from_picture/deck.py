"""Making a graded deck from the things in a picture, each checked by the matcher."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from boards.difficulty import DECK_SIZE, DifficultyMeter, deal_colours
from boards.from_picture.things import SMALLEST, Thing
from boards.grid import Box, Grid
from boards.importing.board_reader import Board
from boards.pack import Card, Colour, Pack, Picture, Place
from boards.pack.manifest import MAX_CARDS
from boards.progress import Progress, silent
from boards.review import Review
from common.errors import InputError
from vision.cores import in_parallel
from vision.loading import Pixels, flatten
from vision.matching import Matcher

SIZES = ("any", "larger", "smaller")
# The score that a card needs, by the number of things that reach the first: a crowd breeds false ones.
_GOOD = (20, 60, 150), (0.14, 0.18, 0.22)
# This is enough to fill up a deck that is too small to play with.
_PASSABLE = 0.08
# Another spot that scores this much would start a quarrel at the table.
_TWIN_SCORE = 0.85
_COPY_SCORE = 0.95
# Each card that a zone already has counts against its next thing by this factor.
_CROWDING = 0.97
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
    """Make a pack from the things that appear only once on the board. It may have no cards."""
    progress(0.4, "Studying the picture")
    pack = board.empty_pack(name, grid)
    bar = float(np.interp(sum(thing.score >= _GOOD[1][0] for thing in things), *_GOOD))
    things = _in_order(things, bar, pack, wishes)
    cards, repeated = _unique_cards(pack, board.pixels, things, bar, wishes, progress)
    dealt = deal_colours([card.difficulty or 0 for card in cards])
    cards = [
        replace(card, colour=colour, yellow_kind=kind)
        for card, (colour, kind) in zip(cards, dealt, strict=True)
    ]
    shortage = [_shortage(len(cards), repeated, wishes)] * (len(cards) < wishes.cards)
    return Review(notes=(*board.advice, *shortage)).attached_to(replace(pack, cards=tuple(cards)))


def add_box_card(pack: Pack, box: Box) -> Pack:
    """Add a card for what a person has drawn a box round, in the colour of cards about as hard."""
    left, right = (round(min(max(x, 0), pack.width)) for x in sorted((box.left, box.right)))
    top, bottom = (round(min(max(y, 0), pack.height)) for y in sorted((box.top, box.bottom)))
    if min(right - left, bottom - top) < _LEAST_BOX:
        raise InputError(f"That box is too small: a card needs {_LEAST_BOX} pixels each way.")
    if (right - left) * (bottom - top) > pack.width * pack.height / 4:
        raise InputError("That box is too large: a card shows at most a quarter of the board.")
    board, box = flatten(pack.board.pixels), Box(left, top, right, bottom)
    drawn = Place.from_box(left - 0.5, top - 0.5, right - 0.5, bottom - 0.5)
    copies = [place for place in _places(Matcher(board), board, box) if place.score > _COPY_SCORE]
    places = (drawn, *(place for place in copies if drawn.distance_to(place.x, place.y) > 0))
    card = _card(pack, DifficultyMeter(board), Review.of(pack).next_id(pack), _cut(board, box), places)
    return replace(pack, cards=(*pack.cards, replace(card, colour=_colour_like(card, pack))))


def _in_order(things: list[Thing], bar: float, pack: Pack, wishes: Wishes) -> list[Thing]:
    """Return the good things, spread over the zones, followed by the passable ones."""
    things = [thing for thing in things if thing.size >= wishes.smallest and thing.score >= _PASSABLE]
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
        merits[thing] = thing.score * _CROWDING ** (before[zone] * len(pack.grid.numbers) / 24)
        before[zone] += 1
    passable = [thing for thing in things if thing.score < bar]
    return sorted(good, key=merits.__getitem__, reverse=True) + passable[: 3 * wishes.fewest]


def _unique_cards(
    pack: Pack, board: Pixels, things: list[Thing], bar: float, wishes: Wishes, progress: Progress
) -> tuple[list[Card], int]:
    """Return the cards, and how many things were skipped because the picture repeats them."""
    if not things:
        return [], 0
    matcher, meter, things = Matcher(board), DifficultyMeter(board), things[: 3 * wishes.cards]
    cards: list[Card] = []
    repeated = 0
    found = in_parallel(lambda thing: _places(matcher, board, thing.box), things)
    for thing, places in zip(things, found, strict=True):
        if thing.score < bar and len(cards) >= wishes.fewest:
            break
        progress(0.5 + 0.5 * len(cards) / min(wishes.cards, len(things)), "Checking each thing")
        box, close = thing.box, [place for place in places if place.score > _TWIN_SCORE]
        repeated += len(close) > 1
        if len(close) == 1 and box.left < close[0].x < box.right and box.top < close[0].y < box.bottom:
            cards.append(_card(pack, meter, len(cards) + 1, _cut(board, box), (close[0],)))
        if len(cards) == wishes.cards:
            break
    return cards, repeated


def _cut(board: Pixels, box: Box) -> Pixels:
    return board[int(box.top) : int(box.bottom), int(box.left) : int(box.right)].copy()


def _places(matcher: Matcher, board: Pixels, box: Box) -> list[Place]:
    return [
        Place.from_match(match)
        for match in matcher.find_all(_cut(board, box), scales=(0.8, 1.25), look_alikes=True)
    ]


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


def _shortage(cards: int, repeated: int, wishes: Wishes) -> str:
    kind = "whole" if wishes.size == "any" else wishes.size
    twins = f", but for {repeated} that appear more than once" * (repeated > 0)
    return (
        f"The deck has {cards} card{'s' * (cards != 1)}, not {wishes.cards}: "
        f"no more {kind} things stand out in the picture{twins}."
    )
