"""The steps of an import, from files to a pack."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from boards.grid import Grid
from boards.importing.board_reader import read_board
from boards.importing.card_finder import SeenCard, find_cards
from boards.importing.deck import Deck, Sighting
from boards.importing.geometry import shrink
from boards.importing.locating import Locator
from boards.importing.review import Review
from boards.importing.sources import Source, list_sources, summary
from boards.importing.yellow_kind import read_yellow_kind
from boards.pack import Pack
from boards.pack.manifest import MAX_CARDS
from boards.work import Progress, in_parallel, silent
from vision.errors import InputError
from vision.loading import Pixels, flatten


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
    if not pack.cards:
        reason = Review.of(pack).unplaced[0].reason
        hint = " ".join(board.advice) or f"Are they of the same game? Of the first: {reason}"
        raise InputError(f"none of the cards was found on the board. {hint}")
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
        progress(0.05 + 0.45 * len(scans) / len(sources), "Finding the cards")
        if len(pack.cards) + sum(len(scan.cards) for scan in scans) > MAX_CARDS:
            raise InputError(f"there are more cards than the limit of {MAX_CARDS} in a pack")
    if not any(scan.cards for scan in scans):
        raise InputError(summary(problems + [scan.problem or _no_card_in(scan.name) for scan in scans]))
    progress(0.5, "Studying the board")
    locator, deck = Locator(board), Deck(pack)
    has_colours = any(card.frame.colour for scan in scans for card in scan.cards)
    seen: list[tuple[str, SeenCard]] = []
    for scan in scans:
        if scan.overview is not None and locator.shows_board(scan.overview):
            problems.append(f"{scan.name} shows the board, not cards, and was left out")
        # Beside cards with coloured frames, a page with none is the rules or the like.
        elif any(card.frame.colour or not has_colours for card in scan.cards):
            seen += [(scan.name, card) for card in scan.cards]
        else:
            problems.append(scan.problem or _no_card_in(scan.name))
    if not seen:
        raise InputError(summary(problems))

    def sight(item: tuple[str, SeenCard]) -> Sighting:
        name, card = item
        kind = read_yellow_kind(card.portrait) if card.frame.colour == "yellow" else None
        return Sighting(name, card, locator.locate(card), kind)

    for done, sighting in enumerate(in_parallel(sight, seen), 1):
        progress(0.55 + 0.45 * done / len(seen), "Locating the cards")
        if sighting.location.places or not _is_stray(sighting.card):
            deck.add(sighting)
    return deck.finish([*advice, *problems])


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


def _no_card_in(name: str) -> str:
    return f"no card was found in {name}: lay the cards flat and apart, with their whole frames in view"
