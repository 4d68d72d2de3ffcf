"""A jointed hand, made of balls or skinned with the rigged mesh, in a random pose above a table.

Millimetres. It is built with the wrist at the origin, x towards the thumb, y along the fingers and z out of
the palm, and handed over with z as the height above the table. A ball is a row of x, y, z and radius,
and a vertex of the mesh is a ball with no radius.
"""

from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from networks.fingertips.rig import Rig
from vision.camera.arrays import Array

POINTING = ("point", "open", "pencil", "stick")
GESTURES = {
    "point": 0.45, "open": 0.11, "pencil": 0.03, "stick": 0.025,
    "flat": 0.085, "relaxed": 0.08, "fist": 0.08, "pinch": 0.14,
}  # fmt: skip
"""How often each is posed. "open" points with the thumb out, seen from the side. A stick's hand is unseen."""

_KNUCKLES = np.array([(24, 88, 0), (4, 92, -2), (-14, 86, 1), (-31, 77, 5)], float)
_BONES = np.array([(43, 25, 17), (47, 29, 18), (44, 27, 18), (35, 20, 15)], float)
_RADII = np.array([12, 10, 8.6, 7.6])
# The least and the most that each of a finger's three joints is bent, in degrees.
_BENDS = {
    "point": ((-10, -4, -14), (55, 35, 20)),
    "open": ((-15, 15, 5), (35, 55, 35)),
    "curled": ((15, 70, 25), (85, 110, 70)),
    "loose": ((12, 45, 10), (60, 95, 45)),
    "hooked": ((-15, 70, 20), (25, 115, 70)),
    "flat": ((-5, 0, 0), (15, 15, 10)),
    "relaxed": ((5, 15, 5), (35, 55, 30)),
    "pinch": ((15, 20, 10), (55, 60, 35)),
}


NO_TRIANGLES = np.empty((0, 3), np.int32)


class Stuff(IntEnum):
    SKIN = 0
    NAIL = 1
    ARM = 2
    SLEEVE = 3
    THING = 4
    INDEX = 5
    THUMB = 6
    FINGERS = 7


@dataclass(frozen=True)
class Puppet:
    balls: Array
    stuff: Array
    """What each ball is made of."""
    landmarks: Array
    """The ball at the tip of the index or pencil, one behind it, and one on the forearm."""
    gesture: str
    triangles: Array
    """Rows of three vertices, which come first among the balls."""


def rod(start: Array, end: Array) -> Array:
    """Balls close enough together to look like one tapering rod."""
    count = int(np.linalg.norm(end[:3] - start[:3]) / min(start[3], end[3]) * 2.2) + 2
    return np.asarray(start + (end - start) * (np.arange(count) / (count - 1))[:, None])


def pose(rng: Generator, rig: Rig) -> Puppet:
    gesture = str(rng.choice(list(GESTURES), p=list(GESTURES.values())))
    while (puppet := _stick(rng) if gesture == "stick" else _hand(rng, gesture, rig)) is None:
        pass
    return puppet


def _stick(rng: Generator) -> Puppet:
    rise, radius = rng.uniform(0.05, 0.8), rng.uniform(3.5, 6)
    along = np.array([0, -np.cos(rise), np.sin(rise), 0])
    tip = np.array([0, 0, radius, radius * rng.uniform(0.5, 1)])
    neck = np.append(tip[:3], radius) + along * 14
    balls = np.vstack([rod(tip, neck), rod(neck, neck + along * 600)])
    landmarks = np.array([tip, neck, neck + along * 250])
    return Puppet(balls, np.full(len(balls), Stuff.THING), landmarks, "stick", NO_TRIANGLES)


def _hand(rng: Generator, gesture: str, rig: Rig) -> Puppet | None:
    stout = rng.uniform(0.8, 1.25)
    fingers = _fingers(rng, gesture, stout)
    index, thumb = fingers[0], _thumb(rng, stout, gesture, fingers[0][-1])
    tip, behind, parts = 0.92 * index[3] + 0.08 * index[2], index[2], {}
    if gesture == "pencil":
        along = np.array([rng.uniform(-0.2, 0.6), 1, rng.uniform(0, 0.9), 0])
        behind = np.append((index[2, :3] + thumb[3, :3]) / 2, rng.uniform(3.5, 6))
        tip = behind + along / np.linalg.norm(along) * rng.uniform(45, 125)
        parts[Stuff.THING] = rod(behind - along * rng.uniform(20, 70), tip)
    elif gesture == "pinch" and rng.random() < 0.6:
        parts[Stuff.THING] = np.append((tip[:3] + thumb[3, :3]) / 2 + (0, 3, 6), rng.uniform(6, 11))[None]
    others = np.array([digit[-1, :3] for digit in [*fingers[1:], thumb]])
    if gesture in POINTING and np.linalg.norm(others - tip[:3], axis=1).min() < 32:
        return None
    heel = 18 * stout * rng.uniform(0.95, 1.35)
    heels = np.array([[x, 4, 5, heel] for x in (10, 4, -5, -12)])
    if rng.random() < 0.75:
        girths = np.array([digit[2, 3] for digit in [*fingers, thumb]]) / [*[_RADII[2]] * 4, 10.5]
        vertices, triangles = np.pad(rig.skin(fingers, thumb, girths), ((0, 0), (0, 1))), rig.triangles
        places = [rig.on_nail, rig.on_index, rig.on_thumb, rig.on_fingers]
        made_of = np.select(places, [Stuff.NAIL, Stuff.INDEX, Stuff.THUMB, Stuff.FINGERS], Stuff.SKIN)
    else:
        parts |= _flesh(rng, fingers, thumb, heels)
        vertices, triangles, made_of = np.empty((0, 4)), NO_TRIANGLES, np.empty(0, int)
    turn, pitch = _attitude(rng, gesture, np.vstack([tip, *fingers, thumb, heels]))
    balls = np.vstack([vertices, *parts.values()]) @ turn.T
    table = (balls[:, 2] - balls[:, 3]).min() - rng.uniform(8, 45) * (rng.random() < 0.35)  # hovering
    arm, elbow = _arm(rng, heels[[0, 3]] @ turn.T, pitch, -8 * (gesture == "open"))
    lift = np.array([0, 0, -table, 0])
    made_of = np.concatenate([made_of, *(np.full(len(part), name) for name, part in (parts | arm).items())])
    landmarks = np.array([turn @ tip, turn @ behind, elbow]) + lift
    return Puppet(np.vstack([balls, *arm.values()]) + lift, made_of, landmarks, gesture, triangles)


def _flesh(rng: Generator, fingers: list[Array], thumb: Array, heels: Array) -> dict[Stuff, Array]:
    """Return a hand of balls round the joints. It is cruder than the mesh, as a glove or a fat hand is."""
    index = fingers[0]
    skin = [rod(heel, finger[0]) for heel, finger in zip(heels, fingers, strict=True)]
    skin += [rod(np.array([-20, 25, 10, 17]), fingers[3][0]), rod(thumb[1], (index[0] * 2 + heels[0]) / 3)]
    skin += [rod(thumb[0], index[0]), rod((thumb[0] + thumb[1]) / 2, (index[0] + heels[0]) / 2)]
    skin.append(rod(thumb[0], thumb[1]))
    skin.append(rod(heels[1], (index[0] + fingers[1][0]) * (0.5, 0.45, 1, rng.uniform(0.5, 0.9))))
    length = rng.uniform(0.1, 0.45)
    nails = np.vstack([_nail(digit, length) for digit in [*fingers, thumb]])
    parts = {Stuff.SKIN: np.vstack(skin), Stuff.NAIL: nails}
    for stuff, digits in ((Stuff.INDEX, [index]), (Stuff.THUMB, [thumb[1:]]), (Stuff.FINGERS, fingers[1:])):
        parts[stuff] = np.vstack([rod(*bone) for digit in digits for bone in pairwise(digit)])
    return parts


def _attitude(rng: Generator, gesture: str, joints: Array) -> tuple[Array, float]:
    """Return the matrix that holds the hand over the table, and its pitch. The first joint is the tip."""
    rolls = {"open": (30, 90), "pinch": (-10, 85), "flat": (-20, 20) if rng.random() < 0.8 else (140, 200)}
    roll = rng.uniform(*rolls.get(gesture, (-20, 30) if rng.random() < 0.7 else (-25, 70)))
    pitch = rng.uniform(-10, 18) if gesture in ("flat", "open") else rng.triangular(-10, 5, 65)
    pitches = np.arange(pitch, 76, 4)
    angles = np.c_[np.full_like(pitches, roll), pitches]
    turns = Rotation.from_euler("yx", angles, degrees=True).as_matrix() * [[1], [1], [-1]]
    # Mostly the hand tips forward until its tip reaches the table, on which the other fingers then rest.
    heights = turns[:, 2] @ joints[:, :3].T - joints[:, 3]
    reaches = heights[:, 0] < heights.min(axis=1) + 2
    chosen = int(reaches.argmax()) if gesture in ("point", "pencil") and rng.random() < 0.8 else 0
    turn = np.eye(4)
    turn[:3, :3] = turns[chosen]
    # No two hands have the same proportions.
    turn[:2] = (np.eye(2) + rng.normal(0, 0.07, (2, 2)) - np.diag([0, 0.04])) @ turn[:2]
    return turn, float(pitches[chosen])


def _fingers(rng: Generator, gesture: str, stout: float) -> list[Array]:
    together = gesture in ("flat", "relaxed", "pinch")
    folded = str(rng.choice(["curled", "loose", "hooked"])) if gesture == "point" else "curled"
    bends = rng.uniform(*_BENDS[gesture if together else folded])
    spread = rng.uniform(0, 5 if gesture == "pinch" else 17) * together
    if gesture == "open":
        bends[:2] = rng.uniform((30, 85), (100, 115))
    # A child has short fingers for their width.
    length, palm = rng.uniform(0.8, 1.15), (1, rng.uniform(0.62 if gesture == "open" else 0.85, 1.02), 1)
    taper = np.linspace(rng.uniform(1, 1.4), rng.uniform(0.9, 1.1), 4)
    fingers = []
    for number, (knuckle, bones) in enumerate(zip(_KNUCKLES, _BONES, strict=True)):
        own, splay = bends + rng.normal(0, 5, 3), spread * (1.2 - number) + rng.normal(0, 2)
        if gesture in ("point", "open") and number == 0:
            own, splay = rng.uniform(*_BENDS[gesture]) * rng.uniform(0.35, 1.2), rng.uniform(-12, 20)
        elif gesture == "pinch":
            own += number * rng.uniform(-6, 16)
        down, aside = np.radians(np.cumsum(own)), np.radians(splay)
        steps = np.c_[np.cos(down) * np.sin(aside), np.cos(down) * np.cos(aside), np.sin(down)]
        joints = knuckle * palm + np.vstack([np.zeros(3), np.cumsum(steps * bones[:, None] * length, axis=0)])
        fingers.append(np.c_[joints, _RADII * stout * taper * rng.uniform(0.94, 1.06, 4)])
    return fingers


def _thumb(rng: Generator, stout: float, gesture: str, index_tip: Array) -> Array:
    tucked = rng.random() < {"open": 0, "point": 0.42, "fist": 0.65, "pencil": 1}.get(gesture, 0.25)
    start, bend = (rng.uniform(15, 40), rng.uniform(-35, -10)) if tucked else rng.uniform((30, -22), (80, 25))
    out = np.radians(start + bend * np.arange(3) + rng.normal(0, 5, 3))
    down = np.radians(rng.uniform(40, 90) if gesture == "open" else rng.triangular(-10, 55 * tucked, 75))
    steps = np.c_[np.sin(out) * np.cos(down), np.cos(out), np.sin(out) * np.sin(down)]
    # Seen from the side, the thumb is nearest to the camera, and looks long.
    bones = np.array([[44], [33], [23]]) * rng.uniform(*(0.85, 1.3) if gesture == "open" else (0.85, 1.2))
    joints = np.cumsum(np.vstack([(18, 18, rng.uniform(8, 22)), steps * bones]), axis=0)
    if gesture == "pinch":
        goal = index_tip[:3] + rng.uniform((0, -34, -4), (22, -8, 14))
        joints += (goal - joints[-1]) * np.array([[0], [0.3], [0.7], [1]])
    # Seen edge on, a thumb is as slim as a finger.
    radii = np.array([19, 14, 10.5, 8.2]) * rng.uniform(0.75, 1.25) * rng.uniform(0.9, 1.1, 4)
    return np.column_stack([joints, radii * stout])


def _nail(digit: Array, length: float) -> Array:
    """A rod that just breaks through the back of the last bone, along that share of it."""
    back = np.cross(digit[3, :3] - digit[2, :3], (1, 0, 0))
    out = np.append(0.27 * back / (np.linalg.norm(back) + 1e-6), -0.18)
    ends = (digit[3] + share * (digit[2] - digit[3]) for share in (0.08, length))
    return rod(*(end + out * end[3] for end in ends))


def _arm(rng: Generator, wrist: Array, pitch: float, usual_bend: float) -> tuple[dict[Stuff, Array], Array]:
    """The forearm, often with a sleeve or a watch, and a place on it."""
    bend, rise = np.radians([rng.normal(usual_bend, 17), rng.uniform(-4, max(0.7 * pitch, 12))])
    along = np.array([np.sin(bend) * np.cos(rise), -np.cos(bend) * np.cos(rise), np.sin(rise), 0])
    along[3] = rng.uniform(0.03, 0.08)
    parts = {Stuff.ARM: np.vstack([rod(side, side + along * 600) for side in (*wrist, wrist.mean(axis=0))])}
    middle, look = wrist.mean(axis=0) + np.array([0, 0, 0, 12]), rng.random()
    if look < 0.45:
        cuff = middle + along * rng.uniform(15, 150) + (0, 0, 0, rng.uniform(1, 16))
        parts[Stuff.SLEEVE] = rod(cuff, cuff + along * 900)
    elif look < 0.55:
        parts[Stuff.SLEEVE] = (middle + along * rng.uniform(20, 45) + (0, 0, 0, 2))[None]
    return parts, middle + along * 130
