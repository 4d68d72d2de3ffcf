"""A puzzle's targets that come as files: a picture of the key, or a picture of each."""

import re
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from boards.grid import Box
from boards.importing.board_reader import page_in
from boards.importing.card_finder import SeenCard, loose_card
from boards.importing.locating import BLANK, COPIES, ENOUGH_TO_GIVE_UP, Location, Locator
from boards.pack import Puzzle
from boards.progress import Progress
from boards.puzzle.cards import NO_CLEAR_LEAD, NOT_FOUND
from boards.puzzle.key import FEWEST_TARGETS, read_key, read_layout
from boards.puzzle.marks import Mark, area_of, share_within
from boards.puzzle.placing import Placing, SceneSearch
from boards.puzzle.targets import MOST_TARGETS, Target
from vision.camera.arrays import disc, limit_side, size_of
from vision.cores import in_parallel
from vision.loading import Pixels
from vision.matching.backdrop import border_is_plain

_WHITE = 243
_TRUE_COPY = 0.9
# What cameras, scanners and editors call their files.
_NOT_NAMES = re.compile(
    r"\b(img|images?|dsc\w?|pxl|scan|photo|foto|pic|picture|screen ?shot|capture|untitled|copy|file|page"
    r"|cards?|targets?|template|crop|object|item|symbol|icon|piece|download)\b"
)


def name_in(stem: str) -> str | None:
    """Return the words of a file's name, without its numbering, or None if it says nothing.

    >>> name_in("03_paper-airplane"), name_in("icecream2"), name_in("IMG_2041"), name_in("a3f9c2")
    ('paper airplane', 'icecream', None, None)
    """
    words = " ".join(re.sub(r"^[\d\W_]+|[\d\s()_-]+$", "", stem).replace("_", " ").replace("-", " ").split())
    is_said = not words.isascii() or (len(words) > 1 and re.search("[aeiouy]", words.lower()))
    is_code = re.search(r"\d", words) or _NOT_NAMES.search(words.lower())
    return words[:60] if is_said and not is_code else None


def is_target(picture: Pixels) -> bool:
    """Return whether a picture shows one thing on a plain or transparent ground."""
    rim = np.vstack([picture[0], picture[-1], picture[:, 0], picture[:, -1]])
    # One that is cut out closely touches its edge, and JPEG has left ripples there.
    is_plain = np.abs(rim - np.median(rim, axis=0)).max(axis=1) < 30
    return picture.shape[2] == 4 or bool(is_plain.mean() > 0.75)


def is_one_target(picture: Pixels) -> bool:
    """Return whether a picture, however large, is one drawing that fills most of a white ground."""
    small = limit_side(picture, 200)
    if not border_is_plain(small) or np.median(small[0].min(axis=1)) < _WHITE:
        return False
    inked = cv2.dilate((small.min(axis=2) < _WHITE - 20).view(np.uint8), disc(7))
    outlines = cv2.findContours(inked, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    drawing = max(map(Mark, outlines), key=lambda mark: mark.area, default=None)
    # A convex outline may be a card or the board.
    return drawing is not None and area_of(drawing.box) > 0.5 * inked.size and not drawing.is_convex


def cards_in_key(photo: Pixels, cards: Sequence[SeenCard]) -> list[SeenCard]:
    """Return a card for each target if the picture is a key. `cards` are what it would otherwise give."""
    targets = read_key(photo)
    loose = [target for target in targets if not any(_holds(card, target) for card in cards)]
    is_key = sum(area_of(target.box) for target in loose) > sum(cv2.contourArea(card.quad) for card in cards)
    if not is_key and any(card.in_framed_deck for card in cards):
        return []
    # In a scan, an outline is a box round a target. On a table it is a card.
    is_key |= np.median(photo[::8, ::8].min(axis=2)) > _WHITE
    is_sheet = len(cards) < FEWEST_TARGETS and not any(card.is_round and not loose for card in cards)
    if is_sheet and (page := page_in(photo)) and len(on_page := read_key(page.pixels)) >= FEWEST_TARGETS:
        targets, is_key = on_page, True
    if not is_key:
        return []
    return [
        replace(loose_card(target.picture, target.picture), is_odd=target.may_be_text, name=target.name())
        for target in targets
    ]


def locate_targets(
    board: Pixels, locator: Locator, cards: Sequence[SeenCard], progress: Progress
) -> tuple[list[Location], Puzzle | None]:
    """Locate loose pictures. Return the puzzle too, if they are the targets of one."""
    pictures = [card.pictures[0] for card in cards]
    is_puzzle = len(cards) <= MOST_TARGETS and sum(map(is_target, pictures)) > len(cards) / 2
    locations = []
    for location in in_parallel(locator.locate, cards):
        locations.append(location)
        # Ruling a picture out is slow, and a whole deck of another game would take minutes.
        if not is_puzzle and len(locations) >= ENOUGH_TO_GIVE_UP and not any(one.places for one in locations):
            break
        progress(len(locations) / len(cards) / (1 + is_puzzle), "Locating the cards")
    if not is_puzzle:
        return locations, None

    def second_half(share: float, step: str) -> None:
        progress(0.5 + share / 2, step)

    if (layout := read_layout(board)) and _are_outside(locations, layout.scene):  # In the board's own key.
        search = SceneSearch(board, layout.scene, [target.box for target in layout.targets])
        placings = search.place(pictures, second_half)
        if layout.is_obvious or sum(placing.is_sure for placing in placings) > len(cards) / 2:
            return list(map(_location, pictures, placings)), Puzzle(layout.scene)
    whole = Box(0, 0, *size_of(board))
    if not all(map(_is_settled, locations)):
        placings = SceneSearch(board, whole).place(pictures, second_half)
        locations = [
            _location(picture, new) if not _is_settled(old) and (new.places or new.candidates) else old
            for picture, old, new in zip(pictures, locations, placings, strict=True)
        ]
    return locations, Puzzle(whole)


def _are_outside(locations: list[Location], scene: Box) -> bool:
    """Return whether most were found outside the scene."""
    outside = sum(
        any(share_within(Box(at.x, at.y, at.x + 1, at.y + 1), scene) == 0 for at in location.places)
        for location in locations
    )
    return outside > len(locations) / 2


def _is_settled(location: Location) -> bool:
    if location.remarks == (COPIES,):  # A plain shape fits many places equally badly.
        return location.places[0].score > _TRUE_COPY
    return location.remarks in ((), (BLANK,))


def _location(picture: Pixels, placing: Placing) -> Location:
    remarks = () if placing.is_sure else (NO_CLEAR_LEAD if placing.places else NOT_FOUND,)
    return Location(picture, placing.places, remarks, candidates=placing.candidates)


def _holds(card: SeenCard, target: Target) -> bool:
    centre = np.reshape(target.box, (2, 2)).mean(axis=0).tolist()
    return cv2.pointPolygonTest(card.quad, centre, False) > 0
