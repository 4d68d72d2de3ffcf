"""Draws what the referee saw onto a camera frame."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from boards.grid import Grid
from vision.camera.arrays import Array
from vision.camera.holds import Hold
from vision.camera.pose import Pose
from vision.camera.watcher import Advice, Observation

_BOARD, _HAND = (46, 204, 113), (0, 190, 255)
_SURE, _DOUBTFUL, _INK = "#e6007e", "#ffc61a", "#1b2340"
_BANNERS = {
    "right": ("Right!", "#14803c"),
    "wrong": ("Wrong", "#c62828"),
    "unsure": ("I can't tell", "#9a6700"),
    Advice.TOUCH: ("Touch the board", "#9a6700"),
    "no-finger": ("Nobody is pointing", _INK),
}


def draw_look(
    frame: Array, seen: Observation, grid: Grid, holds: list[Hold], verdict: str | None
) -> Image.Image:
    canvas, line = frame.copy(), max(1, round(max(frame.shape) / 640))
    if seen.pose:
        _draw_board(canvas, seen.pose, grid, line)
    cv2.polylines(
        canvas, [hand.round().astype(np.int32) for hand in seen.hands], True, _HAND, line, cv2.LINE_AA
    )
    picture = Image.fromarray(canvas)
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(max(11, max(frame.shape) // 80))
    if seen.pose:
        for number, box in grid.boxes(*seen.pose.size).items():
            inset = 0.85 * np.array(box[:2]) + 0.15 * np.array(box[2:])
            x, y = seen.pose.to_frame(inset).tolist()
            draw.text((x, y), str(number), "white", font, "mm", stroke_width=line, stroke_fill=_INK)
    for tip in seen.fingertips:
        draw.circle(tip.in_frame, 3 * line + 1, _SURE if tip.sure else _DOUBTFUL, "white", line)
    for hold in holds:
        (x, y), reach = hold.fingertip.in_frame, max(0.8 * hold.fingertip.width_in_frame, 8 * line)
        draw.arc((x - reach, y - reach, x + reach, y + reach), -90, 360 * hold.progress - 90, _SURE, 2 * line)
    if verdict in _BANNERS:
        _banner(draw, *_BANNERS[verdict], max(16, picture.width / 28), (picture.width / 2, 8 * line), "mt")
    if seen.advice:
        foot = picture.width / 2, picture.height - 8 * line
        _banner(draw, seen.advice, _INK, max(9, picture.width / 50), foot, "mb")
    return picture


def _draw_board(canvas: Array, pose: Pose, grid: Grid, line: int) -> None:
    """Draw the board's outline and grid in short segments, so that the lines follow a curved page."""
    steps = np.linspace(0, 1, 17)
    for axis, count in enumerate((grid.columns, grid.rows)):
        for number in range(count + 1):
            shares = np.roll(np.c_[np.full_like(steps, number / count), steps], axis, axis=1)
            path = (pose.to_frame(shares * pose.size - 0.5) * 8).astype(np.int32)
            cv2.polylines(
                canvas, [path], False, _BOARD, 2 * line if number in (0, count) else 1, cv2.LINE_AA, 3
            )


def _banner(
    draw: ImageDraw.ImageDraw, text: str, colour: str, size: float, at: tuple[float, float], anchor: str
) -> None:
    font, pad = ImageFont.load_default(size), size / 3
    left, top, right, bottom = draw.textbbox(at, text, font, anchor)
    draw.rounded_rectangle((left - pad, top - pad, right + pad, bottom + pad), pad, colour)
    draw.text(at, text, "white", font, anchor)
