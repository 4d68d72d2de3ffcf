"""The corrections that a person makes to a page's puzzle. Each returns a new pack."""

from dataclasses import replace

from boards.grid import Box
from boards.importing.editing import move_card, with_card
from boards.pack import Pack
from boards.review import Review
from common.errors import InputError


def choose_candidate(pack: Pack, card_id: int, index: int) -> Pack:
    """Place an unplaced or doubtful target at one of its `Review.candidates`, counted from 0."""
    candidates = Review.of(pack).candidates.get(card_id, ())
    if not 0 <= index < len(candidates):
        raise InputError("That place is no longer on offer. Tap the page where the thing is.")
    place = candidates[index]
    pack = move_card(pack, card_id, place.x, place.y)
    return with_card(pack, Review.of(pack), replace(pack.card(card_id), places=(place,)), ())


def place_target(pack: Pack, card_id: int, x: float, y: float) -> Pack:
    """Place a target where a person tapped. A tap near a candidate's centre takes its outline."""
    scene = pack.puzzle.scene if pack.puzzle else Box(0, 0, pack.width, pack.height)
    key = pack.puzzle.key.values() if pack.puzzle else ()
    if not _holds(scene, x, y) or any(_holds(box, x, y) for box in key):
        raise InputError("That is outside the picture. Tap the thing where it is hidden.")
    for index, place in enumerate(Review.of(pack).candidates.get(card_id, ())):
        # Twice as far from the centre is still inside, so the tap is in the middle of the outline.
        if place.distance_to(2 * x - place.x, 2 * y - place.y) == 0:
            return choose_candidate(pack, card_id, index)
    return move_card(pack, card_id, x, y)


def _holds(box: Box, x: float, y: float) -> bool:
    return box.left <= x <= box.right and box.top <= y <= box.bottom
