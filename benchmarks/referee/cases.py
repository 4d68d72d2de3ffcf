"""Random pointing frames with their truth."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from benchmarks.referee.hands import BLUE_GLOVE, DARK_SKIN, FINGER, Hand, drawn_hand
from benchmarks.referee.stage import (
    FRAME_SIZE,
    Reach,
    Stage,
    Viewpoint,
    low_viewpoint,
    random_light,
    random_viewpoint,
)
from vision.camera.arrays import Array, Point, disc, inside, project, size_of
from vision.loading import Pixels

_AT_REST = 10
"""The rise of a resting hand in a low view, in degrees."""


@dataclass(frozen=True)
class Pointing:
    frame: Pixels
    at: Point
    """The true fingertip, in board pixels."""
    finger: float
    """Its width, in board pixels."""
    seen_at: Point
    """The place on the board that its nail hides."""
    low: bool
    dark: bool
    hovers: bool


def pointing_frames(
    board: Pixels, hands: Sequence[Hand], count: int, seed: int, places: Sequence[Point] = ()
) -> Iterator[Pointing]:
    """Frames in any viewpoint and light, with a hand from any side pointing at one of `places`, or anywhere.

    The board is anything from a poster to a book's page. A fifth of the hands are dyed dark, a tenth are
    gloved and a third have a sleeve. A fifth hover, a fifth are blurred by motion, and a fifth have a second
    hand resting on the far side. A third of the boards have cards, counters and pencils on them.
    Every third view is a low one, in which the hands stand up from the board.
    """
    width, height = size_of(board)
    for number in range(count):
        rng = np.random.default_rng([seed, number])
        low = number % 3 == 2
        stage = Stage(board, (low_viewpoint if low else random_viewpoint)(rng), seed + number)
        spots = (
            rng.permutation(np.array(places))
            if places
            else rng.uniform(0.04, 0.96, (99, 2)) * (width, height)
        )
        at = spots[inside(stage.to_frame(spots), FRAME_SIZE, 130 if low else 30).argmax()]
        reach = random_reach(hands, at, rng)
        if low:
            reach = replace(reach, rise=rng.uniform(15, 55))
        if rng.random() < 0.33:
            _strew(stage, board, reach.size * width, rng)
        reaches = [reach]
        if rng.random() < 0.2:
            heading = np.radians(reach.heading + 180)
            rest = (0.5 - 0.3 * np.sin(heading)) * width, (0.5 + 0.25 * np.cos(heading)) * height
            if np.dot(rest - at, (-np.sin(heading), np.cos(heading))) > 0.1 * width:
                resting = drawn_hand("flat" if rng.random() < 0.6 else "fist")
                reaches.append(Reach(resting, rest, reach.heading + 180, reach.size, rise=_AT_REST * low))
        yield Pointing(
            stage.film(reaches, random_light(rng)),
            tuple(at),
            FINGER * reach.size * width,
            tuple(stage.seen_at(reach)),
            low,
            dark=reach.hand.dye == DARK_SKIN,
            hovers=reach.hover > 0,
        )


def random_reach(hands: Sequence[Hand], at: Array, rng: np.random.Generator) -> Reach:
    return Reach(
        _dressed(hands[int(rng.integers(len(hands)))], rng),
        tuple(at),
        rng.uniform(0, 360),
        _hand_size(rng),
        hover=rng.uniform(0.3, 1) * (rng.random() < 0.2),
        smear=tuple(rng.uniform(-12, 12, 2) * (rng.random() < 0.2)),
    )


def _hand_size(rng: np.random.Generator) -> float:
    """Over the board's width: that is 120 cm for the smallest, and 20 cm for the largest."""
    return math.exp(rng.uniform(math.log(0.15), math.log(0.9)))


def _strew(stage: Stage, board: Pixels, hand: float, rng: np.random.Generator) -> None:
    """Lay cards, counters and pencils on the board and over its edge. `hand` is a hand's length on it."""
    for _ in range(rng.integers(2, 7)):
        width, height = [(64, 88), (22, 22), (8, 140)][rng.integers(3)]
        thing = np.full((height, width, 4), (*rng.integers(256, size=3), 255), np.uint8)
        if width == height:
            thing[disc(width) == 0] = 0
        elif width > 8:
            thing[6:-6, 6:-6, :3] = cv2.resize(board[::-8, ::8], (width - 12, height - 12))
        to_board = np.vstack([cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), hand / 180), [0, 0, 1]])
        to_board[:2, 2] = rng.uniform(0, 1, 2) * size_of(board)
        stage.lay(thing, to_board)


def resting_frames(board: Pixels, count: int, seed: int) -> Iterator[Pixels]:
    """Frames in which nothing points: by turns a flat hand, a fist, and things lying under glare.

    A third of the views are low ones.
    """
    for number in range(count):
        rng = np.random.default_rng([seed, number])
        low = number // 3 % 3 == 2
        stage = Stage(board, (low_viewpoint if low else random_viewpoint)(rng), seed + number)
        light = random_light(rng)
        hand = _dressed(drawn_hand("fist" if number % 3 else "flat"), rng)
        at = rng.uniform(0.25, 0.75, 2) * size_of(board)
        size = _hand_size(rng)
        if number % 3 == 2:
            _strew(stage, board, size * board.shape[1], rng)
            yield stage.film([], replace(light, glare=rng.uniform(0.3, 0.8)))
        else:
            yield stage.film([Reach(hand, tuple(at), rng.uniform(0, 360), size, rise=_AT_REST * low)], light)


def _dressed(hand: Hand, rng: np.random.Generator) -> Hand:
    look = rng.random()
    if look < 0.3:
        hand = hand.dyed(DARK_SKIN if look < 0.2 else BLUE_GLOVE)
    red, green, blue = rng.integers(20, 235, 3).tolist()
    return replace(hand, sleeve=(red, green, blue)) if rng.random() < 0.33 else hand


def card_frame(board: Pixels, face: Pixels, seed: int) -> Pixels:
    """A printed card, by turns laid beside a 60 cm board and held up to the camera."""
    rng = np.random.default_rng(seed)
    width, height = size_of(board)
    held = seed % 2 == 1
    view = Viewpoint(
        rng.uniform(-12, 12), rng.uniform(0, 45), rng.uniform(0.3, 0.45), mirrored=rng.random() < 0.2
    )
    stage = Stage(board, view, seed)
    card_width = width * (rng.uniform(0.2, 0.4) if held else 63.5 / 600)
    if held:
        centre = rng.uniform(0.35, 0.65, 2) * (width, height)
    else:
        centre = np.array([rng.choice([-0.11, 1.11]) * width, rng.uniform(0.2, 0.6) * height])
    middle, turn = np.divide(size_of(face), 2), rng.uniform(0, 360)
    to_board = np.vstack(
        [cv2.getRotationMatrix2D(tuple(middle), turn, card_width / face.shape[1]), [0, 0, 1]]
    )
    to_board[:2, 2] += centre - middle
    stage.lay(face, to_board)
    thumb_at = project(to_board, middle * (1, 1.8))
    holding = [Reach(drawn_hand(), tuple(thumb_at), -turn, 2.5 * card_width / width)] if held else []
    return stage.film(holding, random_light(rng))
