"""The corrections that a person makes to a page's puzzle. Each returns a new pack."""

from dataclasses import replace
from statistics import median

from boards.grid import Box
from boards.importing.editing import move_card, with_card
from boards.pack import Card, Pack, Place, Puzzle
from boards.puzzle.cards import Named, with_targets
from boards.puzzle.key import targets_round
from boards.puzzle.marks import area_of, clipped, cut, share_within
from boards.puzzle.placing import Placing, SceneSearch
from boards.review import Review, Unplaced
from common.errors import InputError
from vision.loading import flatten, load_picture

_LEAST_BOX = 12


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
    if not _puzzle_of(pack).is_in_scene(x, y):
        raise InputError("That is outside the picture. Tap the thing where it is hidden.")
    for index, place in enumerate(Review.of(pack).candidates.get(card_id, ())):
        # Twice as far from the centre is still inside, so the tap is in the middle of the outline.
        if place.distance_to(2 * x - place.x, 2 * y - place.y) == 0:
            return choose_candidate(pack, card_id, index)
    return move_card(pack, card_id, x, y)


def add_target(pack: Pack, box: Box) -> Pack:
    """Add the target that a box holds. One in the key is searched for; one in the scene is placed there."""
    return set_key_box(pack, Review.of(pack).next_id(pack), box)


def set_key_box(pack: Pack, card_id: int, box: Box) -> Pack:
    """Cut a target out again, and place it afresh as `add_target` does."""
    puzzle, box, page = _puzzle_of(pack), _on_board(pack, box), flatten(pack.board.pixels)
    if area_of(box) > pack.width * pack.height / 4:
        raise InputError("That box is too large. Draw it closely round one thing.")
    name = next((card.name for card in _targets(pack) if card.id == card_id), None)
    key = {number: other for number, other in puzzle.key.items() if number != card_id}
    if card_id not in puzzle.key and share_within(box, puzzle.scene) > 0.5:
        placing = Placing((Place.from_box(*(edge - 0.5 for edge in box)),), is_sure=True)
        return with_targets(pack, {card_id: (cut(page, box), name)}, {card_id: placing})
    pack = replace(pack, puzzle=replace(puzzle, key=key | {card_id: box}))
    return _searched(pack, {card_id: (cut(page, box), name)})


def set_scene(pack: Pack, box: Box) -> Pack:
    """Set the scene's box, and search again for each target that has no sure place in it.

    What was taken for a target inside the box is dropped. A pack that was no puzzle gets the key that lies
    round the box, in place of its cards.
    """
    box, review = _on_board(pack, box), Review.of(pack)
    if area_of(box) < pack.width * pack.height / 25:
        raise InputError("That box is too small. Draw it round the whole picture, without its key.")
    if pack.puzzle is None:
        return _with_key_round(pack, box)
    inside = {number for number, each in pack.puzzle.key.items() if share_within(each, box) > 0.6}
    if not any(card.id not in inside for card in _targets(pack)):
        raise InputError("That box holds the key too. Draw it round the picture alone.")
    puzzle = Puzzle(box, {number: each for number, each in pack.puzzle.key.items() if number not in inside})
    pack = replace(pack, puzzle=puzzle, cards=tuple(card for card in pack.cards if card.id not in inside))
    waiting = tuple(card for card in review.unplaced if card.id not in inside)
    again: dict[int, Named] = {card.id: (load_picture(card.picture), card.name) for card in waiting}
    for card in pack.cards:
        if review.doubts.get(card.id) or not puzzle.is_in_scene(card.places[0].x, card.places[0].y):
            again[card.id] = card.picture.pixels, card.name
    pack = replace(review, unplaced=waiting).attached_to(pack)
    return _searched(pack, again) if again else pack


def _with_key_round(pack: Pack, scene: Box) -> Pack:
    targets = [each for each in targets_round(flatten(pack.board.pixels), scene) if not each.may_be_text]
    if not targets:
        raise InputError("No key was found round that box. Draw it round the picture alone.")
    numbered = dict(enumerate(targets, Review.of(pack).next_id(pack)))
    puzzle = Puzzle(scene, {number: target.box for number, target in numbered.items()})
    empty = Review().attached_to(replace(pack, cards=(), puzzle=puzzle))
    return _searched(empty, {number: (target.picture, target.name()) for number, target in numbered.items()})


def _searched(pack: Pack, targets: dict[int, Named]) -> Pack:
    puzzle = _puzzle_of(pack)
    scales = [card.places[0].scale for card in pack.cards if card.id in puzzle.key.keys() - targets.keys()]
    search = SceneSearch(flatten(pack.board.pixels), puzzle.scene, list(puzzle.key.values()))
    placings = search.place([picture for picture, _ in targets.values()], usual=median(scales or [0]))
    return with_targets(pack, targets, dict(zip(targets, placings, strict=True)))


def _puzzle_of(pack: Pack) -> Puzzle:
    return pack.puzzle or Puzzle(Box(0, 0, pack.width, pack.height))


def _targets(pack: Pack) -> list[Card | Unplaced]:
    return [*pack.cards, *Review.of(pack).unplaced]


def _on_board(pack: Pack, box: Box) -> Box:
    left, top, right, bottom = box = clipped(box, pack.width, pack.height)
    if min(right - left, bottom - top) < _LEAST_BOX:
        raise InputError(f"That box is too small: it needs {_LEAST_BOX} pixels each way.")
    return box
