"""Imports of other people's photographs of real cards. The truth is model-labelled, by eye."""

import math
import tempfile
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from boards.importing.importer import import_game
from boards.pack import Pack
from boards.review import Review
from vision.camera.arrays import limit_side, project, size_of
from vision.cards.straightening import rectangle
from vision.geometry import Point
from vision.loading import flatten, load_picture

# How many cards each photograph shows, and a share of it that even the farthest of them covers.
SPREADS = {
    "round-3": (3, 0.06),
    "round-2-touching": (2, 0.4),
    "round-2-sunlit": (2, 0.06),
    "set-a": (12, 0.04),
    "set-b": (15, 0.02),
    "set-c": (15, 0.025),
    "set-d": (12, 0.025),
    "set-e": (12, 0.007),
    "framed-1": (1, 0.2),
    "framed-8": (8, 0.055),
    "framed-40": (40, 0.017),
}
# Every spot of each symbol in round-3, as shares of its width and height.
_SYMBOLS: list[list[Point]] = [
    [(0.731, 0.318)], [(0.829, 0.368)], [(0.65, 0.423)], [(0.248, 0.456), (0.721, 0.459)],
    [(0.26, 0.395)], [(0.319, 0.333), (0.509, 0.671)], [(0.367, 0.407)], [(0.165, 0.395)],
    [(0.649, 0.361), (0.628, 0.719)], [(0.463, 0.757)],
]  # fmt: skip
# Each photograph of one game's cards is sought on the next: the board, and by number those that it shows too.
PAIRS: dict[str, tuple[str, dict[int, Point]]] = {
    "set-a": ("set-c", {2: (0.478, 0.496), 8: (0.189, 0.348), 11: (0.19, 0.785)}),
    "set-c": ("set-d", {5: (0.515, 0.84), 13: (0.52, 0.127), 14: (0.245, 0.125)}),
    "set-d": ("set-b", {6: (0.225, 0.332), 12: (0.507, 0.593)}),
    "set-b": ("set-e", {2: (0.666, 0.45), 11: (0.465, 0.33), 12: (0.313, 0.323)}),
    "set-e": ("set-a", {3: (0.777, 0.622), 4: (0.51, 0.39)}),
}
# A part of a card, such as its text box, has its centre farther off than this share of the card's width.
_OFF_CENTRE = 0.15
_BOARD_SIDE = 2000


@dataclass(frozen=True)
class Outcome:
    """A card that is not on the board is `right` if it is listed as not placed."""

    cards: int
    right: int
    wrong_with_flag: int
    wrong_without_flag: int


def on_itself(data: Path, name: str) -> Outcome:
    """The board is the photograph itself, smaller and at a slant, so that every card has a known place."""
    file, (count, least_share) = data / "cards" / f"{name}.jpg", SPREADS[name]
    photo = limit_side(flatten(load_picture(file)), _BOARD_SIDE)
    edge, size = rectangle(*size_of(photo)), size_of(photo)
    slanted = (edge + np.multiply([(0.05, 0.02), (-0.03, 0.05), (0, -0.02), (0.01, 0)], size)).astype(
        np.float32
    )
    view = cv2.getPerspectiveTransform(edge, slanted)
    with tempfile.TemporaryDirectory() as folder:
        Image.fromarray(cv2.warpPerspective(photo, view, size)).save(
            board := Path(folder, "board.jpg"), quality=90
        )
        pack = import_game(board, [file], crop=False)
    judged = []
    for photograph in Review.of(pack).photographs:
        for outline in photograph.outlines:
            corners = project(view, np.multiply(outline.corners, size[0] / photograph.width)).astype(
                np.float32
            )
            area = cv2.contourArea(corners)
            spots = [tuple(corners.mean(axis=0))] * (area > 0.8 * least_share * math.prod(size))
            judged.append(_judge(pack, outline.card, spots, _OFF_CENTRE * area**0.5) if spots else "missed")
    return _outcome(count, judged)


def on_another(data: Path, name: str) -> tuple[Outcome, Outcome]:
    """Of the cards that the other photograph shows too, and of those that it does not."""
    board, shown = PAIRS[name]
    pack = import_game(data / "cards" / f"{board}.jpg", [data / "cards" / f"{name}.jpg"], crop=False)
    ids = [outline.card for photograph in Review.of(pack).photographs for outline in photograph.outlines]
    present = [_judge_shares(pack, card, [shown[n]]) for n, card in enumerate(ids, 1) if n in shown]
    absent = [_judge_shares(pack, card, []) for n, card in enumerate(ids, 1) if n not in shown]
    return _outcome(len(shown), present), _outcome(SPREADS[name][0] - len(shown), absent)


def loose_symbols(data: Path) -> Outcome:
    pack = import_game(data / "cards" / "round-3.jpg", [data / "symbols"])
    return _outcome(len(_SYMBOLS), [_judge_shares(pack, n, spots) for n, spots in enumerate(_SYMBOLS, 1)])


def _judge_shares(pack: Pack, card_id: int, shares: list[Point]) -> str:
    return _judge(pack, card_id, [(x * pack.width, y * pack.height) for x, y in shares], 0.02 * pack.width)


def _judge(pack: Pack, card_id: int, spots: list[Point], tolerance: float) -> str:
    review = Review.of(pack)
    if card_id not in {card.id for card in pack.cards}:
        return "right" if not spots and any(card.id == card_id for card in review.unplaced) else "missed"
    if any(math.dist((p.x, p.y), spot) < tolerance for p in pack.card(card_id).places for spot in spots):
        return "right"
    return "flagged" if review.doubts.get(card_id) else "unflagged"


def _outcome(count: int, judged: list[str]) -> Outcome:
    return Outcome(
        count, min(judged.count("right"), count), judged.count("flagged"), judged.count("unflagged")
    )
