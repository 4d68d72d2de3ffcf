"""The corrections that a person makes on a photograph, after which the board is searched again."""

from dataclasses import replace

import cv2
import numpy as np

from boards.grid import Box
from boards.importing.board_reader import MIN_SIDE, board_within
from boards.importing.card_finder import PICTURE_SIDE, Spread, loose_card
from boards.importing.deck import COLOUR_DOUBTS, UNSURE_KIND, Deck, Sighting, is_same_place
from boards.importing.editing import with_card, with_dropped_picture, zoned
from boards.importing.locating import Location, Locator
from boards.pack import Card, Pack, Picture, Place
from boards.progress import Progress, silent
from boards.review import Corners, Outlined, Photograph, Review, Unplaced
from common.errors import InputError
from vision.camera.arrays import Array, limit_side, project, size_of
from vision.cards.straightening import Quad, rectangle, side_lengths
from vision.loading import Pixels, flatten, load_picture

OFF_BOARD = "Its place is outside the board's new corners."
NOT_FOUND_AGAIN = "The cropped picture was not found on the board, so it keeps its place."
_SMALLEST_SIDE = 20


def add_outlined_card(
    pack: Pack, photograph: Photograph, photo: Pixels, corners: Corners, is_round: bool
) -> Pack:
    """Add a card from its four corners in any order, or those of the square round it."""
    quad = _clockwise(corners, _SMALLEST_SIDE)
    card = Spread(photo).card_in(quad, is_round)
    location = Locator(flatten(pack.board.pixels)).locate(card)
    deck = Deck(pack)
    number = deck.add(Sighting.of(photograph.name, card, location), by_hand=True)
    assert number is not None
    outlines = (*photograph.outlines, Outlined(number, _as_corners(quad), is_round))
    return deck.finish(Review.of(pack).notes, [replace(photograph, outlines=outlines)], quietly=True)


def crop_card(pack: Pack, card_id: int, shares: Box) -> Pack:
    """Make a part of the card as photographed its picture. `shares` are of that photograph's sides."""
    review = with_dropped_picture(pack, card_id)
    if card_id not in review.portraits:
        raise InputError(f"Card {card_id} was not photographed, so it cannot be cropped.")
    portrait = load_picture(review.portraits[card_id])
    left, right = sorted(round(share * portrait.shape[1]) for share in (shares.left, shares.right))
    top, bottom = sorted(round(share * portrait.shape[0]) for share in (shares.top, shares.bottom))
    if min(right - left, bottom - top) < _SMALLEST_SIDE:
        raise InputError("That is too small a part of the card.")
    picture = limit_side(np.ascontiguousarray(portrait[top:bottom, left:right]), PICTURE_SIDE)
    location = Locator(flatten(pack.board.pixels)).locate(loose_card(picture, picture)).upright()
    return _relocated(pack, review, card_id, location)


def recut_board(pack: Pack, key: str, photo: Pixels, corners: Corners, progress: Progress = silent) -> Pack:
    """Cut the board out again within new corners, and search again for the unplaced cards."""
    photograph = next((one for one in Review.of(pack).photographs if one.key == key and one.board), None)
    if photograph is None:
        raise InputError("That is not the board's photograph.")
    quad = _clockwise(corners, MIN_SIDE / 2)
    progress(0.05, "Straightening the board")
    board = board_within(photo, quad)
    onto_photo = cv2.getPerspectiveTransform(
        rectangle(pack.width, pack.height), np.array(photograph.board, np.float32)
    )
    onto_new = cv2.getPerspectiveTransform(quad, rectangle(*size_of(board))) @ onto_photo
    review, cards, lost = Review.of(pack), [], []
    for card in pack.cards:
        moved = (_carried(place, onto_new) for place in card.places)
        if places := tuple(p for p in moved if 0 <= p.x < board.shape[1] and 0 <= p.y < board.shape[0]):
            cards.append(replace(card, places=places))
        else:
            lost.append(Unplaced(card.id, photograph.name, OFF_BOARD, card.colour, card.picture.data))
    if not cards:
        raise InputError("No card lies within those corners.")
    waiting = review.unplaced
    review = replace(
        review,
        unplaced=(*waiting, *lost),
        notes=(),
        photographs=tuple(
            replace(one, board=_as_corners(quad)) if one == photograph else one for one in review.photographs
        ),
        dropped=tuple(
            replace(one, place=one.place and _as_corners(project(onto_new, np.array(one.place))))
            for one in review.dropped
        ),
    )
    recut = replace(pack, board=Picture.from_pixels(board, photo=True), cards=tuple(cards))
    pack = review.attached_to(zoned(recut, pack.grid))
    progress(0.2, "Studying the board")
    locator = Locator(board) if waiting else None
    for done, unplaced in enumerate(waiting):
        progress(0.3 + 0.7 * done / len(waiting), "Locating the cards")
        picture = load_picture(unplaced.picture)
        found = locator and locator.locate(loose_card(picture, picture)).upright()
        if found and found.places and not _is_taken(pack, found.places[0]):
            pack = _relocated(pack, Review.of(pack), unplaced.id, found)
    return pack


def _relocated(pack: Pack, review: Review, card_id: int, location: Location) -> Pack:
    """Give the card, placed or not, the location's picture, and its places if it has any."""
    picture = Picture.from_pixels(location.picture, photo=bool(location.places))
    waiting = next((card for card in review.unplaced if card.id == card_id), None)
    doubts = tuple(doubt for doubt in review.doubts.get(card_id, ()) if doubt in COLOUR_DOUBTS)
    if not location.places:
        if waiting is None:
            card = replace(pack.card(card_id), picture=picture)
            return with_card(pack, review, card, (*doubts, NOT_FOUND_AGAIN))
        still = replace(waiting, picture=picture.data, reason=location.remarks[0])
        unplaced = tuple(still if card is waiting else card for card in review.unplaced)
        return replace(review, unplaced=unplaced).attached_to(pack)
    zone = pack.zone_of(location.places[0].x, location.places[0].y)
    if waiting is None:
        card = replace(pack.card(card_id), picture=picture, zone=zone, places=location.places)
    else:
        is_yellow = waiting.colour == "yellow"
        card = Card(card_id, picture, waiting.colour, zone, location.places, "+2" if is_yellow else None)
        doubts = (UNSURE_KIND,) * is_yellow
        review = replace(review, unplaced=tuple(other for other in review.unplaced if other is not waiting))
    return with_card(pack, review, card, (*doubts, *location.remarks))


def _is_taken(pack: Pack, place: Place) -> bool:
    return any(is_same_place(card.places[0], place) for card in pack.cards)


def _carried(place: Place, homography: Array) -> Place:
    before, after = np.array(place.corners), project(homography, np.array(place.corners))
    x, y = after.mean(axis=0).round(2).tolist()
    change = complex(*(after[1] - after[0])) / complex(*(before[1] - before[0]))
    angle = round((place.angle - float(np.angle(change, deg=True)) + 180) % 360 - 180, 2)
    return Place(x, y, _as_corners(after), angle, round(place.scale * abs(change), 4), place.score)


def _clockwise(corners: Corners, shortest: float) -> Quad:
    """Return the corners in clockwise order, starting from the same first corner."""
    quad = np.array(corners, np.float32)
    across, down = (quad - quad.mean(axis=0)).T
    bearings = np.arctan2(down, across)
    quad = quad[np.argsort((bearings - bearings[0]) % (2 * np.pi))]
    sides = side_lengths(quad)
    if sides.min() < max(shortest, sides.max() / 8) or not cv2.isContourConvex(quad):
        raise InputError("Those four corners are too close together, or one lies inside the others.")
    return quad


def _as_corners(quad: Array) -> Corners:
    return tuple((round(x, 2), round(y, 2)) for x, y in quad.tolist())
