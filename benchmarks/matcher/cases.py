"""Cards cut from any picture, with the exact truth of where each lies. No matcher has a say in them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from common.errors import InputError
from vision.loading import Pixels

Range = tuple[float, float]
Place = Literal["inside", "edge", "corner"]

USUAL_SIDES = (56, 110)
SMALL_SIDES = (40, 56)
EXACT_SIDES = (16, 120)
TOLERANCE = 3.0
# Grey levels per pixel, across the direction in which a card changes least. Sky and a lone edge fall short.
LEAST_DETAIL = 1.8
# No pixel counts for more than this, or a sliver of outline would pass an otherwise blank card.
STEEPEST = 8.0
# A card whose colours vary less than this (in Cr and Cb) has no "other colour" that is not just a cast.
LEAST_COLOUR = 15.0
# A card that correlates this well with its own mirror image really is on the board.
SYMMETRIC = 0.8
# The side of the square in which a look-alike differs, and an inner one's margin, in card sides.
SWAPPED_SIDE, SWAPPED_MARGIN = 0.3, 0.1
TRIES_PER_CASE = 60


@dataclass(frozen=True)
class Pose:
    """Where a card lies, in the terms of `Match`."""

    x: float
    y: float
    angle: float = 0.0
    scale: float = 1.0

    def distance_to(self, other: "Pose") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def degrees_to(self, other: "Pose") -> float:
        return abs((self.angle - other.angle + 180) % 360 - 180)


@dataclass(frozen=True, eq=False)
class Case:
    card: Pixels
    truths: tuple[Pose, ...]  # Every copy; none for a card that is absent.
    tolerance: float = TOLERANCE

    def nearest(self, found: Pose) -> Pose | None:
        """The copy that this answer is right about, if any."""
        near = [truth for truth in self.truths if truth.distance_to(found) <= self.tolerance]
        return min(near, key=found.distance_to, default=None)


@dataclass(frozen=True)
class Cut:
    """How cards are cut: their sides on the board, whether they are turned, and how much enlarged."""

    sides: tuple[int, int] = USUAL_SIDES
    turned: bool = True
    enlarged: Range = (1, 4)


ANY = Cut()
SMALL = Cut(sides=SMALL_SIDES)
SHRUNK = Cut(enlarged=(0.5, 1))
TURNED = Cut(enlarged=(1, 1))
UPRIGHT = Cut(turned=False, enlarged=(1, 1))
LARGE = Cut(sides=(80, 110))
TINY = Cut(sides=(14, 31), turned=False, enlarged=(1, 1))


def present_cases(board: Pixels, count: int, seed: int = 0, cut: Cut = ANY) -> list[Case]:
    def make(rng: np.random.Generator) -> Case | None:
        card, pose = _cut_at_random(board, cut, rng)
        return Case(degrade(card, rng), (pose,)) if has_detail(card, pose.scale) else None

    return draw_cases(make, count, seed)


def foreign_cases(others: Sequence[Pixels], count: int, seed: int = 0, cut: Cut = ANY) -> list[Case]:
    """Absent cards, from other pictures than the board."""
    each = [present_cases(other, -(-count // len(others)), seed, cut) for other in others]
    return [Case(case.card, ()) for cases in zip(*each, strict=True) for case in cases][:count]


def mirrored_cases(board: Pixels, count: int, seed: int = 0, cut: Cut = ANY) -> list[Case]:
    """Absent cards that are the mirror image of a piece of the board."""

    def make(rng: np.random.Generator) -> Case | None:
        card, pose = _cut_at_random(board, cut, rng)
        mirrored = np.ascontiguousarray(card[:, ::-1])
        if not has_detail(card, pose.scale) or _lies_near(mirrored, board, pose):
            return None
        return Case(degrade(mirrored, rng), ())

    return draw_cases(make, count, seed)


def recoloured_cases(board: Pixels, count: int, seed: int = 0, cut: Cut = ANY) -> list[Case]:
    """Absent cards with the shapes and brightness of a piece of the board, and every hue turned."""

    def make(rng: np.random.Generator) -> Case | None:
        card, pose = _cut_at_random(board, cut, rng)
        colours = cv2.cvtColor(card, cv2.COLOR_RGB2YCrCb).astype(np.float32)
        chroma = colours[:, :, 1:] - 128
        if not has_detail(card, pose.scale) or math.hypot(*chroma.std(axis=(0, 1))) < LEAST_COLOUR:
            return None
        colours[:, :, 1:] = chroma @ rotation(rng.uniform(90, 270)) + 128
        return Case(degrade(_to_pixels(cv2.cvtColor(_to_pixels(colours), cv2.COLOR_YCrCb2RGB)), rng), ())

    return draw_cases(make, count, seed)


def tiny_cases(board: Pixels, count: int, seed: int = 0) -> list[Case]:
    """Exact crops of the size of an icon."""

    def make(rng: np.random.Generator) -> Case | None:
        card, pose = _cut_at_random(board, TINY, rng)
        return Case(card, (pose,)) if has_detail(card) else None

    return draw_cases(make, count, seed)


def exact_cases(screen: Pixels, count: int, seed: int = 0) -> list[Case]:
    """Plain crops, however little they show, whose pixels occur only once on the screen."""
    # Windows are compared by a polynomial hash, which wraps round at 64 bits (Karp and Rabin, 1987).
    down, across = (
        np.full(side, base, np.uint64).cumprod()
        for side, base in zip(screen.shape, (0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F), strict=False)
    )
    powers = np.outer(down, across)
    colours = screen @ np.array([1, 1 << 8, 1 << 16], np.uint64)
    sums = np.pad((colours * powers).cumsum(0).cumsum(1), ((1, 0), (1, 0)))

    def make(rng: np.random.Generator) -> Case | None:
        size = np.minimum(rng.integers(*EXACT_SIDES, 2, endpoint=True), screen.shape[:2])
        (height, width), (top, left) = size, rng.integers(0, screen.shape[:2] - size, endpoint=True)
        rows = sums[height:] - sums[:-height]
        hashes = rows[:, width:] - rows[:, :-width]
        is_same = hashes * powers[top, left] == powers[: len(hashes), : hashes.shape[1]] * hashes[top, left]
        centre = Pose(float(left + (width - 1) / 2), float(top + (height - 1) / 2))
        card = screen[top : top + height, left : left + width].copy()
        return Case(card, (centre,)) if np.count_nonzero(is_same) == 1 else None

    return draw_cases(make, count, seed)


def altered_cases(
    board: Pixels, count: int, seed: int = 0, cut: Cut = LARGE, place: Place = "inside"
) -> list[Case]:
    """Look-alikes: a piece of the board, whose square at that place is swapped for one from elsewhere."""

    def make(rng: np.random.Generator) -> Case | None:
        card, pose = _cut_at_random(board, cut, rng)
        size = np.array(card.shape[1::-1])
        side = round(SWAPPED_SIDE * math.sqrt(size.prod()))
        corner = rng.uniform(SWAPPED_MARGIN * size, (1 - SWAPPED_MARGIN) * size - side)
        if place != "inside":
            for axis in (0, 1) if place == "corner" else (int(rng.integers(2)),):
                corner[axis] = rng.integers(2) * (size[axis] - side)
        left, top = np.rint(corner).astype(int)
        square = np.s_[top : top + side, left : left + side]
        other = cut_card(board, replace(_cut_at_random(board, cut, rng)[1], scale=pose.scale), side, side)
        if not all(has_detail(picture, pose.scale) for picture in (card, card[square], other)):
            return None
        card[square] = other
        return Case(degrade(card, rng), ())

    return draw_cases(make, count, seed)


def covered_cases(
    board: Pixels, count: int, seed: int = 0, share: float = 0.3, cut: Cut = LARGE
) -> tuple[Pixels, list[Case]]:
    """A board on which `share` of each card's place is covered from one side, and the cards.

    The first cover is a mirrored piece of the board, the second is of one colour, and so on by turns.
    Each goes on outside its card.
    """
    covered, taken = board.copy(), list[Pose]()

    def make(rng: np.random.Generator) -> Case | None:
        card, pose = _cut_at_random(board, cut, rng)
        if not has_detail(card, pose.scale) or any(pose.distance_to(t) < 1.5 * cut.sides[1] for t in taken):
            return None
        taken.append(pose)
        quarters = int(rng.integers(4))
        half = np.roll(card.shape[1::-1], quarters) * pose.scale / 2
        outline = np.array([(1 - 2 * share, -1.2), (1.2, -1.2), (1.2, 1.2), (1 - 2 * share, 1.2)]) * half
        corners = outline @ rotation(pose.angle + 90 * quarters).T + (pose.x, pose.y)
        hidden = cv2.fillConvexPoly(
            np.zeros(board.shape[:2], np.uint8), np.rint(corners).astype(np.int32), (1,)
        )
        ys, xs = np.nonzero(hidden)
        elsewhere = board[(ys + len(board) // 3) % len(board), -1 - xs]
        covered[ys, xs] = elsewhere if len(taken) % 2 else rng.integers(0, 256, 3)
        return Case(degrade(card, rng), (pose,))

    return covered, draw_cases(make, count, seed)


def draw_cases(make: Callable[[np.random.Generator], Case | None], count: int, seed: int) -> list[Case]:
    """Call `make` until it has given `count` cases. A larger count begins with the same ones."""
    rng = np.random.default_rng(seed)
    cases: list[Case] = []
    for _ in range(TRIES_PER_CASE * (count + 2)):
        if len(cases) < count and (case := make(rng)):
            cases.append(case)
    if len(cases) < count:
        raise InputError("the board has too little detail or colour to cut such test cards from")
    return cases


def rotation(angle: float) -> NDArray[np.float64]:
    """The matrix that turns (x, y) anticlockwise as seen on a screen, where y points down."""
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return np.array([[cos, sin], [-sin, cos]])


def cut_card(board: Pixels, pose: Pose, width: int, height: int) -> Pixels:
    """The card of that many pixels that lies on the board exactly at `pose`."""
    fine = math.ceil(pose.scale)  # A card that shrinks is cut large and averaged, or it would alias.
    linear = rotation(pose.angle) * pose.scale / fine
    centre = (np.array([width, height]) * fine - 1) / 2
    to_board = np.column_stack([linear, (pose.x, pose.y) - linear @ centre])
    card = cv2.warpAffine(
        board,
        to_board,
        (width * fine, height * fine),
        flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_CONSTANT,
    )
    return _to_pixels(cv2.resize(card, (width, height), interpolation=cv2.INTER_AREA))


def degrade(card: Pixels, rng: np.random.Generator) -> Pixels:
    """Blur, a colour cast, noise and JPEG, in the order that a camera adds them."""
    colours = cv2.GaussianBlur(card.astype(np.float32), (0, 0), rng.uniform(0.3, 1.2))
    cast = colours * rng.uniform(0.85, 1.15, 3) + rng.uniform(-12, 12)
    noisy = _to_pixels(cast + rng.normal(0, rng.uniform(2, 8), colours.shape))
    jpeg = cv2.imencode(".jpg", noisy[:, :, ::-1], [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(50, 91))])[1]
    decoded = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return np.ascontiguousarray(decoded[:, :, ::-1])


def grey(pixels: Pixels) -> Pixels:
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8)


def has_detail(card: Pixels, scale: float = 1) -> bool:
    as_on_board = cv2.resize(grey(card), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    smooth = cv2.GaussianBlur(as_on_board.astype(np.float32), (0, 0), 1)
    gradients = np.stack(np.gradient(smooth)).reshape(2, -1)
    gradients *= STEEPEST / np.maximum(np.hypot(*gradients), STEEPEST)
    weakest = np.linalg.eigvalsh(gradients @ gradients.T / gradients.shape[1])[0]
    return bool(weakest >= LEAST_DETAIL**2)


def _cut_at_random(board: Pixels, cut: Cut, rng: np.random.Generator) -> tuple[Pixels, Pose]:
    enlargement = rng.uniform(*cut.enlarged)
    size = np.ceil(rng.integers(*cut.sides, 2, endpoint=True) * enlargement).astype(int)
    angle = -rng.uniform(-180, 180) if cut.turned else 0.0
    reach = np.abs(rotation(angle)) @ (size / enlargement - 1) / 2
    far = np.array(board.shape[1::-1]) - 1 - reach
    if (far < reach).any():
        raise InputError(f"the board is too small to cut test cards of up to {cut.sides[1]} px from")
    centre = rng.uniform(reach, far)
    if cut in (UPRIGHT, TINY):  # A plain crop, so that whole-pixel matchers can be exact.
        centre = np.rint(centre - reach) + reach
    pose = Pose(float(centre[0]), float(centre[1]), angle, 1 / enlargement)
    return cut_card(board, pose, *size.tolist()), pose


def _lies_near(card: Pixels, board: Pixels, pose: Pose) -> bool:
    """Whether the card matches the board within a quarter of its size of `pose`, at any angle."""
    small = cv2.resize(grey(card), None, fx=pose.scale / 2, fy=pose.scale / 2, interpolation=cv2.INTER_AREA)
    width, height = (round(side * 1.5) for side in small.shape[::-1])
    side = 4 * max(width, height)
    around = _to_pixels(cv2.getRectSubPix(board, (side, side), (pose.x, pose.y)))
    halved = _to_pixels(cv2.resize(grey(around), (side // 2, side // 2), interpolation=cv2.INTER_AREA))
    middle = (side // 2 - 1) / 2
    views = (cut_card(halved, Pose(middle, middle, angle), width, height) for angle in range(0, 360, 4))
    return any(cv2.matchTemplate(view, small, cv2.TM_CCOEFF_NORMED).max() >= SYMMETRIC for view in views)


def _to_pixels(values: NDArray[Any]) -> Pixels:
    return values if values.dtype == np.uint8 else np.rint(values).clip(0, 255).astype(np.uint8)
