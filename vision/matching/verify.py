"""Comparing the subject with the board at one pose: as a whole, part by part, and in colour."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.geometry import Point
from vision.matching import thresholds
from vision.matching.board import Board
from vision.matching.colour import Colours, compare_colours
from vision.matching.compute import Array
from vision.matching.crops import snap_to_pixels
from vision.matching.detail import Agreement, Overlay
from vision.matching.parts import Parts, differing_parts
from vision.matching.scope import stretch_of
from vision.matching.subject import Subject

_FINEST = 64


@dataclass(frozen=True, eq=False)
class Comparison:
    whole: Agreement
    seen: Agreement
    """Without the parts that differ."""
    parts: Parts | None
    colours: Colours
    figure_colour_error: float
    """Of a cut-out, with the parts that differ; otherwise that of `colours`."""
    stretch: float
    on_board: float
    """The share of the subject that lies on the board."""
    to_board: Array
    """From the cells of `parts`."""
    odd_part: tuple[Array, Array] | None
    """What differs only in colour, or in a few pixels: its mask, and the matrix from that to the board."""

    def differences(self) -> tuple[tuple[Point, ...], ...]:
        """Outlines, on the board, of the parts that differ."""
        marked = self.odd_part or (self.parts and (self.parts.differing, self.to_board))
        if not marked:
            return ()
        mask, matrix = marked
        return tuple(
            tuple((x, y) for x, y in (outline[:, 0] @ matrix[:, :2].T + matrix[:, 2]).tolist())
            for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        )

    @property
    def visible(self) -> float:
        return self.on_board * (self.parts.visible if self.parts else 1.0)

    @property
    def is_altered(self) -> bool:
        """Whether a part surely shows something else, while the rest agrees."""
        has_other_part = self.odd_part is not None or bool(self.parts and self.parts.is_altered)
        return has_other_part and self.seen.score >= thresholds.LOOK_ALIKE_SCORE


def compare(
    board: Board, subject: Subject, pose: Array, part: Array | None = None, *, by_parts: bool = True
) -> Comparison | None:
    """`part` is a mask, of any size, of what is thought to agree. None if it is too far off the board."""
    odd_pixels = snap_to_pixels(board.colour.level(0), subject, pose)
    overlay = Overlay(board, subject, pose, _FINEST)
    if overlay.on_board < thresholds.LEAST_ON_BOARD:
        return None
    trusted = overlay.weights
    if part is not None:
        trusted = trusted * cv2.resize(part, trusted.shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT)
    overlay.match_sharpness(
        trusted, thresholds.SHARP_ENOUGH if part is None else thresholds.SHARP_ENOUGH_FOR_PARTS
    )
    whole = seen = overlay.agreement(overlay.weights)
    is_worth_parts = by_parts and (part is not None or whole.score > thresholds.LEAST_SCORE_FOR_PARTS)
    parts = differing_parts(overlay, trusted) if is_worth_parts else None
    if parts:
        seen = overlay.agreement(parts.agreeing.astype(np.float32))
    colours = compare_colours(board, subject, pose, parts.confirmed if parts else None)
    whole_colours = compare_colours(board, subject, pose) if parts and subject.mask is not None else colours
    is_clear = by_parts and (parts is None or parts.visible > thresholds.LEAST_VISIBLE_FOR_ODD_PARTS)
    odd = (colours.odd_part or odd_pixels) if is_clear else None
    place = (stretch_of(pose), overlay.on_board, overlay.to_board)
    return Comparison(whole, seen, parts, colours, whole_colours.error, *place, odd)
