"""What happens to a card and a board on their way into a picture: pose, light, blur, noise and JPEG."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from networks.judge.scene import Scene, blend, in_grey, log_uniform, pick, plain, resized
from vision.matching.compute import Array
from vision.matching.judge import Finding
from vision.matching.scope import compose


def captured(rng: Generator, scene: Scene) -> Scene:
    """Return the scene as a screenshot, a scan or a camera would give it."""
    is_photographed = rng.random() < (0.1 if scene.is_screen else 0.45)
    if not is_photographed and rng.random() < (0.75 if scene.is_screen else 0.3):
        return _saved(
            rng, scene if rng.random() < 0.65 else _posed(rng, scene, 0, log_uniform(rng, 0.6, 2), 1)
        )
    if rng.random() < 0.6:
        scene = _with_card_resized(scene, log_uniform(rng, 0.7, 2))
    angle = rng.uniform(-180, 180) if rng.random() < 0.8 else rng.normal(0, 2)
    stretch = log_uniform(rng, 1, 2.3) if is_photographed and rng.random() < 0.4 else 1
    scene = _posed(rng, scene, angle, log_uniform(rng, 0.55, 1.25), stretch)
    card, board = scene.card, scene.board
    if is_photographed:
        board = photographed(
            rng, moved(rng, board) if rng.random() < 0.7 and not scene.is_screen else board, 1.0
        )
    if card.shape[2] == 3 and rng.random() < 0.8:
        card = photographed(rng, card, rng.uniform(0.7, 1.2) if rng.random() < 0.3 else 0.4)
    if is_photographed and scene.finding is Finding.SAME and card.shape[2] == 3 and rng.random() < 0.2:
        card, board = in_grey(card), in_grey(board)
    return replace(scene, card=card, board=board)


def photographed(rng: Generator, picture: Array, harshness: float) -> Array:
    """Add uneven light, a cast, fading, blur, noise and JPEG. `harshness` runs from 0 to about 1."""
    if rng.random() < harshness:
        light = np.exp(rng.normal(0, 0.2 * rng.random(), (*rng.integers(2, 5, 2), 1))).repeat(3, axis=2)
        light = cv2.resize(light.astype(np.float32), picture.shape[1::-1])
        picture = cv2.multiply(picture, light, dtype=cv2.CV_8U)
    if rng.random() < harshness * 0.2:  # A lamp's reflection in a sleeve washes a wide part out.
        veil = rng.uniform(-60, 190, rng.integers(2, 5, 2)).clip(0).astype(np.uint8)
        lamp = plain(picture.shape, (255, int(rng.integers(230, 256)), int(rng.integers(170, 256))))
        picture = blend(picture, lamp, cv2.resize(veil, picture.shape[1::-1], interpolation=cv2.INTER_CUBIC))
    if rng.random() < harshness * 0.6:
        saturation = log_uniform(rng, 0.55, 1.45)
        picture = cv2.transform(
            picture, saturation * np.eye(3) + (1 - saturation) * np.array([0.3, 0.59, 0.11])
        )
    levels = (np.arange(256)[:, None] / 255) ** np.exp(rng.normal(0, 0.33 * harshness))
    contrast = rng.uniform(0.42, 1.15) if rng.random() < harshness - 0.5 else 1
    lift = max(1 - contrast, 0) * pick(rng, (0, rng.random(), 1)) + rng.uniform(-0.05, 0.05)
    cast = 1 + rng.uniform(-0.17, 0.17, 3) * min(rng.uniform(0, 2), 1)
    picture = cv2.LUT(picture, (255 * (levels * contrast + lift) * cast).clip(0, 255).astype(np.uint8)[None])
    is_out_of_focus = rng.random() < 0.25 * harshness and min(picture.shape[:2]) > 70
    picture = cv2.GaussianBlur(
        picture, (0, 0), rng.uniform(1, 3) if is_out_of_focus else rng.uniform(0.3, 1.2)
    )
    grain = cv2.resize(_noise(), picture.shape[1::-1]) if max(picture.shape) > 700 else _noise()
    top, left = (rng.integers(grain.shape[k] - picture.shape[k] + 1) for k in (0, 1))
    grain = grain[top : top + len(picture), left : left + picture.shape[1]]
    strength = rng.uniform(0.5, 8) * contrast / 30
    return _jpeg(cv2.addWeighted(picture, 1, grain, strength, -128 * strength), rng.integers(45, 96))


def _saved(rng: Generator, scene: Scene) -> Scene:
    card, board = scene.card, scene.board
    if card.shape[2] == 3 and rng.random() < 0.2:
        card = _jpeg(card, rng.integers(50, 96))
    if rng.random() < 0.4:
        board = _jpeg(board, rng.integers(35, 96))
    if rng.random() < 0.15:
        board = cv2.addWeighted(board, rng.uniform(0.7, 1.1), board, 0, rng.uniform(-10, 25))
    return replace(scene, card=card, board=board)


def _with_card_resized(scene: Scene, zoom: float) -> Scene:
    card = resized(scene.card, max(zoom, 10 / min(scene.card.shape[:2])))
    across, down = np.divide(scene.card.shape[1::-1], card.shape[1::-1])
    back = np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2]])
    return replace(scene, card=card, pose=compose(scene.pose, back))


def _posed(rng: Generator, scene: Scene, angle: float, zoom: float, stretch: float) -> Scene:
    """Turn, zoom and stretch the board."""
    axis = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 180), 1)[:, :2]
    linear = cv2.getRotationMatrix2D((0, 0), angle, zoom)[:, :2] @ axis.T @ np.diag([1, 1 / stretch]) @ axis
    size = np.array(scene.board.shape[1::-1])
    new_size = np.maximum(np.abs(linear) @ size, 12).astype(int)
    matrix = np.column_stack(
        [linear, (new_size - 1) / 2 - linear @ (size - 1) / 2 + rng.uniform(-0.5, 0.5, 2)]
    )
    soft = (
        cv2.GaussianBlur(scene.board, (0, 0), 0.4 * stretch / zoom) if zoom / stretch < 0.8 else scene.board
    )
    board = cv2.warpAffine(soft, matrix, new_size.tolist(), borderMode=cv2.BORDER_REFLECT)
    marks = scene.marks if scene.marks is None else cv2.warpAffine(scene.marks, matrix, new_size.tolist())
    return replace(scene, board=board, marks=marks, pose=compose(matrix, scene.pose))


def moved(rng: Generator, picture: Array, strength: float = 1) -> Array:
    """Move the parts a little against one another, as perspective, depth and wind do between two views."""
    height, width = picture.shape[:2]
    reach = strength * np.sqrt(width * height) / 150
    flow: Array = cv2.resize(
        rng.normal(0, reach * rng.uniform(0.2, 1), (5, 5, 2)).astype(np.float32), (width, height)
    )
    if rng.random() < 0.5:
        gusts = rng.normal(0, reach * rng.uniform(0.5, 2.5), (24, 24, 2)).astype(np.float32)
        gusts *= cv2.resize(rng.uniform(-1, 1.2, (5, 5)), (24, 24)).clip(0)[..., None]
        flow += cv2.resize(gusts, (width, height))
    if rng.random() < 0.5:  # Near things shift against far ones, with a sharp edge between them.
        depth = cv2.resize(
            rng.normal(size=(*rng.integers(4, 12, 2),)), (width, height), interpolation=cv2.INTER_CUBIC
        )
        flow[depth > rng.uniform(0.2, 1.2)] += rng.normal(0, 1.6 * reach, 2).astype(np.float32)
    flow[..., 0] += np.arange(width)
    flow[..., 1] += np.arange(height)[:, None]
    return cv2.remap(picture, flow[..., 0], flow[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


def _jpeg(picture: Array, quality: int | np.integer) -> Array:
    _, data = cv2.imencode(
        ".jpg", cv2.cvtColor(picture, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, int(quality)]
    )
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR_RGB))


@cache
def _noise() -> Array:
    return np.random.default_rng(0).normal(128, 30, (800, 800, 3)).clip(0, 255).astype(np.uint8)
