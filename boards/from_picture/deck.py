"""Details of a picture, checked by the matcher and graded into a deck."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from boards.difficulty import DECK_SIZE, DifficultyMeter, deal_colours
from boards.from_picture.details import MIN_CARD_SIDE, Detail, find_details
from boards.grid import Box, Grid
from boards.importing.board_reader import read_board
from boards.pack import Card, Colour, Pack, Picture, Place
from boards.progress import Progress, silent
from boards.review import Review
from vision.cores import in_parallel
from vision.errors import InputError
from vision.loading import Pixels, flatten
from vision.matching import Matcher

# Another spot that scores this much would start a quarrel at the table.
_TWIN_SCORE = 0.85
_COPY_SCORE = 0.95
# Each card that a zone already has counts against its next detail by this factor.
_CROWDING = 0.9
_MOST_TRIED = 3 * DECK_SIZE


def pack_from_picture(
    file: Path,
    *,
    name: str | None = None,
    grid: Grid | None = None,
    crop: bool = False,
    progress: Progress = silent,
) -> Pack:
    """A deck of up to 120 cards. The notes of `Review.of(pack)` say why it is smaller."""
    progress(0, "Looking for details")
    board = read_board(file, crop=crop)
    pack = board.empty_pack(name, grid)
    details = find_details(board.pixels)
    progress(0.25, "Studying the picture")
    cards, repeated = _unique_cards(pack, board.pixels, details, progress) if details else ([], 0)
    why = _why_fewer(pack, len(details), repeated)
    if not cards:
        raise InputError(f"no card can be made from {file.name}: {why}")
    dealt = deal_colours([card.difficulty or 0 for card in cards])
    cards = [
        replace(card, colour=colour, yellow_kind=kind)
        for card, (colour, kind) in zip(cards, dealt, strict=True)
    ]
    shortage = [f"The deck has {len(cards)} cards, not {DECK_SIZE}: {why}."] * (len(cards) < DECK_SIZE)
    return Review(notes=(*board.advice, *shortage)).attached_to(replace(pack, cards=tuple(cards)))


def add_box_card(pack: Pack, box: Box) -> Pack:
    """One more card, of what a person has drawn a box round. It takes the colour of cards about as hard."""
    left, right = (round(min(max(x, 0), pack.width)) for x in sorted((box.left, box.right)))
    top, bottom = (round(min(max(y, 0), pack.height)) for y in sorted((box.top, box.bottom)))
    if min(right - left, bottom - top) < MIN_CARD_SIDE // 2:
        raise InputError(f"That box is too small: a card needs {MIN_CARD_SIDE // 2} pixels each way.")
    if (right - left) * (bottom - top) > pack.width * pack.height / 4:
        raise InputError("That box is too large: a card shows at most a quarter of the board.")
    board, box = flatten(pack.board.pixels), Box(left, top, right, bottom)
    drawn = Place.from_box(left - 0.5, top - 0.5, right - 0.5, bottom - 0.5)
    copies = [place for place in _places(Matcher(board), board, box) if place.score > _COPY_SCORE]
    places = (drawn, *(place for place in copies if drawn.distance_to(place.x, place.y) > 0))
    card = _card(pack, DifficultyMeter(board), Review.of(pack).next_id(pack), _cut(board, box), places)
    return replace(pack, cards=(*pack.cards, replace(card, colour=_colour_like(card, pack))))


def _unique_cards(
    pack: Pack, board: Pixels, details: list[Detail], progress: Progress
) -> tuple[list[Card], int]:
    """The cards, and how many details were passed over because the picture repeats them."""
    matcher, meter = Matcher(board), DifficultyMeter(board)
    boxes = list(islice(_spread_over_zones(details, pack), _MOST_TRIED))
    cards: list[Card] = []
    repeated = 0
    for box, places in zip(boxes, in_parallel(lambda box: _places(matcher, board, box), boxes), strict=True):
        progress(0.35 + 0.65 * len(cards) / DECK_SIZE, "Checking each detail")
        close = [place for place in places if place.score > _TWIN_SCORE]
        repeated += len(close) > 1
        if len(close) == 1 and box.left < close[0].x < box.right and box.top < close[0].y < box.bottom:
            cards.append(_card(pack, meter, len(cards) + 1, _cut(board, box), (close[0],)))
        if len(cards) == DECK_SIZE:
            break
    return cards, repeated


def _spread_over_zones(details: list[Detail], pack: Pack) -> Iterator[Box]:
    before: Counter[int] = Counter()
    ranked = []
    for detail in details:
        box = detail.box
        zone = pack.zone_of((box.left + box.right) / 2, (box.top + box.bottom) / 2)
        ranked.append((detail.score * _CROWDING ** (before[zone] * len(pack.grid.numbers) / 24), box))
        before[zone] += 1
    return (box for _, box in sorted(ranked, reverse=True))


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


def _why_fewer(pack: Pack, details: int, repeated: int) -> str:
    if repeated > details / 4:
        return f"the picture repeats itself, and {repeated} of its {details} details appear more than once"
    if max(pack.width, pack.height) < 1000:
        return f"the picture is small ({pack.width} x {pack.height} pixels) and plain in too many places"
    if details > DECK_SIZE / 2:
        return "that is as many things of its figures' size as stand out in it"
    return "too much of the picture is plain, with few details that stand out"
