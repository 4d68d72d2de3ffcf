"""Training examples: rendered pairs at their true pose, and the false places that the search proposes."""

import contextlib
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from common.errors import InputError
from networks.judge.artwork import Gallery, any_style, crop_scene, figure_scene
from networks.judge.camera import captured, photographed
from networks.judge.scene import Scene, in_grey, pick
from networks.judge.screens import screen, screen_scene
from vision.matching.align import Template
from vision.matching.board import Board
from vision.matching.compute import Array
from vision.matching.judge import PART, Finding, Judge, Verdict, could_be_chance
from vision.matching.pair import Pair
from vision.matching.rounds import search_for
from vision.matching.scope import Scope, compose, scale_of
from vision.matching.subject import Subject, peeled_readings, whole_reading

_ANYWHERE = Scope().bounds((1e-6, 1e6), (0, 0), 0, 0)
_CAPTURES, _CARDS_TO_A_BOARD, _PLACES_TO_A_CARD = 2, 6, 10


class Example(NamedTuple):
    planes: Array
    facts: Array
    finding: Finding
    marks: Array
    """For each part, how much of it is changed or covered, from 0 to 255."""

    @property
    def is_decidable(self) -> bool:
        """Whether the pair shows what its label says. Noise may drown a change, and a cast undo a hue."""
        score, evidence, colour_error = (
            np.tanh(self.facts[0] + 1),
            np.expm1(self.facts[1] + 2),
            np.exp(self.facts[10] - 3),
        )
        if (
            self.finding == Finding.UNRELATED
        ):  # What is symmetric, or drawn in every picture, may truly be there.
            return bool(score < 0.88 or evidence < 9 or colour_error > 0.05)
        if self.finding == Finding.RECOLOURED:
            return bool(colour_error > 0.03 or np.abs(self.planes[..., 6:9] - 128.0).max() > 70)
        if self.finding != Finding.CHANGED:
            return True
        gaps = np.dstack([self.planes[..., 12] - 128.0, np.abs(self.planes[..., 6:9] - 128.0).max(axis=2)])
        gaps, given = (
            cv2.resize(each, self.marks.shape[::-1], interpolation=cv2.INTER_AREA)
            for each in (gaps, self.planes[..., 9])
        )
        marked = self.marks >= 0.6 * self.marks.max()
        rest = (cv2.dilate(self.marks, np.ones((3, 3), np.uint8)) < 30) & (given > 110)
        return rest.sum() < marked.sum() or bool(
            (gaps[marked].mean(0) > 1.15 * np.percentile(gaps[rest], 90, axis=0) + 8).any()
        )


def rendered_examples(rng: Generator, gallery: Gallery) -> Iterator[Example]:
    while True:
        scene = _any_scene(rng, gallery)
        for _ in range(_CAPTURES):
            with contextlib.suppress(InputError):  # The card is flat or tiny.
                yield from _examples_of(rng, captured(rng, scene))


def false_examples(rng: Generator, gallery: Gallery, judge: Judge | None = None) -> Iterator[Example]:
    """Yield the best places that the search proposes for absent cards, or those that fool a `judge`."""
    while True:
        style = any_style(rng) if rng.random() < 0.7 else "screen"
        # Cards are cut from the gallery too, so its pictures must be mirrored here. A new screen need not be.
        if style == "screen":
            picture = screen(rng, gallery.material, 560, 480)
        else:
            picture = cv2.flip(gallery.piece(rng, 560, 480, style), 1)
        picture = photographed(rng, picture, 0.6) if rng.random() < 0.2 else picture
        board = Board(in_grey(picture) if rng.random() < 0.07 else picture)
        # A card in the board's own style and colours is the likeliest to be taken for a part of it.
        mirrored = cv2.flip(picture, 1)
        mirror_image = Gallery(gallery.material, {name: [mirrored] for name in gallery.styles})
        for _ in range(_CARDS_TO_A_BOARD):
            is_own = rng.random() < 0.4
            scene = crop_scene(rng, mirror_image) if is_own else _any_scene(rng, gallery)
            with contextlib.suppress(InputError):
                pairs = _proposed(board, captured(rng, scene).card)
                pairs.sort(key=lambda pair: judge(pair).belief if judge else pair.best_evidence, reverse=True)
                for pair in pairs[: _PLACES_TO_A_CARD // (2 if judge else 1)]:
                    yield _example(pair, Finding.UNRELATED, None)


def _proposed(board: Board, card: Array) -> list[Pair]:
    pairs = []

    def refuse(pair: Pair) -> Verdict:
        if not could_be_chance(pair):
            pairs.append(pair)
        return Verdict(Finding.UNRELATED, 0.0)

    search_for(board, card, Scope(), judge=refuse)
    return pairs


def _any_scene(rng: Generator, gallery: Gallery) -> Scene:
    choice = rng.random()
    if choice < 0.32:
        return screen_scene(rng, gallery.material)
    return crop_scene(rng, gallery) if choice < 0.7 else figure_scene(rng, gallery)


def _examples_of(rng: Generator, scene: Scene) -> Iterator[Example]:
    board = Board(scene.board)
    whole = whole_reading(scene.card, board.ground)
    readings = peeled_readings(scene.card, whole, board.ground) if whole.mask is None else []
    if not (scene.is_on_other_ground and whole.mask is None):
        readings = [whole] if rng.random() < 0.6 else readings or [whole]
    if not readings:
        return
    subject, board = pick(rng, readings), board.in_channel(whole.channel)
    pair = Pair(board, subject, _aligned(rng, board, subject, scene))
    example = _example(pair, scene.finding, scene.marks)
    close = pair.close_look() if scene.finding in (Finding.SAME, Finding.CHANGED) else None
    if scene.finding is not Finding.CHANGED:
        if scene.finding is not Finding.SAME or not could_be_chance(pair):
            yield example
        if close and scene.marks is None:
            yield _example(close, Finding.SAME, None)
        return
    # A change that is too small for the grid is left to the close look.
    if _marked_cells(pair, scene.marks).sum() >= 5 * 255 and not could_be_chance(pair):
        yield example
    if close and _marked_cells(close, scene.marks).sum() >= 8 * 255:
        yield _example(close, Finding.CHANGED, scene.marks)


def _aligned(rng: Generator, board: Board, subject: Subject, scene: Scene) -> Array:
    """Return the pose at which the search would settle, or else the true one, a little off."""
    truth = compose(scene.pose, subject.to_card)
    size = 8 * int(np.ceil(min(subject.size * min(scale_of(truth), 1), 48) / 8))
    poses = truth[None].copy()
    if rng.random() < (0.85 if scene.marks is None else 0.6):
        Template(subject, size, 0.002).align(board.grey, poses, _ANYWHERE, 12, 0.1, 0.02)
    drift = np.abs((poses[0] - truth) @ np.array([(0, 0, 1), (subject.width, subject.height, 1)]).T).max()
    if drift > (0.05 if scene.finding is Finding.SAME else 0.15) * subject.size * scale_of(truth):
        poses[0] = truth
    poses[0, :, 2] += rng.normal(0, 0.25 * rng.random(), 2)
    return np.asarray(poses[0])


def _marked_cells(pair: Pair, marks: Array | None) -> Array:
    if marks is None:
        return np.zeros(pair.shape[::-1], np.uint8)
    soft = cv2.GaussianBlur(marks, (0, 0), 0.5 * scale_of(pair.to_board))
    cells = cv2.warpAffine(soft, pair.to_board, pair.shape, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    return np.asarray(cells * pair.given)


def _example(pair: Pair, finding: Finding, marks: Array | None) -> Example:
    cells = _marked_cells(pair, marks if finding is not Finding.RECOLOURED else None)
    if finding is Finding.CHANGED:  # The strokes of a letter mark all the part that they lie in.
        cells = cv2.dilate(cells, np.ones((3, 3), np.uint8))
    parts = cv2.resize(cells, None, fx=1 / PART, fy=1 / PART, interpolation=cv2.INTER_AREA)
    return Example(pair.planes(), pair.facts(), finding, parts)
