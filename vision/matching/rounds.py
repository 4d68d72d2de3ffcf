"""The order in which a card's readings are searched for, and when the search stops."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from common.errors import InputError
from vision.matching import thresholds
from vision.matching.board import Board
from vision.matching.compute import Array
from vision.matching.find import PART_DIFFERS, Find, Fit, best_match
from vision.matching.scope import DEFAULT_SCALES, Range, Scope
from vision.matching.search import QUICK, SLANTED, VARIED, WIDE, Lookup, Search
from vision.matching.subject import Subject, peeled_readings, whole_reading

# A round's finds, and the fit that ends the search there.
Round = tuple[list[Find], Fit]
_ICON = 36
_SMALL_BOARD = 1_500_000
_TWIN_SCORE = 0.85


def search_for(board: Board, card: Array, scope: Scope, likely: Range | None = None) -> list[Find]:
    """All that was verified on the way to the best place. `likely` scales are tried first."""
    finds: list[Find] = []
    for found, enough in _rounds(board, card, scope, likely, finds):
        finds += found
        best = best_match(finds)
        if best and best.fit >= enough:
            break
    if best is None and min(card.shape[:2]) < _ICON:
        finds += _without_hints(board, card, scope)
    return finds if best and best.fit is Fit.NEAR_EXACT else finds + _lying_like_a_twin(board, scope, finds)


def _without_hints(board: Board, card: Array, scope: Scope) -> list[Find]:
    """An icon is met partly by luck, which hints lessen. So search freely, and keep what they allow."""
    free = Scope(by_parts=scope.by_parts)
    if scope == free or not _fits(board, whole_reading(card, board.ground), free):
        return []
    finds = search_for(board, card, free)
    return [
        find for find in finds if find.is_match and Search(board, find.subject, scope).allows_icon(find.pose)
    ]


def _rounds(
    board: Board, card: Array, scope: Scope, likely: Range | None, so_far: list[Find]
) -> Iterator[Round]:
    """Each round costs more than the last. The caller adds its finds to those `so_far`."""
    whole = whole_reading(card, board.ground)
    searches = [Search(board, whole, scope)] if _fits(board, whole, scope) else []
    is_crop_likely = scope.is_as_it_is or min(whole.extent) < _ICON
    if searches and min(whole.extent) < _ICON:
        yield searches[0].pixel_for_pixel(), Fit.NEAR_EXACT
    if searches and is_crop_likely:
        yield searches[0].as_it_is(), Fit.NEAR_EXACT
    if searches and likely:
        yield Search(board, whole, replace(scope, scales=likely)).by_spots(QUICK), Fit.NEAR_EXACT
    yield _by_spots(searches, QUICK), Fit.NEAR_EXACT
    readings = peeled_readings(card, whole, board.ground)
    peeled = [Search(board, subject, scope) for subject in readings if _fits(board, subject, scope)]
    searches += peeled
    if not searches:
        smallest = (scope.scales or DEFAULT_SCALES)[0]
        raise InputError(
            f"the card ({whole.card_width} x {whole.card_height}) is too large for the board "
            f"({board.width} x {board.height}), even at {smallest:g} times its size. Are the two swapped?"
        )
    yield _by_spots(peeled, QUICK), Fit.NEAR_EXACT
    cut_outs = [search for search in searches if search.subject.mask is not None]
    yield _by_spots(searches, WIDE), Fit.NEAR_EXACT if cut_outs else Fit.VERY_GOOD
    # The slow rounds are for the card as it was given, and for the figure on it with its holes left in.
    searches = [search for search in searches if not search.subject.is_pierced] or searches
    figures = [search for search in searches if search in cut_outs and not search.subject.runs_off]
    for level in (1, 0) if whole.mask is not None or board.width * board.height < _SMALL_BOARD else (1,):
        patched = (search for search in cut_outs if level or not search.subject.runs_off)
        for finds in chain.from_iterable(search.by_patches(level) for search in patched):
            yield finds, Fit.NEAR_EXACT
        yield [], Fit.VERY_GOOD if level else Fit.GOOD
    yield [find for search in searches for find in search.by_halves(WIDE)], Fit.GOOD
    if not is_crop_likely:
        yield searches[0].as_it_is(), Fit.GOOD
    yield _by_spots((search for search in searches if search.is_plain or search in figures), VARIED), Fit.GOOD
    yield searches[0].upright_and_small(), Fit.GOOD
    if not any(map(_shows_a_square_view, so_far)):
        yield _by_spots(searches, SLANTED), Fit.GOOD
    for search in searches:
        if search.is_plain or search in figures[:1] or (scope.angles and scope.scales):
            yield search.by_sweep(), Fit.GOOD


def _by_spots(searches: Iterable[Search], lookup: Lookup) -> list[Find]:
    return [find for search in searches for find in search.by_spots(lookup)]


def _shows_a_square_view(find: Find) -> bool:
    """A look-alike that needs no stretching shows that the camera was not far to the side."""
    is_sure = find.is_look_alike and find.evidence >= thresholds.AMPLE_EVIDENCE
    return is_sure and find.comparison.stretch <= thresholds.SQUARE_ON


def _lying_like_a_twin(board: Board, scope: Scope, finds: list[Find]) -> list[Find]:
    """Where places nearly fit, as a screen's buttons do, the card may be one more that lies like them."""
    twins = [find for find in finds if find.score >= _TWIN_SCORE and not find.subject.handicap]
    if len(twins) < 2 and not any(_is_nearly_the_card(twin) for twin in twins):
        return []
    twin = max(twins, key=lambda find: find.score)
    search = Search(board, twin.subject, scope, known=twins)
    # A window's frames and buttons fit as well upside down.
    is_turned_screen = abs(twin.match.angle) > 1 and abs(twin.match.scale - 1) < 0.01
    return search.lying_like(twin) + (search.as_it_is() if is_turned_screen else [])


def _is_nearly_the_card(find: Find) -> bool:
    return find.reason == PART_DIFFERS or (
        find.comparison.parts is not None and find.score > thresholds.LOOK_ALIKE_SCORE
    )


def _fits(board: Board, subject: Subject, scope: Scope) -> bool:
    """Whether the subject could lie within the board at some angle, at the smallest scale."""
    short, long = (side * (scope.scales or DEFAULT_SCALES)[0] for side in sorted(subject.extent))
    width, height = board.width + 1, board.height + 1
    return (
        short <= min(width, height) and long <= math.hypot(width, height) and short * long <= width * height
    )
