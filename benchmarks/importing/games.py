"""Printed games whose answers are known, and how an imported pack compares with them."""

import math
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks.importing.camera import photograph_board, photograph_cards
from benchmarks.importing.designs import Design, draw_face
from benchmarks.importing.tables import TABLES
from boards.card_face import draw_card_face
from boards.difficulty import deal_colours
from boards.generator import draw_board
from boards.grid import Grid
from boards.importing.deck import UNSURE_KIND
from boards.pack import Card, Colour, Pack, Picture
from boards.review import Review
from vision.loading import Pixels

PER_PHOTOGRAPH = 12
# A place is right within this share of the illustration's shorter side.
TOLERANCE = 0.25


@dataclass(frozen=True)
class PrintedCard:
    face: Pixels
    colour: Colour
    centre: tuple[float, float]
    side: float


@dataclass(frozen=True)
class Game:
    board: Pixels
    cards: list[PrintedCard]


@dataclass(frozen=True)
class Tally:
    """`right` has the right place and colour; `flagged` counts the right ones that still ask for a look."""

    cards: int
    right: int
    flagged: int
    wrong_with_flag: int
    wrong_without_flag: int
    listed_unplaced: int


def own_game(seed: int, theme: str, count: int) -> Game:
    """A generated board with its cards as they are printed. The answers are where the generator drew them."""
    drawn = draw_board(seed, theme, "normal")
    height, width = drawn.pixels.shape[:2]
    cards = []
    for figure, (colour, kind) in zip(
        islice(drawn.candidates, count), deal_colours(range(count)), strict=True
    ):
        place = figure.truth
        zone = Grid().zone_of(place.x, place.y, width, height)
        card = Card(0, Picture.from_pixels(figure.picture), colour, zone, (place,), kind)
        cards.append(PrintedCard(draw_card_face(card), colour, (place.x, place.y), _shorter_side(card)))
    return Game(drawn.pixels, cards)


def foreign_game(board: Pixels, design: Design, count: int, rng: np.random.Generator) -> Game:
    """Cards of another design that show random busy spots of the board, 56 to 110 pixels across."""
    cards: list[PrintedCard] = []
    for colour, _ in deal_colours(rng.random(count).tolist()):
        for _attempt in range(1000):
            x, y = (float(rng.uniform(90, length - 90)) for length in board.shape[1::-1])
            middle = board[int(y) - 20 : int(y) + 20, int(x) - 20 : int(x) + 20]
            if middle.mean(axis=2).std() > 35 and all(math.dist((x, y), card.centre) > 50 for card in cards):
                break
        side, zone = rng.uniform(56, 110), Grid().zone_of(x, y, board.shape[1], board.shape[0])
        cards.append(
            PrintedCard(draw_face(design, board, (x, y), side, colour, zone, rng), colour, (x, y), side)
        )
    return Game(board, cards)


def photograph(
    game: Game, folder: Path, rng: np.random.Generator, width: int = 4000
) -> tuple[Path, list[Path]]:
    """Write the board's photograph and the cards', each on the next table."""
    tables = np.roll(list(TABLES), rng.integers(len(TABLES))).tolist()
    board = folder / "board.jpg"
    board.write_bytes(photograph_board(game.board, tables[-1], rng, width).jpeg)
    files = []
    for number, start in enumerate(range(0, len(game.cards), PER_PHOTOGRAPH)):
        faces = [card.face for card in game.cards[start : start + PER_PHOTOGRAPH]]
        files.append(folder / f"cards-{number + 1}.jpg")
        files[-1].write_bytes(photograph_cards(faces, tables[number % len(tables)], rng, width).jpeg)
    return board, files


def tally(game: Game, pack: Pack) -> Tally:
    review = Review.of(pack)
    across, down = game.board.shape[1] / pack.width, game.board.shape[0] / pack.height
    waiting = list(game.cards)
    flags: dict[bool, list[bool]] = {True: [], False: []}
    for card in pack.cards:
        spot = (card.places[0].x * across, card.places[0].y * down)
        near = [
            math.dist(spot, truth.centre) < TOLERANCE * truth.side and truth.colour == card.colour
            for truth in waiting
        ]
        if any(near):
            del waiting[near.index(True)]
        flags[any(near)].append(bool(set(review.doubts.get(card.id, ())) - {UNSURE_KIND}))
    right, wrong = flags[True], flags[False]
    return Tally(
        len(game.cards), len(right), sum(right), sum(wrong), wrong.count(False), len(review.unplaced)
    )


def _shorter_side(card: Card) -> float:
    corners = card.places[0].corners
    return min(math.dist(corners[0], corners[1]), math.dist(corners[1], corners[2]))
