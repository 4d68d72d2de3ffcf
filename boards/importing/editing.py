"""The corrections that a person makes on reviewing a pack. Each returns a new pack."""

import math
import statistics
from dataclasses import replace

import numpy as np

from boards.grid import Grid
from boards.importing.deck import COLOUR_DOUBTS, UNSURE_KIND
from boards.importing.locating import turned_place
from boards.pack import Card, Colour, Pack, Picture, Place, YellowKind
from boards.review import Dropped, Review, Unplaced
from common.errors import InputError
from vision.camera.arrays import limit_side
from vision.loading import load_picture

_USUAL_SHARE_OF_BOARD = 0.04
_DROPPED_SIDE = 96


def move_card(pack: Pack, card_id: int, x: float, y: float) -> Pack:
    """Give a card, placed or not, this one place. A point on one of its copies keeps just that copy."""
    review = Review.of(pack)
    if waiting := next((card for card in review.unplaced if card.id == card_id), None):
        card = _placed(pack, waiting, x, y)
        doubts: tuple[str, ...] = (UNSURE_KIND,) if card.yellow_kind else ()
        review = replace(review, unplaced=tuple(other for other in review.unplaced if other is not waiting))
    else:
        card = _card(pack, card_id)
        copy = next((place for place in card.places if place.distance_to(x, y) == 0), None)
        place = copy if copy and len(card.places) > 1 else _shifted(card.places[0], x, y)
        card = replace(card, places=(place,), zone=pack.zone_of(place.x, place.y))
        doubts = tuple(doubt for doubt in review.doubts.get(card_id, ()) if doubt in COLOUR_DOUBTS)
    return with_card(pack, review, card, doubts)


def turn_card(pack: Pack, card_id: int) -> Pack:
    """Turn a card's picture, and its photograph, a quarter clockwise."""
    card, review = _card(pack, card_id), Review.of(pack)
    if card_id not in review.portraits:
        raise InputError(f"Card {card_id} was not photographed, so it cannot be turned.")
    places = tuple(_after_turning(place) for place in card.places)
    card = replace(card, picture=Picture.from_pixels(np.rot90(card.picture.pixels, -1)), places=places)
    portrait = Picture.from_pixels(np.rot90(load_picture(review.portraits[card_id]), -1), photo=True)
    review = replace(review, portraits={**review.portraits, card_id: portrait.data})
    return with_card(pack, review, card, review.doubts.get(card_id, ()))


def recolour_card(pack: Pack, card_id: int, colour: Colour, yellow_kind: YellowKind) -> Pack:
    """Change a card's colour. `yellow_kind` counts only for a yellow card."""
    review = Review.of(pack)
    card = replace(
        _card(pack, card_id), colour=colour, yellow_kind=yellow_kind if colour == "yellow" else None
    )
    doubts = tuple(doubt for doubt in review.doubts.get(card_id, ()) if doubt not in COLOUR_DOUBTS)
    return with_card(pack, review, card, doubts)


def confirm_card(pack: Pack, card_id: int) -> Pack:
    return with_card(pack, Review.of(pack), _card(pack, card_id), ())


def name_card(pack: Pack, card_id: int, name: str | None) -> Pack:
    review = Review.of(pack)
    if any(card.id == card_id for card in review.unplaced):
        unplaced = (replace(card, name=name) if card.id == card_id else card for card in review.unplaced)
        return replace(review, unplaced=tuple(unplaced)).attached_to(pack)
    return with_card(pack, review, replace(_card(pack, card_id), name=name), review.doubts.get(card_id, ()))


def drop_card(pack: Pack, card_id: int) -> Pack:
    review = Review.of(pack)
    is_there = card_id in {card.id for card in pack.cards} | {card.id for card in review.unplaced}
    if not is_there and any(card.id == card_id for card in review.dropped):
        return pack
    review = with_dropped_picture(pack, card_id)
    unplaced = tuple(card for card in review.unplaced if card.id != card_id)
    if unplaced == review.unplaced:
        dropped = _card(pack, card_id)
        pack = replace(pack, cards=tuple(card for card in pack.cards if card is not dropped))
    if not pack.cards and not (pack.puzzle and unplaced):
        raise InputError("A board needs at least one card. To be rid of it, delete it in the library.")
    return replace(review, unplaced=unplaced).attached_to(pack)


def with_dropped_picture(pack: Pack, card_id: int) -> Review:
    """Return the pack's review with this card's picture listed as dropped, so that imports skip it."""
    review = Review.of(pack)
    if waiting := next((card for card in review.unplaced if card.id == card_id), None):
        pixels, place = load_picture(waiting.picture), None
    else:
        card = _card(pack, card_id)
        pixels, place = card.picture.pixels, card.places[0].corners
    if any(card.id == card_id for card in review.dropped):
        return review
    dropped = Dropped(card_id, place, Picture.from_pixels(limit_side(pixels, _DROPPED_SIDE)).data)
    return replace(review, dropped=(*review.dropped, dropped))


def set_grid(pack: Pack, grid: Grid) -> Pack:
    return replace(Review.of(pack), is_grid_chosen=True).attached_to(zoned(pack, grid))


def zoned(pack: Pack, grid: Grid) -> Pack:
    pack = replace(pack, grid=grid)
    cards = (replace(card, zone=pack.zone_of(card.places[0].x, card.places[0].y)) for card in pack.cards)
    return replace(pack, cards=tuple(cards))


def _card(pack: Pack, card_id: int) -> Card:
    try:
        return pack.card(card_id)
    except KeyError:
        raise InputError(f"There is no card {card_id} on this board.") from None


def with_card(pack: Pack, review: Review, card: Card, doubts: tuple[str, ...]) -> Pack:
    cards = {**{other.id: other for other in pack.cards}, card.id: card}
    review = replace(
        review, doubts={**review.doubts, card.id: doubts}, corrected=review.corrected | {card.id}
    )
    return review.attached_to(replace(pack, cards=tuple(cards.values())))


def _after_turning(place: Place) -> Place:
    """Return the place for the turned picture. Only a box that was placed by hand turns with it."""
    if place.score < 1:
        return turned_place(place, -1)
    turned = [(round(place.x + place.y - v, 2), round(place.y - place.x + u, 2)) for u, v in place.corners]
    return replace(place, corners=(turned[3], *turned[:3]))


def _shifted(place: Place, x: float, y: float) -> Place:
    corners = tuple((round(u + x - place.x, 2), round(v + y - place.y, 2)) for u, v in place.corners)
    return replace(place, x=x, y=y, corners=corners, score=1.0)


def _placed(pack: Pack, waiting: Unplaced, x: float, y: float) -> Card:
    """Return the unplaced card at this point, at the deck's usual size."""
    picture = Picture.from_file_data(waiting.picture)
    diagonals = [math.dist(card.places[0].corners[0], card.places[0].corners[2]) for card in pack.cards]
    diagonal = statistics.median(diagonals or [_USUAL_SHARE_OF_BOARD * math.hypot(pack.width, pack.height)])
    scale = diagonal / math.hypot(picture.width, picture.height)
    across, down = picture.width * scale / 2, picture.height * scale / 2
    place = Place.from_box(x - across, y - down, x + across, y + down, scale)
    kind: YellowKind | None = "+2" if waiting.colour == "yellow" else None
    return Card(waiting.id, picture, waiting.colour, pack.zone_of(x, y), (place,), kind, name=waiting.name)
