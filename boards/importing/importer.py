"""The steps of an import, from files to a pack."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from boards.grid import Grid
from boards.importing.board_reader import CUT_OFF, read_board
from boards.importing.card_finder import SeenCard, find_cards
from boards.importing.deck import Deck, Sighting
from boards.importing.locating import NOT_THERE, Locator
from boards.importing.sources import Source, list_sources, summary
from boards.pack import Pack
from boards.pack.manifest import MAX_CARDS
from boards.progress import Progress, silent
from boards.review import Review
from vision.camera.arrays import shrink
from vision.cores import in_parallel
from vision.errors import InputError
from vision.loading import Pixels, flatten

_ENOUGH_TO_GIVE_UP = 24


def import_game(
    board_file: Path,
    card_files: Sequence[Path],
    *,
    name: str | None = None,
    grid: Grid | None = None,
    turn: int = 0,
    crop: bool = True,
    progress: Progress = silent,
) -> Pack:
    """Read a board and its cards. `Review.of(pack)` tells what wants checking."""
    sources, problems = list_sources(card_files, without=board_file if board_file.exists() else None)
    progress(0, "Reading the board")
    board = read_board(board_file, turn=turn, crop=crop)
    pack = _with_cards(board.empty_pack(name, grid), board.pixels, sources, problems, board.advice, progress)
    review = Review.of(pack)
    if not pack.cards:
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


def add_cards(pack: Pack, card_files: Sequence[Path], progress: Progress = silent) -> Pack:
    """The pack with the cards of more photographs. What a person has checked stays as it is."""
    sources, problems = list_sources(card_files)
    return _with_cards(pack, flatten(pack.board.pixels), sources, problems, (), progress)


@dataclass(frozen=True)
class _Scan:
    """What one photograph or page holds. `overview` is kept of one that may be of the board instead."""

    name: str
    cards: list[SeenCard]
    overview: Pixels | None = None
    problem: str | None = None


def _with_cards(
    pack: Pack,
    board: Pixels,
    sources: list[Source],
    problems: list[str],
    advice: Sequence[str],
    progress: Progress,
) -> Pack:
    scans: list[_Scan] = []
    for scan in in_parallel(_scan, sources):
        scans.append(scan)
        progress(0.05 + 0.3 * len(scans) / len(sources), "Finding the cards")
        if len(pack.cards) + sum(len(scan.cards) for scan in scans) > MAX_CARDS:
            raise InputError(f"there are more cards than the limit of {MAX_CARDS} in a pack")
    if not any(scan.cards for scan in scans):
        raise InputError(summary(problems + [scan.problem or _no_card_in(scan.name) for scan in scans]))
    progress(0.35, "Studying the board")
    locator, deck = Locator(board), Deck(pack)
    inks = [
        card.frame.saturation
        for scan in scans
        for card in scan.cards
        if card.frame.colour and not card.is_partial
    ]
    faintest = 0.4 * statistics.median(inks or [0])
    seen: list[tuple[str, SeenCard]] = []
    for scan in scans:
        if scan.overview is not None and locator.shows_board(scan.overview):
            problems.append(f"{scan.name} shows the board, not cards, and was left out")
        # Beside cards with coloured frames, a page with none, or far paler ones, is the rules or the grid.
        elif any(not inks or (card.frame.colour and card.frame.saturation > faintest) for card in scan.cards):
            seen += [(scan.name, card) for card in scan.cards]
        else:
            problems.append(scan.problem or _no_card_in(scan.name))
    if not seen:
        raise InputError(summary(problems))

    def sight(item: tuple[str, SeenCard]) -> Sighting | None:
        name, card = item
        location = locator.locate(card)
        return Sighting.of(name, card, location) if location.places or not _is_stray(card) else None

    has_placed = bool(pack.cards)
    for done, sighting in enumerate(in_parallel(sight, seen), 1):
        progress(0.4 + 0.6 * done / len(seen), "Locating the cards")
        if sighting:
            deck.add(sighting)
            has_placed |= bool(sighting.location.places)
        # Ruling a card out is slow, and a whole deck of another game would take minutes.
        if done >= _ENOUGH_TO_GIVE_UP and not has_placed:
            break
    return deck.finish([*advice, *problems, *_short_counts(seen)])


def _scan(source: Source) -> _Scan:
    try:
        photo = source.load()
    except InputError as error:
        return _Scan(source.name, [], problem=str(error))
    cards = find_cards(photo)
    is_plainly_cards = sum(card.frame.is_sure and not card.is_odd for card in cards) > max(
        5, 0.8 * len(cards)
    )
    return _Scan(source.name, cards, shrink(photo, 700) if cards and not is_plainly_cards else None)


def _is_stray(card: SeenCard) -> bool:
    """A shape in the table's pattern: like no card beside it, and round or with no card's colour."""
    return card.is_odd and not card.is_partial and (card.frame.colour is None or card.is_round)


def _short_counts(seen: list[tuple[str, SeenCard]]) -> list[str]:
    """People lay out the same number each time, so a photograph with one or two fewer may hide some."""
    counts = Counter(name for name, card in seen if not _is_stray(card))
    usual, times = max(Counter(counts.values()).items(), key=lambda item: item[::-1], default=(0, 0))
    return [
        f"{name} shows {count} cards, and most photographs {usual}. If it has more, photograph those again."
        for name, count in list(counts.items())[:-1]
        if times > len(counts) / 2 and 0.7 * usual < count < usual
    ]


def _no_card_in(name: str) -> str:
    return f"no card was found in {name}: lay the cards flat and apart, with their whole frames in view"
