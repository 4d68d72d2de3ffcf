"""Finding cards that are partly covered, or that run off the photograph."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter

from boards.importing.frames import HUES, NO_FRAME, Frame
from vision.camera.arrays import limit_side
from vision.cards.outlines import Outline
from vision.cards.straightening import enlarged, overlap
from vision.loading import Pixels

Picture = cv2.typing.MatLike
Mask = np.typing.NDArray[np.uint8]

_TINT_STEP, _TINT_BINS = 0.06, 64
# The photograph is shrunk until a card is about this large.
_CARD_SIDE = 125


def hidden_cards(photo: Pixels, cards: dict[Outline, Frame]) -> Iterator[tuple[Outline, Frame]]:
    """Yield the visible pieces of cards beside the whole ones. Each must have a straight edge."""
    if not cards:
        return
    area = float(np.median([outline.area for outline in cards]))
    small = cv2.GaussianBlur(limit_side(photo, max(photo.shape) * _CARD_SIDE / area**0.5), (0, 0), 0.7)
    zoom = small.shape[1] / photo.shape[1]
    usual = area * zoom**2
    free, whole = np.full(small.shape[:2], 255, np.uint8), np.zeros(small.shape[:2], np.uint8)
    for outline, frame in cards.items():
        card = enlarged(outline.quad, 1.06 if frame.is_inside else 1.55) * zoom
        cv2.fillConvexPoly(free, card.astype(np.int32), (0,))
        cv2.fillConvexPoly(whole, (outline.quad * zoom).astype(np.int32), (255,))
    edges, strokes = cv2.Canny(small, 25, 60), _strokes(small)
    hsv = cv2.cvtColor(small, cv2.COLOR_RGB2HSV)
    inks = {colour: _ink(hsv, hues, 60) for colour, hues in HUES.items()}
    is_framed = any(frame.colour for frame in cards.values())
    masks = [
        _ink(hsv, hues, 85)
        for hues in (HUES.values() if is_framed else ())
        # Unless the table has this colour.
        if cv2.countNonZero(_ink(hsv, hues, 45) & free) < 0.05 * cv2.countNonZero(free) + 2 * usual
    ]
    is_round = sum(outline.area * (outline.is_round - 0.5) for outline in cards) > 0
    cover = cv2.dilate(
        cv2.copyMakeBorder(~free[1:-1, 1:-1], 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=(255,)),
        np.ones((5, 5), np.uint8),
    )
    paper = np.median(small[whole > 0], axis=0)
    for mask in (*masks, _like_cards(small, whole, free, usual)):
        for contour in cv2.findContours(mask & free, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            hull, box = cv2.convexHull(contour), cv2.minAreaRect(contour)
            if not 0.12 * usual < cv2.contourArea(hull) < 2.5 * usual or min(box[1]) < 0.25 * usual**0.5:
                continue
            around = np.zeros_like(free)
            cv2.fillConvexPoly(around, hull, (255,))
            piece = cv2.bitwise_and(cv2.polylines(around.copy(), [hull], True, (255,), 5), free)
            outline = Outline(np.asarray(cv2.boxPoints(box) / zoom, np.float32), 0)
            if (
                (cv2.contourArea(hull) > 0.4 * usual or cv2.countNonZero(cv2.bitwise_and(piece, cover)))
                and cv2.countNonZero(strokes & around & free) > 0.008 * usual
                and (is_round or _has_straight_edge(cv2.bitwise_and(edges, piece), 0.4 * usual**0.5))
                and (is_framed or np.abs(np.median(small[piece > 0], axis=0) - paper).max() < 25)
                and all(overlap(outline.quad, card.quad) < 0.8 * card.area for card in cards)
            ):
                colour = max(
                    inks, key=lambda name: cv2.countNonZero(cv2.bitwise_and(inks[name] & mask, piece))
                )
                cv2.fillConvexPoly(free, (enlarged(outline.quad, 1.2) * zoom).astype(np.int32), (0,))
                yield outline, replace(NO_FRAME, colour=colour if is_framed else None)


def _ink(hsv: Picture, hues: tuple[int, int], saturation: int) -> Mask:
    return np.asarray(
        cv2.inRange(hsv, np.array((hues[0] // 2 + 3, saturation, 40)), np.array((hues[1] // 2, 255, 255))),
        np.uint8,
    )


def _like_cards(photo: Picture, whole: Mask, free: Mask, usual: float) -> Mask:
    """Return a mask of the tints that are far commoner on the whole cards than on the table."""
    logs = np.log(photo.astype(np.float32) + 8)
    tints = [((logs[..., c] - logs[..., 1]) / _TINT_STEP + _TINT_BINS / 2).astype(int) for c in (0, 2)]
    kinds = np.ravel_multi_index(tints, (_TINT_BINS,) * 2, mode="clip")

    def mix(where: Mask) -> np.typing.NDArray[np.float64]:
        counts = np.bincount(kinds[where > 0], minlength=_TINT_BINS**2).reshape(_TINT_BINS, -1)
        return np.asarray(gaussian_filter(counts / max(counts.sum(), 1), 0.8).ravel(), np.float64)

    alike = (mix(whole) > 3 * mix(free) + 1e-4)[kinds].astype(np.uint8) * np.uint8(255)
    gap = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(0.1 * usual**0.5) | 1,) * 2)
    return np.asarray(cv2.morphologyEx(cv2.medianBlur(alike, 5) & free, cv2.MORPH_CLOSE, gap), np.uint8)


def _strokes(photo: Picture) -> Mask:
    """Return a mask of thin lines, dark or light. A card has them, and a cloth's patches do not."""
    grey, pen = cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY), np.ones((5, 5), np.uint8)
    thin = cv2.max(*(cv2.morphologyEx(grey, kind, pen) for kind in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT)))
    return np.asarray(cv2.threshold(thin, 25, 255, cv2.THRESH_BINARY)[1], np.uint8)


def _has_straight_edge(edges: Picture, length: float) -> bool:
    lines = cv2.HoughLinesP(edges, 1, np.pi / 180, int(0.55 * length), minLineLength=length, maxLineGap=3)
    return lines is not None and len(lines) > 0
