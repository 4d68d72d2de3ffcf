"""Observing camera frames: the board, the fingertips on it, and advice on the set-up."""

import math
from dataclasses import dataclass, field, replace
from enum import StrEnum

import cv2
import numpy as np

from vision.camera.arrays import Array, Point, Size, as_point, size_of
from vision.camera.fingertips import FingerFinder
from vision.camera.hand_net import Finger
from vision.camera.lighting import LightModel, light_levels
from vision.camera.pose import Pose
from vision.camera.registration import BoardFinder
from vision.camera.tracking import BoardTracker
from vision.camera.view import View

_LATELY = 0.15  # seconds
_SAME_FINGER = 1.5  # fingers' widths
_LOWEST_VIEW = math.sin(math.radians(23))


class Advice(StrEnum):
    TOO_DARK = "Too dark. Put a light on."
    NO_BOARD = "No board in sight. Point the camera at the board."
    TOO_FAR = "Move the camera closer."
    CUT_OFF = "Part of the board is out of sight. Move the camera back."
    TOO_LOW = "Raise the camera, so that it looks down on the board."
    GLARE = "Glare hides part of the board. Move the lamp or the camera."
    SMALL_CARDS = "The smallest pictures look too small. Move the camera closer or higher."
    TOUCH = "Touch the board."


class Side(StrEnum):
    """An edge of the board's picture."""

    BOTTOM = "bottom"
    LEFT = "left"
    TOP = "top"
    RIGHT = "right"


@dataclass(frozen=True)
class Fingertip:
    in_frame: Point
    on_board: Point
    direction: Point
    """Which way the finger points on the board, as a unit vector."""
    side: Side
    """The edge over which the arm comes."""
    sure: bool
    width_in_frame: float = 0
    width_on_board: float = 0
    touches: bool = False
    """Whether a second press on the same place has shown that it touches the board."""
    parallax: Point = (0, 0)
    """The way from `on_board` to the place under the tip, for each finger's width of the tip's height."""

    def under(self, height: float) -> Point:
        """Return the place on the board under the tip, if the tip is so many fingers' widths above it."""
        return as_point(np.add(self.on_board, np.multiply(self.parallax, height)))


@dataclass(frozen=True)
class Observation:
    pose: Pose | None
    fingertips: tuple[Fingertip, ...] = ()
    """One for each pointing hand, the plainest first."""
    advice: Advice | None = None
    hands: tuple[Array, ...] = field(default=(), compare=False)
    """The outlines of hands and arms, in the frame."""


class BoardWatcher:
    """Watches one board through one camera. It keeps state, so each camera needs its own."""

    def __init__(self, finder: BoardFinder) -> None:
        self.tracker = BoardTracker(finder)
        self._fingers = FingerFinder()
        self._light: tuple[View, LightModel] | None = None
        self._lately: list[tuple[float, Fingertip]] = []

    def look(self, frame: Array, at: float = 0) -> Observation:
        """Observe an RGB frame taken `at` seconds."""
        tracked = self.tracker.follow(frame, at)
        if tracked is None:
            dark = np.percentile(frame[::16, ::16], 95) < 45
            return Observation(None, advice=Advice.TOO_DARK if dark else Advice.NO_BOARD)
        view, pose = tracked.view, tracked.pose
        if self._light is None or self._light[0] is not view:
            self._light = view, LightModel(view.expected)
        on_board = view.on_picture & tracked.in_frame
        expected = self._light[1].expect(tracked.seen, on_board)
        fingers, covered = self._fingers.find(frame, tracked, expected, at)
        advice = _advice(pose, size_of(frame), *light_levels(tracked.seen, expected, on_board & ~covered))
        outlines = cv2.findContours(covered, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_TC89_KCOS)[0]
        # A wooden table can look like an arm, but does not reach over the board.
        hands = [
            pose.to_frame(view.to_picture(line[:, 0]))
            for line in outlines
            if cv2.contourArea(line) > 200 and on_board[*line[:, 0, ::-1].T].mean() > 25
        ]
        tips = [_fingertip(finger, view, pose) for finger in fingers]
        return Observation(pose, self._steadied(tips, at), advice, tuple(hands))

    def _steadied(self, tips: list[Fingertip], at: float) -> tuple[Fingertip, ...]:
        """Return the tips, which one odd frame makes neither sure nor doubtful."""
        before = [(then, tip) for then, tip in self._lately if 0 < at - then <= _LATELY]
        self._lately = before + [(at, tip) for tip in tips]

        def is_sure(tip: Fingertip) -> bool:
            reach = _SAME_FINGER * tip.width_on_board
            votes = [other.sure for _, other in before if math.dist(other.on_board, tip.on_board) < reach]
            if len(votes) < 2:
                return tip.sure
            return any(votes) if tip.sure else 2 * sum(votes) > len(votes)

        return tuple(replace(tip, sure=is_sure(tip)) for tip in tips)


def _fingertip(finger: Finger, view: View, pose: Pose) -> Fingertip:
    ways = np.array([(0, 0), finger.direction, finger.to_arm, (finger.width, 0), (0, finger.width)])
    tip, ahead, back, *across = view.to_picture(finger.tip + ways)
    # The arm crosses the edge that a line from the tip back along it meets first.
    (x, y), (back_x, back_y), (width, height) = tip, back - tip, pose.size
    room = np.array([height - y, x, y, width - x]).clip(min=1)
    side = list(Side)[int(np.argmax(np.array([back_y, -back_x, -back_y, back_x]) / room))]
    direction = as_point((ahead - tip) / (np.linalg.norm(ahead - tip) + 1e-9))
    in_frame = as_point(pose.to_frame(tip))
    widths = finger.width / view.zoom, min(math.dist(tip, each) for each in across)
    camera = pose.camera_place(view.frame_size)
    parallax = as_point((camera[:2] - tip) * widths[1] / camera[2])
    return Fingertip(in_frame, as_point(tip), direction, side, finger.sure, *widths, parallax=parallax)


def _advice(pose: Pose, frame: Size, brightness: float, glare: float) -> Advice | None:
    visible = pose.visible_area(frame)
    faults = {
        Advice.TOO_DARK: brightness < 60,
        Advice.TOO_FAR: visible < 0.15 * math.prod(frame),
        Advice.TOO_LOW: pose.foreshortening < _LOWEST_VIEW,
        Advice.GLARE: glare > 0.02,
        Advice.CUT_OFF: visible < 0.93 * cv2.contourArea(pose.corners.astype(np.float32)),
    }
    return next((advice for advice, applies in faults.items() if applies), None)
