"""Composite camera frames with known truth: a board on a table, hands over it, and a poor webcam."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from benchmarks.referee.hands import FINGER, Hand
from vision.camera.arrays import Array, Point, Size, corners_of, project, resized, size_of
from vision.loading import Pixels

FRAME_SIZE: Size = (1280, 720)
_SLANT = 40
"""The `Shadow.shift` of a lamp that stands 45 degrees above the table."""


@dataclass(frozen=True)
class Viewpoint:
    rotation: float = 0
    tilt: float = 20
    fill: float = 0.5
    """The board's area over the frame's."""
    shift: Point = (0, 0)
    mirrored: bool = False
    lens: float = 0
    """Barrel distortion: how far the frame's corners are drawn in, as a share of their radius."""
    fold: float = 0
    """How high the middle of the board stands, as a share of its width."""


@dataclass(frozen=True)
class Shadow:
    """What one lamp casts."""

    left: tuple[float, float, float] = (0.68, 0.64, 0.54)
    """Of the lit paper's red, green and blue."""
    shift: Point = (14, 18)
    softness: float = 7


@dataclass(frozen=True)
class Light:
    exposure: float = 0.9
    cast: tuple[float, float, float] = (1.0, 0.97, 0.9)
    slope: Point = (0.1, 0.05)
    gamma: float = 1.0
    glare: float = 0
    glare_at: Point = (0.5, 0.5)
    shadows: tuple[Shadow, ...] = (Shadow(),)
    blur: float = 0.8
    noise: float = 3
    automatic: float = 0
    """How far, from 0 to 1, the camera's exposure and white balance make up for what a hand changes."""
    quality: int = 80
    """Of the JPEG compression."""


@dataclass(frozen=True)
class Reach:
    """A hand with its tip on a board point. `heading` 0 comes from the bottom, 90 from the left."""

    hand: Hand
    at: Point
    heading: float = 0
    size: float = 0.3
    """Wrist to fingertip, as a share of the board's width."""
    hover: float = 0
    """From 0, on the board, to 1, so high that its shadow lies three times as far off."""
    smear: Point = (0, 0)
    """How far it moves while the shutter is open, in frame pixels."""
    rise: float = 0
    """Degrees by which it stands up from its tip. At 0 it lies flat, as it may for a high camera."""


class Stage:
    """A board seen from one viewpoint, ready to be filmed with any hands in any light."""

    def __init__(self, board: Pixels, viewpoint: Viewpoint, seed: int = 0) -> None:
        self.board_size = size_of(board)
        self.viewpoint = viewpoint
        self._projection = _camera(self.board_size, viewpoint)
        self._homography = self._projection[:, [0, 1, 3]]
        self._rng = np.random.default_rng(seed)
        self._scenery = _table(self._rng)
        self._noise = self._rng.standard_normal((FRAME_SIZE[1] + 64, FRAME_SIZE[0] + 64, 3), np.float32)
        self.lay(board, np.eye(3), folded=True)

    def to_frame(self, points: Array) -> Array:
        """Where board points truly are in the frame."""
        seen = project(self._homography, np.asarray(points, float))
        seen[..., 1] -= self._lift(np.asarray(points, float))
        centre = np.divide(FRAME_SIZE, 2)
        bent = seen
        for _ in range(8):
            bent = centre + (seen - centre) / self._stretch(bent)
        return bent

    def seen_at(self, reach: Reach) -> Array:
        """Return the place on the board that the nail hides, which is beyond its own if the hand stands."""
        return project(np.linalg.inv(self._homography) @ self._plane(reach), np.zeros(2))

    def lay(self, picture: Pixels, to_board: Array, folded: bool = False) -> None:
        """Put a picture (RGB or RGBA) on the table; `to_board` takes its pixels to the board's."""
        fine = FRAME_SIZE[0] * 2, FRAME_SIZE[1] * 2
        to_frame = self._homography @ to_board
        area = abs(cv2.contourArea(project(to_frame, corners_of(size_of(picture))).astype(np.float32)))
        picture, to_small = resized(picture, min(1, 2 * math.sqrt(area / np.prod(size_of(picture)))))
        columns, rows = np.meshgrid(np.arange(0, 1280, 4) + 1.5, np.arange(0, 720, 4) + 1.5)
        straight = self._straightened(np.dstack([columns, rows]))
        on_board = project(np.linalg.inv(self._homography), straight)
        for _ in range(3 if folded and self.viewpoint.fold else 0):
            lowered = straight + self._lift(on_board)[..., None] * (0, 1)
            on_board = project(np.linalg.inv(self._homography), lowered)
        source = project(to_small @ np.linalg.inv(to_board), on_board).astype(np.float32)
        opaque = picture if picture.shape[2] == 4 else cv2.cvtColor(picture, cv2.COLOR_RGB2RGBA)
        warped = cv2.remap(opaque, cv2.resize(source, fine), None, cv2.INTER_LINEAR)
        self._scenery = _over(self._scenery, cv2.resize(warped, FRAME_SIZE, interpolation=cv2.INTER_AREA))

    def film(self, reaches: Sequence[Reach] = (), light: Light = Light()) -> Pixels:
        scene = self._scenery
        for reach in reaches:
            arm = self._arm(reach, self._plane(reach))
            for shadow in light.shadows:
                if reach.rise:
                    shade = self._arm(reach, self._plane(reach, shadow))[..., 3].copy()
                else:
                    shift = _moved(np.multiply(shadow.shift, 1 + 2 * reach.hover))[:2]
                    shade = cv2.warpAffine(arm[..., 3], shift, FRAME_SIZE, borderMode=cv2.BORDER_REPLICATE)
                soft = cv2.stackBlur(shade, (int(shadow.softness * 2.4) * 2 + 1,) * 2)
                lit = cv2.merge([255 - cv2.convertScaleAbs(soft, alpha=1 - left) for left in shadow.left])
                scene = cv2.multiply(scene, lit, scale=1 / 255)
            scene = _over(scene, _smeared(arm, reach.smear))
        change = (self._scenery[::8, ::8].mean(axis=(0, 1)) + 1) / (scene[::8, ::8].mean(axis=(0, 1)) + 1)
        return self._photograph(scene, replace(light, cast=tuple(light.cast * change**light.automatic)))

    def _plane(self, reach: Reach, shadow: Shadow | None = None) -> Array:
        """Return the homography to the frame from the plane of a hand or of its shadow.

        The plane is in board pixels from the nail, and the arm lies along its y axis.
        """
        heading = math.radians(reach.heading)
        across = np.array([math.cos(heading), math.sin(heading), 0])
        back, nail = np.cross((0, 0, 1), across), np.array([*reach.at, 0.0])
        if reach.rise:
            nail[2] = FINGER * reach.size * self.board_size[0] * (0.5 + 2.5 * reach.hover)
            sight = np.linalg.solve(self._projection[:, :3], -self._projection[:, 3]) - nail
            # On the camera's own side, a hand that stood up would hide its tip.
            rise = math.radians(reach.rise) * (0.55 - 0.45 * back @ sight / math.hypot(*sight[:2]))
            back = back * math.cos(rise) + (0, 0, math.sin(rise))
            if shadow:
                fall = np.array([*np.divide(shadow.shift, _SLANT), -1])
                back, nail = back + back[2] * fall, nail + nail[2] * fall
            else:  # A finger is round, and so as wide from every side.
                across = np.cross(back, sight) / np.linalg.norm(np.cross(back, sight))
        return np.asarray(self._projection @ np.vstack([np.c_[across, back, nail], (0, 0, 1)]))

    def _arm(self, reach: Reach, plane: Array) -> Array:
        """The hand with a forearm long enough to leave the frame, as a frame-sized RGBA layer."""
        hand = reach.hand
        pointing = np.subtract(hand.tip, hand.wrist)
        turn = math.degrees(math.atan2(pointing[0], -pointing[1]))
        scale = reach.size * self.board_size[0] / hand.length
        to_plane = np.vstack([cv2.getRotationMatrix2D(hand.tip, turn, scale), [0, 0, 1]])
        to_plane[:2, 2] -= hand.tip
        tip = project(plane, np.zeros(2))
        bent = self.to_frame(project(np.linalg.inv(self._homography), tip))
        to_frame = _moved(bent - tip) @ plane @ to_plane
        layer = cv2.warpPerspective(cv2.GaussianBlur(hand.picture, (0, 0), 0.5), to_frame, FRAME_SIZE)
        along, wrist = np.array(hand.arm_direction), np.array(hand.wrist)
        across = np.array([-along[1], along[0]]) * hand.wrist_width / 2
        x, y = wrist.astype(int)
        skin = hand.sleeve or np.median(hand.picture[y - 8 : y + 8, x - 8 : x + 8, :3], axis=(0, 1))
        start = project(to_frame, np.array([wrist + across, wrist - across]))
        step = project(to_frame, wrist + along * 10) - project(to_frame, wrist)
        end = start + step / np.linalg.norm(step) * 1600 + (start - start.mean(axis=0)) * 2
        forearm = np.zeros_like(layer)
        # Narrower and brighter strips, one on another, make the forearm look round.
        for width, shading in ((1.25 if hand.sleeve else 1, 0.75), (0.8, 0.88), (0.5, 1)):
            near, far = (ends.mean(axis=0) + (ends - ends.mean(axis=0)) * width for ends in (start, end))
            colour = (*np.multiply(skin, shading).tolist(), 255)
            cv2.fillConvexPoly(forearm, np.vstack([near, far[::-1]]).astype(np.int32), colour)
        layer = cv2.multiply(
            layer, cv2.merge([layer[..., 3]] * 3 + [np.full_like(layer[..., 3], 255)]), scale=1 / 255
        )
        return _over(layer, forearm) if hand.sleeve else _over(forearm, layer)

    def _photograph(self, scene: Array, light: Light) -> Pixels:
        x, y = np.meshgrid(np.linspace(-1, 1, 64), np.linspace(-1, 1, 36))
        gain = light.exposure * (1 + light.slope[0] * x + light.slope[1] * y) * (1 - 0.07 * (x * x + y * y))
        spot = ((x + 1) / 2 - light.glare_at[0]) ** 2 + ((y + 1) / 2 - light.glare_at[1]) ** 2 / 3
        glare = cv2.resize((255 * light.glare * np.exp(-spot / 0.008)).astype(np.float32), FRAME_SIZE)
        curve = (255 * np.linspace(0, 1, 256) ** light.gamma).astype(np.float32)
        lit: Array = cv2.LUT(scene, curve) * cv2.resize(
            (gain[..., None] * light.cast).astype(np.float32), FRAME_SIZE
        )
        lit = cv2.GaussianBlur(lit + cv2.merge([glare] * 3), (0, 0), light.blur)
        left, top = self._rng.integers(64, size=2)
        lit = lit + light.noise * self._noise[top : top + FRAME_SIZE[1], left : left + FRAME_SIZE[0]]
        bgr = cv2.cvtColor(cv2.convertScaleAbs(cv2.max(lit, 0)), cv2.COLOR_RGB2BGR)
        jpeg = cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, light.quality])[1]
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB), np.uint8)

    def _stretch(self, seen: Array) -> Array:
        centre = np.divide(FRAME_SIZE, 2)
        radius = ((seen - centre) ** 2).sum(axis=-1, keepdims=True) / (centre**2).sum()
        return np.asarray(1 + self.viewpoint.lens * np.minimum(radius, 1.5))

    def _straightened(self, seen: Array) -> Array:
        centre = np.divide(FRAME_SIZE, 2)
        return np.asarray(centre + (seen - centre) * self._stretch(seen))

    def _lift(self, on_board: Array) -> Array:
        """How far up the frame a fold down the board's middle carries each point."""
        ridge = np.clip(1 - np.abs(2 * on_board[..., 0] / self.board_size[0] - 1), 0, 1)
        width = math.sqrt(self.viewpoint.fill * np.prod(FRAME_SIZE) * 1.5)
        return np.asarray(ridge * self.viewpoint.fold * width * math.sin(math.radians(self.viewpoint.tilt)))


def _moved(shift: Array) -> Array:
    return np.array([[1, 0, shift[0]], [0, 1, shift[1]], [0, 0, 1]], float)


def _smeared(layer: Array, way: Point) -> Array:
    end = np.round(np.divide(way, 2)).astype(int)
    if not (reach := int(np.abs(end).max())):
        return layer
    streak = cv2.line(np.zeros((2 * reach + 1,) * 2, np.float32), reach - end, reach + end, (1,))
    return cv2.filter2D(layer, -1, streak / streak.sum())


def _over(below: Array, premultiplied: Array) -> Array:
    channels = below.shape[2]
    clear = cv2.merge([255 - premultiplied[..., 3]] * channels)
    return cv2.add(
        cv2.multiply(below, clear, scale=1 / 255), np.ascontiguousarray(premultiplied[..., :channels])
    )


def _camera(board: Size, viewpoint: Viewpoint) -> Array:
    """The 3 x 4 matrix of a pinhole camera 1.6 board widths away, zoomed to fill the asked share."""
    turn = np.vstack([cv2.getRotationMatrix2D((0, 0), viewpoint.rotation, 1 / board[0]), [0, 0, 1]])
    tilt = math.radians(viewpoint.tilt)
    pinhole = np.array(
        [[-1 if viewpoint.mirrored else 1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt), 1.6]]
    )
    view = pinhole @ turn @ _moved(-np.divide(board, 2))
    outline = project(view, corners_of(board))
    zoom = math.sqrt(viewpoint.fill * np.prod(FRAME_SIZE) / abs(cv2.contourArea(outline.astype(np.float32))))
    middle = zoom * (outline.min(axis=0) + outline.max(axis=0)) / 2
    lens = _moved(np.divide(FRAME_SIZE, 2) + viewpoint.shift - middle) @ np.diag([zoom, zoom, 1])
    up = np.array([0, -math.sin(tilt), -math.cos(tilt)]) / board[0]
    return np.asarray(lens @ np.insert(view, 2, up, axis=1))


def _table(rng: np.random.Generator) -> Array:
    """Wood, or a plain cloth of any colour."""
    wooden = rng.random() < 0.6
    colour = np.multiply((175, 125, 80), rng.uniform(0.5, 1.25)) if wooden else rng.uniform(40, 230, 3)
    grain = cv2.resize(rng.standard_normal((120, 9 if wooden else 200), np.float32), FRAME_SIZE)
    return np.clip((1 + 0.08 * grain)[..., None] * colour, 0, 255).astype(np.uint8)


def random_viewpoint(rng: np.random.Generator) -> Viewpoint:
    """Any rotation, up to 55 degrees of tilt, from a fifth of the frame to overflowing it."""
    return Viewpoint(
        rotation=rng.uniform(0, 360),
        tilt=rng.uniform(0, 55),
        fill=math.exp(rng.uniform(math.log(0.2), math.log(1.1))),
        shift=(rng.uniform(-60, 60), rng.uniform(-25, 25)),
        mirrored=rng.random() < 0.2,
        lens=rng.uniform(0, 0.08) * (rng.random() < 0.3),
        fold=rng.uniform(0, 0.015) * (rng.random() < 0.3),
    )


def low_viewpoint(rng: np.random.Generator) -> Viewpoint:
    """From 25 to 45 degrees above the table, as from a laptop's lid."""
    return replace(random_viewpoint(rng), tilt=rng.uniform(45, 65), fill=rng.uniform(0.2, 0.5))


def random_light(rng: np.random.Generator) -> Light:
    return Light(
        exposure=rng.uniform(0.4, 1.15),
        cast=(rng.uniform(0.85, 1.1), 1.0, rng.uniform(0.8, 1.1)),
        slope=(rng.uniform(-0.3, 0.3), rng.uniform(-0.2, 0.2)),
        gamma=rng.uniform(0.8, 1.25),
        glare=rng.uniform(0.15, 0.6) * (rng.random() < 0.25),
        glare_at=(rng.uniform(0.25, 0.75), rng.uniform(0.2, 0.8)),
        shadows=tuple(_random_shadow(rng) for _ in range(1 + (rng.random() < 0.3))),
        blur=rng.uniform(0.5, 1.5),
        noise=rng.uniform(2, 7),
        automatic=rng.uniform(0, 1),
        quality=int(rng.uniform(30, 85)),
    )


def _random_shadow(rng: np.random.Generator) -> Shadow:
    """From a room's soft grey to a hard lamp's, which is crisp, deep and warm."""
    red, warmth = rng.uniform(0.3, 0.8), rng.uniform(0, 0.25)
    left = red, red * (1 - 0.4 * warmth), red * (1 - warmth)
    return Shadow(left, (rng.uniform(-35, 35), rng.uniform(-35, 35)), math.exp(rng.uniform(0, 2.6)))
