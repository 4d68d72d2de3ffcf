"""Random close looks at a table: what a camera sees there, what was expected, and where fingers point."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from networks.fingertips.prints import Prints, any_colour
from networks.fingertips.puppet import GESTURES, POINTING, Puppet, Stuff, pose, rod
from networks.fingertips.rendering import SIDE, Camera, Lamp, blurred, draw, noise, shading, shadow
from vision.camera.arrays import Array
from vision.camera.hand_net import as_planes

MOST_TIPS = 2
_FINGER_MM = 18
_LATTICE = np.dstack(np.meshgrid(*[np.arange(SIDE, dtype=np.float32)] * 2))


@dataclass(frozen=True)
class Scene:
    planes: Array
    hands: Array
    """For each pixel, 1 more than the `Stuff` of the hand that shows there, or 0."""
    tips: Array
    """Rows of x, y, the finger's width, its direction and the way to its arm. Spare rows have no width."""


def random_scene(rng: Generator, prints: Prints) -> Scene:
    width = np.exp(rng.normal(np.log(8), 0.25) if rng.random() < 0.5 else rng.uniform(np.log(3), np.log(26)))
    angles = rng.uniform(0, 360), rng.triangular(0, 15, 72), rng.uniform(0, 360)
    turn = Rotation.from_euler("zxz", angles, degrees=True).as_matrix()
    camera = Camera(turn, width / _FINGER_MM, rng.uniform(350, 1500))
    lamps = [_lamp(rng) for _ in range(rng.choice([1, 2, 3], p=(0.55, 0.35, 0.1)))]
    focus = rng.uniform(18, SIDE - 18, 2)
    on_board = _region(rng, focus, 2, rng.uniform(-0.5, 1.2) * width if rng.random() < 0.15 else 1.2 * width)
    in_frame = _region(rng, focus, int(rng.choice([0, 0, 1, 2])), 2.5 * width) > 0.5
    printed = _cut(rng, prints.any(rng, (0.4, 0.1, 0.5)))
    seen = _mix(_table(rng, prints), _reprinted(rng, _bent(rng, printed)), _bent(rng, on_board))
    if rng.random() < 0.4:
        seen = _litter(rng, seen, prints, camera, lamps[0], focus)
    if rng.random() < 0.12:  # The board's picture may show pieces and shadows that have since gone.
        printed = _litter(rng, printed, prints, camera, lamps[0], focus)
    if rng.random() < 0.25:  # Someone out of sight, whose shadow points.
        puppet = _turned(rng, pose(rng, str(rng.choice(["point", "flat"]))), rng.uniform(0, 360))
        hidden = shadow(puppet.balls * rng.uniform(0.8, 2), rng.uniform(0, SIDE, 2), camera, lamps[0])
        seen *= 1 - hidden[..., None] * (1 - lamps[0].shade)
    glare_on_hands = rng.random() < 0.3
    seen = seen if glare_on_hands else _glare(rng, seen)
    places = [focus, rng.uniform(0, SIDE, 2)][: rng.choice(3, p=(0.06, 0.8, 0.14))]
    seen, hands, tips = _hands(rng, seen, places, camera, lamps, prints)
    seen = _glare(rng, seen) if glare_on_hands else seen
    tips[~in_frame[tuple(np.clip(tips[:, 1::-1], 0, SIDE - 1).astype(int).T)]] = 0
    seen, expected = _photographed(rng, seen, printed)
    masks = [mask.view(np.uint8) * np.uint8(255) for mask in (on_board > 0.9, in_frame)]
    return Scene(as_planes(seen, expected, *masks), hands * in_frame, tips)


def _lamp(rng: Generator) -> Lamp:
    slant, way = np.radians([rng.triangular(0, 28, 72), rng.uniform(0, 360)])
    depth = rng.uniform(0.18, 0.9)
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
        reach = np.float32(focus @ normal + room + rng.exponential(35))
        inside *= np.clip(reach - _LATTICE @ normal, 0, 1)
    return inside


def _cut(rng: Generator, picture: Array) -> Array:
    matrix = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), rng.uniform(0.6, 1.4))
    matrix[:, 0] = matrix[:, 0] * rng.uniform(1, 1.4)
    matrix[:, 2] = rng.uniform(0, 1, 2) * picture.shape[1::-1]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    cut = cv2.warpAffine(picture, matrix, (SIDE, SIDE), flags=flags, borderMode=cv2.BORDER_REFLECT)
    order = np.eye(3)[rng.permutation(3)] if rng.random() < 0.4 else np.eye(3)
    return cv2.transform(cut.astype(np.float32), order)


def _mix(below: Array, above: Array, cover: Array) -> Array:
    return np.asarray(below + (above - below) * cv2.merge([cover] * 3), np.float32)


def _bent(rng: Generator, picture: Array) -> Array:
    """No pose is exact, and a curling page is far out in places."""
    slip = cv2.merge([noise(rng, 50), noise(rng, 50)]) * rng.exponential(0.3)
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
        scene = scene * (1 - shadow(balls, at, camera, lamp)[..., None] * (1 - lamp.shade))
        scene = _mix(scene, shading(rng, drawn, camera, lamp)[..., None] * colour, drawn.cover)
    return scene


def _glare(rng: Generator, scene: Array) -> Array:
    if rng.random() < 0.65:
        return scene
    patch = np.maximum(noise(rng, np.exp(rng.uniform(2.8, 4.6))) + rng.uniform(-1.2, 0.5), 0)
    veil = np.minimum(patch * rng.uniform(0.3, 2), 1) * rng.uniform(10, 170)
    return np.asarray(scene + veil[..., None] * rng.uniform(0.85, 1.1, 3).astype(np.float32))


def _skin(rng: Generator) -> Array:
    warmth = np.array([0, 0.25, 0.4]) * rng.triangular(0.05, 1, 1.75) + rng.normal(0, (0, 0.025, 0.055))
    return np.asarray(rng.triangular(35, 190, 300) * (1 - warmth).clip(0.2, 1.02), np.float32)


def _turned(rng: Generator, puppet: Puppet, heading: float) -> Puppet:
    """Either hand, with its tip above the origin."""
    matrix = np.eye(4)
    matrix[:2, :2] = cv2.getRotationMatrix2D((0, 0), heading, 1)[:, :2] * (rng.choice([-1, 1]), 1)
    tip = puppet.landmarks[0] * (1, 1, 0, 0)
    return Puppet((puppet.balls - tip) @ matrix.T, puppet.stuff, (puppet.landmarks - tip) @ matrix.T)


def _hands(
    rng: Generator, scene: Array, places: list[Array], camera: Camera, lamps: list[Lamp], prints: Prints
) -> tuple[Array, Array, Array]:
    hands, tips = np.zeros((SIDE, SIDE), np.uint8), np.zeros((MOST_TIPS, 7), np.float32)
    for number, at in enumerate(places):
        heading = _heading(rng, at, camera)
        gesture = str(rng.choice(list(GESTURES), p=list(GESTURES.values())))
        for _ in range(5):
            puppet = _turned(rng, pose(rng, gesture), heading + rng.normal(0, 20))
            origin = at - camera.see(puppet.landmarks, np.zeros(2))[0, :2]
            seen, (tip, behind, arm) = camera.see(puppet.balls, origin), camera.see(puppet.landmarks, origin)
            drawn = draw(seen)
            hidden = drawn.depth[int(tip[1]), int(tip[0])] > tip[2] + 2.5 * tip[3]
            if gesture not in POINTING or not (hidden or _is_tucked_in(drawn.cover, tip)):
                break
        else:
            continue
        if ((hands > 0) * drawn.cover).sum() > 0.05 * drawn.cover.sum():
            continue
        for lamp in lamps:
            lost = shadow(puppet.balls, origin, camera, lamp) / len(lamps) ** 0.4
            lost[hands > 0] *= 0.3
            scene = scene * (1 - lost[..., None] * (1 - lamp.shade))
        stuff = puppet.stuff[drawn.ball]
        colours = _dressed(rng, stuff, prints, camera.scale * _FINGER_MM)
        # Skin is redder where it is darker.
        light = shading(rng, drawn, camera, lamps[0])
        colours *= cv2.merge(
            [cv2.pow(light, power) for power in 1 + rng.uniform(0, 0.2) * np.array([-1, 1, 1.3])]
        )
        layer = cv2.merge([*cv2.split(colours * drawn.cover[..., None]), drawn.cover])
        if rng.random() < 0.2:
            layer = _smeared(rng, layer, camera.scale * rng.uniform(4, 25))
        scene = scene * (1 - layer[..., 3:]) + layer[..., :3]
        hands[drawn.cover > 0.5] = 1 + stuff[drawn.cover > 0.5]
        if gesture in POINTING:
            ways = [tip[:2] - behind[:2], arm[:2] - tip[:2]]
            units = [way / (np.linalg.norm(way) + 1e-3) for way in ways]
            tips[number] = *tip[:2], 2.3 * max(tip[3], behind[3] * 0.88), *units[0], *units[1]
    return scene, hands, tips


def _heading(rng: Generator, at: Array, camera: Camera) -> float:
    """Mostly so that the whole hand is in sight; or head-on, as a laptop across the board sees it."""
    outwards = np.linalg.solve(camera.turn[:2, :2], at - SIDE / 2)
    way = (outwards, camera.turn[2, :2], rng.normal(size=2))[rng.choice(3, p=(0.6, 0.22, 0.18))]
    return float(np.degrees(np.arctan2(*way)))


def _is_tucked_in(cover: Array, tip: Array) -> bool:
    """Whether the tip lies against its own hand, where nobody would call it pointing."""
    ring = tip[:2] + 3 * tip[3] * np.array([(np.cos(way), np.sin(way)) for way in np.arange(12) * np.pi / 6])
    return bool(cover[tuple(np.clip(ring[:, ::-1], 0, SIDE - 1).astype(int).T)].mean() > 0.45)


def _dressed(rng: Generator, stuff: Array, prints: Prints, finger: float) -> Array:
    skin = _skin(rng)
    # A nail that stands out must not pass for a small finger of its own.
    bare = skin * rng.uniform(0.75, 1.35) * rng.normal((1, 0.97, 1.08), 0.06) + rng.exponential(10)
    nail = any_colour(rng) if rng.random() < 0.12 else bare
    if rng.random() < 0.1:
        arm, skin = skin, any_colour(rng)  # a glove
        nail, arm = skin, skin if rng.random() < 0.5 else arm
    else:
        arm = skin * rng.uniform(0.8, 1.05)
    digits = skin * rng.normal(1, (0.03, 0.04, 0.04))
    colours = np.array([skin, nail, arm, any_colour(rng), any_colour(rng), *[digits] * 3], np.float32)[stuff]
    if rng.random() < 0.6:  # the rim of the nail, wrinkles and knuckles
        rim = cv2.morphologyEx((stuff == Stuff.NAIL).astype(np.float32), cv2.MORPH_GRADIENT, np.ones((2, 2)))
        marks = rim * rng.uniform(0, min(finger / 30, 0.5)) + noise(rng, finger / 2) * rng.uniform(0, 0.12)
        colours *= 1 - marks[..., None] * rng.uniform((0.6, 1, 0.8), (1, 1.2, 1.3)).astype(np.float32)
    if rng.random() < 0.3:  # lamps of two colours, or a camera's blotches
        tint = rng.normal(0, 0.07, 3).astype(np.float32)
        colours *= 1 + noise(rng, rng.uniform(6, 40))[..., None] * tint
    if rng.random() < 0.3:
        pattern = (stuff == Stuff.SLEEVE) * np.float32(rng.uniform(0.2, 1))
        colours = _mix(colours, _cut(rng, prints.any(rng, (0.3, 0.3, 0.4))), pattern)
    return np.asarray(colours)


def _smeared(rng: Generator, picture: Array, length: float) -> Array:
    reach = int(min(length / 2, 6)) + 1
    streak, end = np.zeros((2 * reach + 1,) * 2, np.float32), rng.integers(-reach, reach + 1, 2)
    cv2.line(streak, (reach - end).tolist(), (reach + end).tolist(), (1,))
    return cv2.filter2D(picture, -1, streak / streak.sum())


def _photographed(rng: Generator, seen: Array, printed: Array) -> tuple[Array, Array]:
    """Both pictures in one light, which the expected one follows only roughly; then a poor camera."""
    cast = (np.exp(rng.normal(0, (0.07, 0.03, 0.11))) * rng.triangular(0.25, 0.9, 1.25)).astype(np.float32)
    light = np.exp(noise(rng, 150) * rng.uniform(0, 0.2))[..., None] * cast
    unfitted = np.exp(noise(rng, np.exp(rng.uniform(3, 5))) * rng.exponential(0.06) + rng.normal(0, 0.04))
    fog, softness = rng.exponential(8), rng.uniform(0.3, 0.8)
    expected = blurred(printed * light + fog, softness * rng.uniform(0.7, 1.4))
    seen = blurred(seen * light * unfitted[..., None] + fog, softness + rng.exponential(0.12))
    if rng.random() < 0.08:
        seen = _smeared(rng, seen, rng.uniform(1, 5))
    seen += cv2.merge([noise(rng, 1) for _ in range(3)]) * rng.exponential(1.5)
    if rng.random() < 0.08:  # a screen recording's few colours
        step = rng.uniform(10, 36)
        seen = blurred(np.round(seen / step) * step, 0.6)
    seen, expected = (np.clip(picture, 0, 255).astype(np.uint8) for picture in (seen, expected))
    if rng.random() < 0.45:
        jpeg = cv2.imencode(".jpg", seen, [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(45, 97))])[1]
        seen = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return seen, expected
