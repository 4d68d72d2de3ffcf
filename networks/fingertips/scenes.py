"""Random close looks at a table: what a camera sees there, what was expected, and where fingers point."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from benchmarks.referee.hands import FINGER, Hand
from networks.fingertips.photographs import Photographs
from networks.fingertips.prints import Prints, any_colour
from networks.fingertips.puppet import POINTING, Puppet, Stuff, pose, rod
from networks.fingertips.rendering import SIDE, Camera, Lamp, blurred, draw, noise, shading, shadow
from networks.fingertips.rig import Rig
from vision.camera.arrays import Array, resized
from vision.camera.hand_net import as_planes

MOST_TIPS = 2
_HEAD_ON = 0.3
"""How often a low camera faces the hand, as a laptop across the board does."""
_FINGER_MM = 18
_LATTICE = np.dstack(np.meshgrid(*[np.arange(SIDE, dtype=np.float32)] * 2))


@dataclass(frozen=True)
class Material:
    prints: Prints
    rig: Rig
    photographs: Photographs


@dataclass(frozen=True)
class Scene:
    planes: Array
    hands: Array
    """For each pixel, 1 more than the `Stuff` of the hand that shows there, or 0."""
    tips: Array
    """Rows of x, y, the finger's width, its direction and the way to its arm. Spare rows have no width."""


@dataclass(frozen=True)
class _Figure:
    """A hand and its arm, ready to be laid on a scene."""

    colours: Array
    cover: Array
    stuff: Array
    shadows: list[Array]
    """One for each lamp."""
    tip: Array
    """A row of `Scene.tips`."""


def random_scenes(rng: Generator, material: Material, count: int) -> list[Scene]:
    # Posing is slow, and a pose looks new from another side.
    puppets = [pose(rng, material.rig) for _ in range(count // 5 + 1)]
    return [_random_scene(rng, material, puppets) for _ in range(count)]


def _random_scene(rng: Generator, material: Material, puppets: list[Puppet]) -> Scene:
    width = np.exp(rng.normal(np.log(8), 0.2) if rng.random() < 0.6 else rng.uniform(np.log(3.5), np.log(19)))
    head_on = rng.random() < _HEAD_ON
    angles = rng.uniform(0, 360), rng.uniform(30 * head_on, 67), rng.uniform(0, 360)
    turn = Rotation.from_euler("zxz", angles, degrees=True).as_matrix()
    camera = Camera(turn, width / _FINGER_MM, np.exp(rng.uniform(np.log(260), np.log(1300))))
    lamps = [_lamp(rng) for _ in range(rng.choice([1, 2, 3], p=(0.7, 0.25, 0.05)))]
    if head_on and rng.random() < 0.4:  # A light behind the player draws the finger out in its shadow.
        behind = np.r_[-turn[2, :2] * rng.uniform(0.1, 0.9) + rng.normal(0, 0.1, 2), 1]
        lamps[0] = replace(lamps[0], direction=behind / np.linalg.norm(behind), size=rng.uniform(0.7, 4))
    if rng.random() < 0.4:  # The room's light, which leaves a soft shadow just under a hand.
        lamps.append(replace(_lamp(rng, lowest=12), size=rng.uniform(8, 25)))
    focus, prints, skin = rng.uniform(14, SIDE - 14, 2), material.prints, _skin(rng)
    if head_on:  # The hand stands above its tip, and needs room there.
        up = turn[:2, 2] / np.linalg.norm(turn[:2, 2])
        focus = np.clip(SIDE / 2 - up * rng.uniform(12, 32) + rng.normal(0, 6, 2), 12, SIDE - 12)
    on_board = _region(rng, focus, 2, rng.uniform(-1.5, 1) * width if rng.random() < 0.3 else 1.2 * width)
    in_frame = _region(rng, focus, int(rng.choice([0, 0, 1, 2])), 2 * width) > 0.5
    printed, table = _cut(rng, prints.any(rng, (0.35, 0.2, 0.45))), _table(rng, prints)
    if rng.random() < 0.16:  # Skin on like colours.
        printed = _likened(rng, printed, skin)
    if rng.random() < 0.14:
        table = _likened(rng, table, skin)
    seen = _mix(table, _reprinted(rng, _bent(rng, printed)), _bent(rng, on_board))
    if rng.random() < 0.35:
        seen = _litter(rng, seen, prints, camera, lamps[0], focus)
    if rng.random() < 0.12:  # The board's picture may show pieces and shadows that have since gone.
        printed = _litter(rng, printed, prints, camera, lamps[0], focus)
    if rng.random() < 0.15:  # Someone out of sight, whose shadow points.
        puppet = _turned(rng, puppets[rng.integers(len(puppets))], rng.uniform(0, 360))
        balls, at = puppet.balls * rng.uniform(0.8, 2), rng.uniform(0, SIDE, 2)
        seen = _darkened(seen, shadow(balls, at, camera, lamps[0], puppet.triangles), lamps[0])
    glare_on_hands = rng.random() < 0.3
    seen = seen if glare_on_hands else _glare(rng, seen)
    hands, tips = np.zeros((SIDE, SIDE), np.uint8), np.zeros((MOST_TIPS, 7), np.float32)
    for number, at in enumerate([focus, rng.uniform(0, SIDE, 2)][: rng.choice(3, p=(0.07, 0.83, 0.1))]):
        if not head_on and rng.random() < 0.22:
            figure: _Figure | None = _cut_out(rng, material.photographs, at, skin, camera, lamps)
        else:
            heading = _heading(rng, at, camera, head_on)
            figure = _modelled(rng, material, puppets, at, heading, skin, camera, lamps)
        if figure and ((hands > 0) * figure.cover).sum() <= 0.05 * figure.cover.sum():
            seen, tips[number] = _laid(rng, seen, figure, camera, lamps), figure.tip
            hands = np.where(figure.cover > 0.5, 1 + figure.stuff, hands).astype(np.uint8)
    seen = _glare(rng, seen) if glare_on_hands else seen
    tips[~in_frame[tuple(np.clip(tips[:, 1::-1], 0, SIDE - 1).astype(int).T)]] = 0
    seen, expected = _photographed(rng, seen, printed)
    masks = [mask.view(np.uint8) * np.uint8(255) for mask in (on_board > rng.uniform(0.1, 0.9), in_frame)]
    return Scene(as_planes(seen, expected, *masks), hands * in_frame, tips)


def _lamp(rng: Generator, lowest: float = 72) -> Lamp:
    """Return a lamp that is at most `lowest` degrees from overhead."""
    slant, way = np.radians([lowest * rng.triangular(0, 0.4, 1), rng.uniform(0, 360)])
    depth = rng.uniform(0.15, 0.97)
    # Light that bounces off skin and wood warms a shadow; the sky cools it.
    tint = 1 + (1 - depth) * (
        rng.triangular(-0.2, 0.15, 0.7) * np.array([0.3, -0.2, -0.8]) + rng.normal(0, 0.02, 3)
    )
    direction = np.array([np.sin(slant) * np.cos(way), np.sin(slant) * np.sin(way), np.cos(slant)])
    return Lamp(direction, (depth * tint).astype(np.float32), np.exp(rng.uniform(-0.3, 3)))


def _region(rng: Generator, focus: Array, edges: int, room: float) -> Array:
    """The part within some straight edges, each at least `room` from `focus`."""
    inside, way = np.ones((SIDE, SIDE), np.float32), rng.uniform(0, 7) * (rng.random() < 0.7)
    for _ in range(edges):
        way += rng.choice([1, 1, 2, 3]) * np.pi / 2 + rng.normal(0, 0.1)
        normal = np.array([np.cos(way), np.sin(way)], np.float32)
        reach = np.float32(focus @ normal + room + rng.exponential(30))
        inside *= np.clip(reach - _LATTICE @ normal, 0, 1)
    return inside


def _cut(rng: Generator, picture: Array) -> Array:
    matrix = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), rng.uniform(0.6, 1.4))
    matrix[:, 0] = matrix[:, 0] * rng.triangular(1, 1, 2.2)
    matrix[:, 2] = rng.uniform(0, 1, 2) * picture.shape[1::-1]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    cut = cv2.warpAffine(picture, matrix, (SIDE, SIDE), flags=flags, borderMode=cv2.BORDER_REFLECT)
    order = np.eye(3)[rng.permutation(3)] if rng.random() < 0.4 else np.eye(3)
    return cv2.transform(cut.astype(np.float32), order)


def _mix(below: Array, above: Array, cover: Array) -> Array:
    below, above, cover = (np.asarray(each, np.float32) for each in (below, above, cover))
    return cv2.blendLinear(below, above, 1 - cover, cover)


def _darkened(scene: Array, lost: Array, lamp: Lamp) -> Array:
    return np.asarray(scene * cv2.merge([1 - lost * (1 - left) for left in lamp.shade]))


def _likened(rng: Generator, picture: Array, colour: Array) -> Array:
    """Return the picture with its own detail, in about that colour."""
    mean, matrix = np.array(cv2.mean(picture)[:3]), np.eye(3) + (1 / 3 - np.eye(3)) * rng.uniform(0.3, 1)
    gains = colour * rng.uniform(0.6, 1.2) * rng.normal(1, 0.05, 3) / (matrix @ mean + 5)
    return np.minimum(cv2.transform(picture, gains[:, None] * matrix), 255)


def _bent(rng: Generator, picture: Array) -> Array:
    """No pose is exact, and a curling page is far out in places."""
    slip = cv2.merge([noise(rng, 50), noise(rng, 50)]) * rng.exponential(0.3)
    slip += rng.laplace(0, 0.25, 2).astype(np.float32)
    if rng.random() < 0.25:
        slip += np.maximum(noise(rng, 60), 0)[..., None] * rng.normal(0, 2.5, 2).astype(np.float32)
    return cv2.remap(picture, _LATTICE + slip, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _reprinted(rng: Generator, picture: Array) -> Array:
    """With the colour errors that are left once the light has been fitted."""
    error = rng.exponential(0.035)
    matrix = np.eye(3) + rng.normal(0, error, (3, 3))
    matrix += (1 / 3 - matrix) * rng.normal(0, 2 * error)
    offset = (1 - matrix.sum(axis=1)) * picture[::8, ::8].mean() + rng.normal(0, 60 * error, 3)
    return np.asarray(np.maximum(cv2.transform(picture, np.c_[matrix, offset]), 0))


def _table(rng: Generator, prints: Prints) -> Array:
    wood = np.array([175, 125, 80] + rng.uniform(0, 1) * np.array([25, 55, 80])) * rng.uniform(0.4, 1.2)
    colour = (wood if rng.random() < 0.45 else any_colour(rng)).astype(np.float32)
    grain = cv2.resize(noise(rng, 2)[:, : rng.choice([6, 20, SIDE])], (SIDE, SIDE)) * rng.uniform(0, 0.1)
    table = (1 + grain)[..., None] * colour
    if rng.random() < 0.55:
        clutter = _cut(rng, prints.any(rng, (0.1, 0.5, 0.4))) * rng.uniform(0.25, 1)
        table = _mix(table, clutter, np.clip((noise(rng, 70) + rng.uniform(-0.6, 1.5)) * 30, 0, 1))
    return np.asarray(table)


def _litter(rng: Generator, scene: Array, prints: Prints, camera: Camera, lamp: Lamp, focus: Array) -> Array:
    """Cards, rows of tiles, pawns and pencils, which nobody holds."""
    for _ in range(rng.integers(1, 5)):
        at, kind, way = focus + rng.normal(0, 30, 2), rng.random(), rng.uniform(0, 2 * np.pi)
        along = np.array([np.cos(way), np.sin(way)])
        colour = _skin(rng) if rng.random() < 0.25 else any_colour(rng)
        if kind < 0.55:
            cover, tile = np.zeros((SIDE, SIDE), np.uint8), rng.uniform(14, 30)
            size = camera.scale * (rng.uniform(40, 110, 2) if kind < 0.25 else np.array([tile, tile]))
            for step in range(1 if kind < 0.25 else rng.integers(1, 8)):
                centre = at + along * step * size[0] * 1.08
                corners = cv2.boxPoints((centre.tolist(), size.tolist(), float(np.degrees(way))))
                cv2.fillConvexPoly(cover, (corners * 8).astype(np.int32), (255,), cv2.LINE_AA, 3)
            face = colour + (_cut(rng, prints.any(rng, (0.4, 0.2, 0.4))) - colour) * rng.uniform(0, 1) ** 2
            scene = _mix(scene, face, cover / np.float32(255))
            continue
        radius = rng.uniform(6, 16) if kind < 0.8 else rng.uniform(3.5, 6)
        end = (
            (0, 0, rng.uniform(5, 40), radius * 0.6)
            if kind < 0.8
            else (*along * rng.uniform(60, 150), radius, radius)
        )
        balls = rod(np.array([0, 0, radius, radius]), np.array(end))
        drawn = draw(camera.see(balls, at))
        scene = _darkened(scene, shadow(balls, at, camera, lamp), lamp)
        scene = _mix(scene, shading(rng, drawn, camera, lamp)[..., None] * colour, drawn.cover)
    return scene


def _glare(rng: Generator, scene: Array) -> Array:
    if rng.random() < 0.65:
        return scene
    patch = np.maximum(noise(rng, np.exp(rng.uniform(2.8, 4.6))) + rng.uniform(-1.2, 0.5), 0)
    veil = np.minimum(patch * rng.uniform(0.3, 2), 1) * rng.uniform(10, 170)
    return np.asarray(scene + veil[..., None] * rng.uniform(0.85, 1.1, 3).astype(np.float32))


def _skin(rng: Generator) -> Array:
    """Return a skin's colour. A hand often stands in another light than the board, such as a screen's."""
    warmth = np.array([0, 0.27, 0.42]) * rng.triangular(0.05, 1, 1.75) + rng.normal(0, (0, 0.025, 0.055))
    colour = rng.triangular(25, 170, 310) * (1 - warmth).clip(0.2, 1.02)
    if rng.random() < 0.3:
        colour *= np.exp(rng.uniform(-0.2, 0.5) * np.array([-0.5, 0.1, 1]) + rng.normal(0, 0.04, 3))
    return np.asarray(colour, np.float32)


def _turned(rng: Generator, puppet: Puppet, heading: float) -> Puppet:
    """Either hand, with its tip above the origin."""
    matrix = np.eye(4)
    matrix[:2, :2] = cv2.getRotationMatrix2D((0, 0), heading, 1)[:, :2] * (rng.choice([-1, 1]), 1)
    tip = puppet.landmarks[0] * (1, 1, 0, 0)
    return replace(
        puppet, balls=(puppet.balls - tip) @ matrix.T, landmarks=(puppet.landmarks - tip) @ matrix.T
    )


def _modelled(
    rng: Generator,
    material: Material,
    puppets: list[Puppet],
    at: Array,
    heading: float,
    skin: Array,
    camera: Camera,
    lamps: list[Lamp],
) -> _Figure | None:
    chosen = puppets[rng.integers(len(puppets))]
    for _ in range(4):
        puppet = _turned(rng, chosen, heading + rng.normal(0, 20))
        origin = at - camera.see(puppet.landmarks, np.zeros(2))[0, :2]
        tip, behind, arm = camera.see(puppet.landmarks, origin)
        drawn = draw(camera.see(puppet.balls, origin), puppet.triangles)
        hidden = drawn.depth[int(tip[1]), int(tip[0])] > tip[2] + 2.5 * tip[3]
        if puppet.gesture not in POINTING or not (hidden or _is_tucked_in(drawn.cover, tip)):
            break
        chosen = puppets[rng.integers(len(puppets))]
    else:
        return None
    colours = _dressed(rng, puppet, drawn.ball, skin, material, camera.scale * _FINGER_MM)
    light = shading(rng, drawn, camera, lamps[0])
    # Skin is redder where it is darker.
    colours *= cv2.merge(
        [cv2.pow(light, power) for power in 1 + rng.uniform(0, 0.25) * np.array([-1, 1, 1.3])]
    )
    shadows = [shadow(puppet.balls, origin, camera, lamp, puppet.triangles) for lamp in lamps]
    width = 2.3 * max(tip[3], behind[3] * 0.88) * (puppet.gesture in POINTING)
    row = _tip_row(tip, behind, arm, width)
    return _Figure(colours, drawn.cover, puppet.stuff[drawn.ball], shadows, row)


def _cut_out(
    rng: Generator, photographs: Photographs, at: Array, skin: Array, camera: Camera, lamps: list[Lamp]
) -> _Figure:
    """Return a photographed hand on a modelled forearm, with its outline for a shadow."""
    points = rng.random() < 0.8
    pile = photographs.pointing if points else photographs.pinching
    hand: Hand = pile[rng.integers(len(pile))]
    width = camera.scale * _FINGER_MM
    picture, to_small = resized(hand.picture, min(1.3 * width / (FINGER * hand.length), 1))
    tip, wrist = np.array(hand.tip), np.array(hand.wrist)
    way = at - SIDE / 2 + rng.normal(0, 12, 2)
    turn = np.degrees(np.arctan2(*way) - np.arctan2(*(tip - wrist)))
    matrix = cv2.getRotationMatrix2D((0, 0), turn, width / (FINGER * hand.length))[:, :2]
    along = way / np.linalg.norm(way)
    mirror = 2 * np.outer(along, along) - np.eye(2) if rng.random() < 0.5 else np.eye(2)
    matrix = (np.eye(2) + rng.normal(0, 0.13, (2, 2))) @ mirror @ matrix
    layer = cv2.warpAffine(picture, np.c_[matrix, at - matrix @ tip] @ np.linalg.inv(to_small), (SIDE, SIDE))
    cover, colours = layer[..., 3] / np.float32(255), layer[..., :3].astype(np.float32)
    own = np.array(cv2.mean(picture, picture[..., 3] // 255)[:3], np.float32) + 1
    skin = own * np.float32(rng.uniform(0.7, 1.1)) if rng.random() < 0.4 else skin
    colours = cv2.pow(np.minimum(colours / own, 2), rng.uniform(0.6, 1.4)) * skin
    start = np.r_[at + matrix @ (wrist - tip), 0, hand.wrist_width / 2 * width / (FINGER * hand.length)]
    end = start + np.r_[matrix @ hand.arm_direction * 4 * hand.length, 0, start[3]]
    arm = draw(rod(start, end))
    sleeved = rng.random() < 0.3
    forearm = shading(rng, arm, camera, lamps[0])[..., None] * (any_colour(rng) if sleeved else skin)
    colours = _mix(colours, forearm, arm.cover if sleeved else arm.cover * (1 - cover))
    cover = np.maximum(cover, arm.cover)
    shifts = [np.c_[np.eye(2), rng.normal(0, 1.2 * width, 2)] for _ in lamps]
    shadows = [
        blurred(
            cv2.warpAffine(cover, shift, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE),
            lamp.size * camera.scale / 2,
        )
        for lamp, shift in zip(lamps, shifts, strict=True)
    ]
    # The photographs have no labels for their digits, so each is taken to lie round its tip.
    near = np.linalg.norm(_LATTICE - at, axis=2) < 3.5 * width
    row = _tip_row(at, start, start + (end - start) / 6, width * points)
    return _Figure(colours, cover, np.where(near, Stuff.INDEX, Stuff.SKIN), shadows, row)


def _tip_row(tip: Array, behind: Array, arm: Array, width: float) -> Array:
    ahead, back = (way / (np.linalg.norm(way) + 1e-3) for way in (tip[:2] - behind[:2], arm[:2] - tip[:2]))
    return np.array([*tip[:2], width, *ahead, *back])


def _laid(rng: Generator, scene: Array, figure: _Figure, camera: Camera, lamps: list[Lamp]) -> Array:
    for lamp, lost in zip(lamps, figure.shadows, strict=True):
        scene = _darkened(scene, lost / len(lamps) ** 0.4, lamp)
    colours, cover = figure.colours * cv2.merge([figure.cover] * 3), figure.cover
    if rng.random() < 0.13:
        layer = _smeared(rng, np.dstack([colours, cover]), camera.scale * rng.uniform(4, 25))
        colours, cover = layer[..., :3], layer[..., 3]
    return np.asarray(scene * cv2.merge([1 - cover] * 3) + colours)


def _heading(rng: Generator, at: Array, camera: Camera, head_on: bool) -> float:
    """Return the way that a hand points: at the camera, or mostly so that all of it is in sight."""
    outwards = np.linalg.solve(camera.turn[:2, :2], at - SIDE / 2)
    way = camera.turn[2, :2] if head_on else outwards if rng.random() < 0.9 else rng.normal(size=2)
    return float(np.degrees(np.arctan2(*way)))


def _is_tucked_in(cover: Array, tip: Array) -> bool:
    """Whether the tip lies against its own hand, where nobody would call it pointing."""
    ring = tip[:2] + 3 * tip[3] * np.array([(np.cos(way), np.sin(way)) for way in np.arange(12) * np.pi / 6])
    return bool(cover[tuple(np.clip(ring[:, ::-1], 0, SIDE - 1).astype(int).T)].mean() > 0.45)


def _dressed(
    rng: Generator, puppet: Puppet, ball: Array, skin: Array, material: Material, finger: float
) -> Array:
    """Return the colour of each pixel, given the ball that shows there."""
    # A nail that stands out must not pass for a small finger of its own.
    bare = skin * rng.uniform(0.8, 1.35) * rng.normal((1, 0.98, 1.08), 0.06) + rng.exponential(14)
    nail = any_colour(rng) if rng.random() < 0.08 else bare
    if gloved := rng.random() < 0.08:
        arm, skin = skin, any_colour(rng)
        nail, arm = skin, skin if rng.random() < 0.5 else arm
    else:
        arm = skin * rng.uniform(0.8, 1.05)
    digits = skin * rng.normal(1, (0.03, 0.04, 0.04))
    palette = np.array([skin, nail, arm, any_colour(rng), any_colour(rng), *[digits] * 3], np.float32)[
        puppet.stuff
    ]
    if len(puppet.triangles) and not gloved:
        dark, light = material.rig.tones
        tones = (
            dark ** rng.uniform(0.2, 0.9)
            if rng.uniform(40, 220) > skin[0]
            else light ** rng.uniform(0.2, 0.8)
        )
        palette[: len(tones)] *= np.where(material.rig.on_nail[:, None], 1, tones)
    colours, stuff = palette.take(ball, axis=0), puppet.stuff.take(ball)
    if rng.random() < 0.6:  # the rim of the nail, wrinkles and knuckles
        rim = cv2.morphologyEx((stuff == Stuff.NAIL).astype(np.float32), cv2.MORPH_GRADIENT, np.ones((2, 2)))
        marks = rim * rng.uniform(0, min(finger / 30, 0.5)) + noise(rng, finger / 2) * rng.uniform(0, 0.12)
        colours *= 1 - marks[..., None] * rng.uniform((0.6, 1, 0.8), (1, 1.2, 1.3)).astype(np.float32)
    if rng.random() < 0.3:  # lamps of two colours, or a camera's blotches
        tint = rng.normal(0, 0.07, 3).astype(np.float32)
        colours *= 1 + noise(rng, rng.uniform(6, 40))[..., None] * tint
    if rng.random() < 0.3 and (stuff == Stuff.SLEEVE).any():
        pattern = (stuff == Stuff.SLEEVE) * np.float32(rng.uniform(0.2, 1))
        colours = _mix(colours, _cut(rng, material.prints.any(rng, (0.3, 0.3, 0.4))), pattern)
    return np.asarray(colours)


def _smeared(rng: Generator, picture: Array, length: float) -> Array:
    reach = int(min(length / 2, 6)) + 1
    streak, end = np.zeros((2 * reach + 1,) * 2, np.float32), rng.integers(-reach, reach + 1, 2)
    cv2.line(streak, (reach - end).tolist(), (reach + end).tolist(), (1,))
    return cv2.filter2D(picture, -1, streak / streak.sum())


def _photographed(rng: Generator, seen: Array, printed: Array) -> tuple[Array, Array]:
    """Both pictures in one light, which the expected one follows only roughly; then a poor camera."""
    tint = rng.normal(0, (0.07, 0.03, 0.11)) * (2.5 if rng.random() < 0.2 else 1)
    cast = (np.exp(tint - tint.max() / 2) * rng.triangular(0.3, 1, 1.25)).astype(np.float32)
    light = np.exp(noise(rng, 150) * rng.uniform(0, 0.2))[..., None] * cast
    unfitted = np.exp(noise(rng, np.exp(rng.uniform(3, 5))) * rng.exponential(0.06) + rng.normal(0, 0.04))
    fog, softness = rng.exponential(8), rng.triangular(0.25, 0.35, 0.8)
    expected = blurred(printed * light + fog, softness * rng.uniform(0.7, 1.4))
    seen = blurred(seen * light * unfitted[..., None] + fog, softness + rng.exponential(0.12))
    if rng.random() < 0.08:
        seen = _smeared(rng, seen, rng.uniform(1, 5))
    seen += cv2.merge([noise(rng, 1) for _ in range(3)]) * rng.exponential(1.5)
    if rng.random() < 0.08:  # a screen recording's few colours
        step = rng.uniform(10, 36)
        seen = blurred(np.round(seen / step) * step, 0.6)
    seen, expected = (np.clip(picture, 0, 255).astype(np.uint8) for picture in (seen, expected))
    if rng.random() < 0.15:  # a webcam's sharpening
        gain = rng.uniform(0.3, 1)
        seen = cv2.addWeighted(seen, 1 + gain, blurred(seen, 1.2), -gain, 0)
    if rng.random() < 0.4:
        jpeg = cv2.imencode(".jpg", seen, [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(55, 97))])[1]
        seen = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return seen, expected
