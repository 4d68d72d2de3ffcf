"""The steps of an import, from files to a pack."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import cv2
import numpy as np

from boards.grid import Grid
from boards.importing.board_reader import CUT_OFF, read_board
from boards.importing.card_finder import SeenCard, Spread, loose_card
from boards.importing.deck import Deck, Sighting
from boards.importing.editing import zoned
from boards.importing.locating import ENOUGH_TO_GIVE_UP, NOT_THERE, WEAK, Location, Locator
from boards.importing.photographs import BOARD_SIDE, CARDS_SIDE, Keep, corners_in, recorded
from boards.importing.sources import Source, list_sources, summary
from boards.importing.targets import cards_in_key, is_one_target, is_target, locate_targets, name_in
from boards.importing.zone_numbers import agrees_with, infer_grid
from boards.pack import Pack, Puzzle
from boards.pack.manifest import MAX_CARDS
from boards.progress import Progress, silent
from boards.review import Outlined, Photograph, Review
from common.errors import InputError
from vision.camera.arrays import limit_side, size_of
from vision.cores import in_parallel
from vision.loading import Pixels, flatten

_MOST_KEYS = 4  # Among more files than this, none is taken for a key.
_SMALLEST_KEY = 0.05  # As a share of its board.


def import_game(
    board_file: Path,
    card_files: Sequence[Path],
    *,
    name: str | None = None,
    grid: Grid | None = None,
    turn: int = 0,
    crop: bool = True,
    board_parts: Sequence[Path] = (),
    progress: Progress = silent,
    keep: Keep | None = None,
) -> Pack:
    """Read a board and its cards. `Review.of(pack)` tells what wants checking."""
    sources, problems = list_sources(card_files, without=[board_file, *board_parts])
    progress(0, "Reading the board")
    board = read_board(board_file, turn=turn, crop=crop, parts=board_parts)
    photographs = []
    if keep and board.photo is not None and board.corners is not None and not board.label:
        shown = recorded(board_file.name, board.photo, BOARD_SIDE, keep)
        photographs.append(replace(shown, board=corners_in(shown, board.corners, size_of(board.photo))))
    begun = Review(photographs=tuple(photographs), is_grid_chosen=bool(grid or board.label))
    pack = begun.attached_to(board.empty_pack(name, grid))
    pack = _with_cards(pack, board.pixels, sources, problems, board.advice, progress, keep)
    review = Review.of(pack)
    if not pack.cards and not (pack.puzzle and review.candidates):
        first = "".join(f" Of the first: {card.reason}" for card in review.unplaced[:1])
        hint = " ".join(board.advice) or f"Are they of the same game?{first}"
        raise InputError(f"none of the cards was found on the board. {hint}")
    absent = sum(card.reason == NOT_THERE for card in review.unplaced)
    if absent >= max(3, len(pack.cards) / 10) and CUT_OFF not in board.advice:
        note = (
            f"{absent} cards were not found on the board. Is all of it in its picture, and are they its own?"
        )
        return replace(review, notes=(note, *review.notes)).attached_to(pack)
    return pack


def add_cards(
    pack: Pack, card_files: Sequence[Path], progress: Progress = silent, keep: Keep | None = None
) -> Pack:
    """The pack with the cards of more photographs. What a person has checked or dropped stays so."""
    sources, problems = list_sources(card_files)
    return _with_cards(pack, flatten(pack.board.pixels), sources, problems, (), progress, keep)


@dataclass(frozen=True, eq=False)
class _Scan:
    """What one photograph or page holds.

    `whole` is all of it, where that may be one card's picture, or the board.
    """

    name: str
    cards: list[SeenCard] = field(default_factory=list)
    whole: SeenCard | None = None
    photograph: Photograph | None = None
    size: tuple[int, int] = (0, 0)
    problem: str | None = None
    as_target: SeenCard | None = None
    """All of it, where it seems to be a card but may be a target with a bold outline."""

    @property
    def is_loose(self) -> bool:
        """Whether it is a picture of one thing, or a key of several, and not a photograph of cards."""
        return bool(self.cards) and self.cards[0].is_loose

    @property
    def has_one_clear_card(self) -> bool:
        """Whether it shows one card that fills much of the picture, but less than a board would."""
        return len(self.cards) == 1 and 0.1 < cv2.contourArea(self.cards[0].quad) / math.prod(self.size) < 0.3


Located = tuple[_Scan, SeenCard, Location]


def _with_cards(
    pack: Pack,
    board: Pixels,
    sources: list[Source],
    problems: list[str],
    advice: Sequence[str],
    progress: Progress,
    keep: Keep | None,
) -> Pack:
    known = {photograph.key for photograph in Review.of(pack).photographs if not photograph.board}
    scans: list[_Scan] = []
    locator, may_be_key = Locator(board), len(sources) <= _MOST_KEYS
    for scan in in_parallel(lambda source: _scan(source, known, keep, locator, may_be_key), sources):
        scans.append(scan)
        progress(0.05 + 0.3 * len(scans) / len(sources), "Finding the cards")
        if len(pack.cards) + sum(len(scan.cards) for scan in scans) > MAX_CARDS:
            raise InputError(f"there are more cards than the limit of {MAX_CARDS} in a pack")
    problems += [scan.problem for scan in scans if scan.problem]
    if sum(scan.is_loose for scan in scans) > len(scans) / 2:
        scans = [_Scan(scan.name, [scan.as_target]) if scan.as_target else scan for scan in scans]
    located: list[Located] = []
    if readable := [scan for scan in scans if not scan.problem]:
        progress(0.35, "Studying the board")
        if all(scan.is_loose for scan in readable):
            located, puzzle = _locate_loose(board, locator, readable, progress)
            pack = pack if pack.cards or pack.puzzle else replace(pack, puzzle=puzzle)
        else:
            located = _locate_all(locator, readable, problems, bool(pack.cards), progress)
    # A person can outline by hand the cards of a photograph that joins a pack.
    if not located and not (pack.cards and any(scan.photograph for scan in scans)):
        raise InputError(summary(problems))
    pack, located, on_grid = _by_printed_zones(pack, located)
    deck, outlines = Deck(pack), defaultdict(list)
    for scan, card, location in located:
        number = deck.add(Sighting.of(scan.name, card, location))
        if number is not None and scan.photograph and not card.is_loose:
            corners = corners_in(scan.photograph, card.quad, scan.size)
            outlines[scan].append(Outlined(number, corners, card.is_round))
    loose = {scan for scan, card, _ in located if card.is_loose}
    photographs = [
        replace(scan.photograph, outlines=tuple(outlines[scan]))
        for scan in readable
        if scan.photograph and scan not in loose
    ]
    counts = _short_counts([scan.name for scan, card, _ in located if not card.is_loose])
    return deck.finish([*advice, *on_grid, *problems, *counts], photographs)


def _scan(
    source: Source, known: Container[str], keep: Keep | None, locator: Locator, may_be_key: bool
) -> _Scan:
    try:
        picture = source.load()
    except InputError as error:
        return _Scan(source.name, problem=str(error))
    photo = flatten(picture)
    if np.ptp(limit_side(photo, 500), axis=(0, 1)).max() < 12:
        return _Scan(source.name, problem=_no_card_in(source.name))
    spread = Spread(photo)
    cards, loose = spread.cards(), replace(loose_card(picture, photo), name=name_in(source.stem))
    if may_be_key and (targets := cards_in_key(photo, cards)):
        # A small crop of the board can look like a key. The board's own key is a large part of it.
        places = locator.locate(loose).places
        if not places or locator.is_too_large(places[0], _SMALLEST_KEY):
            return _Scan(source.name, targets)
    is_portrait = not any(card.in_framed_deck for card in cards) and is_one_target(photo)
    if (spread.is_one_picture or is_portrait) and not spread.is_plainly_cards:
        return _Scan(source.name, [loose])
    photograph = recorded(source.name, photo, CARDS_SIDE, keep)
    if photograph.key in known:
        note = f"{source.name} had been added before. Its cards stay as they are."
        return _Scan(source.name, photograph=photograph, problem=note)
    whole = None if spread.is_plainly_cards or spread.is_one_framed_card else loose
    as_target = loose if len(cards) == 1 and is_target(picture) else None
    return _Scan(source.name, cards, whole, photograph, size_of(photo), as_target=as_target)


def _locate_loose(
    board: Pixels, locator: Locator, scans: list[_Scan], progress: Progress
) -> tuple[list[Located], Puzzle | None]:
    waiting = [(scan, card) for scan in scans for card in scan.cards]
    locations, puzzle = locate_targets(
        board, locator, [card for _, card in waiting], lambda share, step: progress(0.4 + 0.6 * share, step)
    )
    pairs = zip(waiting, locations, strict=False)
    return [
        (scan, card, found) for (scan, card), found in pairs if not (card.is_odd and found.remarks)
    ], puzzle


def _locate_all(
    locator: Locator, scans: list[_Scan], problems: list[str], has_placed: bool, progress: Progress
) -> list[Located]:
    """Locate every card on the board. Each picture that gives no card adds a line to `problems`."""
    located: list[Located] = []
    waiting: list[tuple[_Scan, SeenCard]] = []
    for done, scan in enumerate(scans):
        progress(0.35 + 0.05 * done / len(scans), "Locating the cards")
        found = locator.locate(scan.whole) if scan.whole else None
        if scan.whole and found and found.places and not locator.is_too_large(found.places[0]):
            located.append((scan, scan.whole, found))
            has_placed = True
        elif (
            scan.whole
            and found
            and not scan.has_one_clear_card
            and (found.places or locator.shows_board(found.picture))
        ):
            problems.append(f"{scan.name} shows the board, not cards, and was left out")
        elif scan.cards:
            waiting += [(scan, card) for card in scan.cards]
        else:
            problems.append(_no_card_in(scan.name))
    for done, location in enumerate(in_parallel(lambda item: locator.locate(item[1]), waiting), 1):
        progress(0.4 + 0.6 * done / len(waiting), "Locating the cards")
        scan, card = waiting[done - 1]
        if (location.places and WEAK not in location.remarks) or not _is_stray(card):
            located.append((scan, card, location))
        has_placed |= bool(location.places)
        # Ruling a card out is slow, and a whole deck of another game would take minutes.
        if done >= ENOUGH_TO_GIVE_UP and not has_placed:
            break
    return located


def _by_printed_zones(pack: Pack, located: list[Located]) -> tuple[Pack, list[Located], list[str]]:
    """Infer the grid from the printed zones, unless one was chosen, and check each card by it."""
    review, size = Review.of(pack), (pack.width, pack.height)
    numbered = [(card.places[0], review.printed.get(card.id)) for card in pack.cards]
    numbered += [(found.places[0], card.zone) for _, card, found in located if len(found.places) == 1]
    readings = [(at.x / size[0], at.y / size[1], zone) for at, zone in numbered if zone is not None]
    grid, notes = infer_grid(readings, pack.grid), []
    if grid is None:
        return pack, located, []
    if not review.is_grid_chosen and grid != pack.grid:
        pack, notes = zoned(pack, grid), [f"The grid was set to {grid}, from the numbers on the cards."]
    elif not agrees_with(pack.grid, readings):
        notes = [f"The numbers on the cards fit a {grid} grid, and not the one that was chosen."]
    settled = [
        (scan, card, found if card.zone is None else found.in_zone(card.zone, grid, size))
        for scan, card, found in located
    ]
    return pack, settled, notes


def _is_stray(card: SeenCard) -> bool:
    """Return whether it may be the table's pattern: unlike the other cards, and round or unframed."""
    return card.is_odd and (card.is_round or not card.frame.is_inside)


def _short_counts(sources: list[str]) -> list[str]:
    """Return a note for each photograph with slightly fewer cards than most, as it may hide some."""
    counts = Counter(sources)
    usual, times = max(Counter(counts.values()).items(), key=lambda item: item[::-1], default=(0, 0))
    return [
        f"{name} shows {count} cards, and most photographs {usual}. If it has more, photograph those again."
        for name, count in list(counts.items())[:-1]
        if times > len(counts) / 2 and 0.7 * usual < count < usual
    ]


def _no_card_in(name: str) -> str:
    return f"no card was found in {name}: lay the cards flat and apart, with all their edges in view"
