"""Pieces of pictures and cut-out figures: the same, covered, changed or recoloured."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from networks.judge.camera import moved
from networks.judge.material import Material
from networks.judge.scene import (
    Scene,
    blend,
    differences,
    fainter,
    in_grey,
    log_uniform,
    paste,
    pick,
    plain,
    repainted,
    resized,
    shifted,
    with_other_hues,
)
from networks.judge.screens import screen
from networks.things.grounds import colour, ground, surface
from vision.matching.compute import Array
from vision.matching.judge import Finding

_SKINS = ((235, 190, 165), (200, 150, 115), (140, 95, 65), (85, 55, 40))
# A card is still found with this share covered, and is hidden from the second on.
_CROP_COVERS, _FIGURE_COVERS = (0.6, 0.72), (0.4, 0.55)


@dataclass(frozen=True)
class Gallery:
    """Whole pictures to cut from, by style."""

    material: Material
    styles: dict[str, list[Array]]

    @classmethod
    def drawn(cls, rng: Generator, material: Material) -> "Gallery":
        boards = [resized(board, zoom) for board in material.boards for zoom in (0.4, 0.6, 1)]
        return cls(
            material,
            {
                "board": boards,
                "crowd": [_crowd(rng, material, is_line_art=False) for _ in range(40)],
                "lines": [_crowd(rng, material, is_line_art=True) for _ in range(16)],
                "shapes": [_shapes(rng) for _ in range(16)],
                "photograph": material.photographs,
                "screen": [screen(rng, material, 800, 600) for _ in range(40)],
            },
        )

    def piece(self, rng: Generator, width: int, height: int, style: str | None = None) -> Array:
        picture = pick(rng, self.styles[style or any_style(rng)])
        if width > picture.shape[1] or height > len(picture):
            picture = resized(picture, 1.01 * max(width / picture.shape[1], height / len(picture)))
        left, top = rng.integers(picture.shape[1] - width + 1), rng.integers(len(picture) - height + 1)
        return picture[top : top + height, left : left + width].copy()


def any_style(rng: Generator) -> str:
    return pick(
        rng, ("board",) * 4 + ("crowd",) * 5 + ("photograph",) * 5 + ("screen", "screen", "lines", "shapes")
    )


def crop_scene(rng: Generator, gallery: Gallery) -> Scene:
    """Return a rectangle of a picture, and the picture round it."""
    side = log_uniform(rng, 45, 150) if rng.random() < 0.82 else log_uniform(rng, 16, 45)
    aspect = np.exp(rng.normal(0, 0.22 if rng.random() < 0.85 else 0.5))
    width, height, margin = max(int(side * aspect), 12), max(int(side / aspect), 12), int(0.25 * side) + 8
    style, box = any_style(rng), np.s_[margin:-margin, margin:-margin]
    board = max(
        (gallery.piece(rng, width + 2 * margin, height + 2 * margin, style) for _ in range(2)),
        key=lambda piece: cv2.norm(piece[box][::2, :-2], piece[box][::2, 2:], cv2.NORM_L1),
    )
    scene = Scene(board[box].copy(), board, shifted(margin, margin), is_screen=style == "screen")
    shape = np.zeros(board.shape[:2], np.uint8)
    shape[box] = 255
    choice = rng.random()
    if choice < 0.31 and side > 30:
        _change_a_part(rng, gallery, scene, style, margin)
    elif choice < 0.56 and side > 30:
        _cover(rng, gallery, scene, shape, style, _CROP_COVERS)
    elif 0.56 <= choice < 0.63:
        _add_glare(rng, scene, margin)
    elif 0.63 <= choice < 0.8 or choice < 0.25:
        _recolour(rng, scene, shape)
    if style != "screen" and scene.finding is not Finding.RECOLOURED:
        _drain_colour(rng, scene)
    return scene


def figure_scene(rng: Generator, gallery: Gallery) -> Scene:
    """Return a figure, cut out or on a ground of its own, and a board that it was laid on."""
    material, size = gallery.material, log_uniform(rng, 18, 150)
    number, is_line_art = int(rng.integers(len(material.figures))), rng.random() < 0.15 and size > 45
    figure = _figure(rng, material, size, number if rng.random() < 0.85 else None)
    figure = _as_line_art(rng, figure) if is_line_art else figure
    (height, width), margin = figure.shape[:2], int(0.4 * size) + 8
    style = pick(rng, ("lines", "lines", "crowd")) if is_line_art else any_style(rng)
    behind = gallery.piece(rng, width + 2 * margin, height + 2 * margin, style)
    is_crop = not is_line_art and rng.random() < 0.3
    if rng.random() < (0.75 if is_crop else 0.25):
        behind = surface(rng, max(behind.shape))[: len(behind), : behind.shape[1]].copy()
    card, corner = _cropped(rng, material, figure, behind, margin) if is_crop else _on_a_card(rng, figure)
    if is_crop:
        behind = cv2.addWeighted(behind[::-1, ::-1], rng.uniform(0.7, 1.2), behind, 0, 0)
        _add_neighbours(rng, material, behind, figure, margin)
    elif card.shape[2] == 3 and rng.random() < 0.55:  # Symbols lie close together on a card's own paper.
        behind = plain(behind.shape, tuple(card[0, 0].tolist()))
        for _ in range(rng.integers(2, 7)):
            other = _figure(rng, material, size * rng.uniform(0.3, 0.9))
            paste(behind, other, *(rng.random(2) * behind.shape[1::-1] - 0.3 * size).astype(int).tolist())
    scene = Scene(card, behind.copy(), shifted(*(margin - corner)), is_on_other_ground=not is_crop)
    laid, choice = _hidden_in_a_scene(rng, figure) if is_line_art else figure, rng.random()
    shape = np.zeros(behind.shape[:2], np.uint8)
    paste(scene.board, _worn(rng, laid) if is_crop and rng.random() < 0.4 else laid, margin, margin)
    shape[margin:-margin, margin:-margin] = figure[..., 3]
    if choice < 0.28:
        same, scene.board = scene.board, behind.copy()
        paste(scene.board, _twin(rng, material, laid, number), margin, margin)
        scene.marks, scene.finding = differences(same, scene.board), Finding.CHANGED
        if cv2.countNonZero(scene.marks & shape) < max(0.05 * cv2.countNonZero(shape), 20):
            scene.board, scene.marks, scene.finding = same, None, Finding.SAME
    elif choice < 0.56 and size > 35:
        _cover(rng, gallery, scene, shape, style, _FIGURE_COVERS)
    elif choice < 0.7:
        _recolour(rng, scene, shape, only_within=True)
    if scene.finding is Finding.SAME:
        _drain_colour(rng, scene)
    return scene


def _change_a_part(rng: Generator, gallery: Gallery, scene: Scene, style: str, margin: int) -> None:
    """Swap a part of the card, or of its place, for something else. It does not reach beyond the outline."""
    height, width = scene.card.shape[:2]
    side = min(int(np.sqrt(width * height) * pick(rng, (0.3, rng.uniform(0.2, 0.6)))), width, height)
    left, top = (int(pick(rng, (0, 1, *rng.random(2))) * (room - side)) for room in (width, height))
    changed, choice = scene.card.copy(), rng.random()
    part = changed[top : top + side, left : left + side]
    if choice < 0.65:
        other = gallery.piece(rng, side, side, style) if rng.random() < 0.6 else None
        x, y = rng.integers(scene.board.shape[1] - side), rng.integers(len(scene.board) - side)
        part[:] = scene.board[y : y + side, x : x + side][::-1, ::-1] if other is None else other
    elif choice < 0.85:
        paste(part, _figure(rng, gallery.material, side), 0, 0)
    else:
        disc = cv2.circle(np.zeros((side, side), np.uint8), (side // 2, side // 2), side // 2, (255,), -1)
        part[:] = blend(part, with_other_hues(rng, part.copy()), disc)
    marks = differences(changed, scene.card)
    if cv2.countNonZero(marks) < max(0.022 * width * height, 0.25 * side * side):
        return
    scene.marks, scene.finding = np.pad(marks, margin), Finding.CHANGED
    if rng.random() < 0.65:
        scene.card = changed
    else:
        scene.board[margin:-margin, margin:-margin] = changed


def _cover(
    rng: Generator, gallery: Gallery, scene: Scene, shape: Array, style: str, limits: tuple[float, float]
) -> None:
    """Lay something across the outline of `shape`: a sheet, a finger, a pencil or another figure."""
    left, top, width, height = cv2.boundingRect(shape)
    half, alpha = np.array([width, height]) / 2, np.zeros_like(shape)
    middle, choice = half + np.array([left, top]), rng.random()
    before, board = scene.board, scene.board.copy()
    bearing = int(rng.integers(4)) * 90 if choice < 0.3 else rng.uniform(0, 360)
    turn = cv2.getRotationMatrix2D((0, 0), bearing, 1)[:, :2]
    paint = plain(shape.shape, colour(rng) if rng.random() < 0.5 else tuple(rng.integers(0, 256, 3).tolist()))
    if choice < 0.47:
        near, far = 1 - 2 * rng.uniform(0.1, 0.85 if rng.random() < 0.3 else 0.56), pick(rng, (1.2, 1.3, 3))
        first = -far if rng.random() < 0.6 else rng.uniform(-1, 0.5)  # A slip may cover only a corner.
        corners = np.array([(near, first), (far, first), (far, far), (near, far)]) @ turn * half + middle
        cv2.fillConvexPoly(alpha, np.rint(corners).astype(np.int32), (255,))
        if rng.random() < 0.35:
            paint = gallery.piece(rng, shape.shape[1], len(shape), style)
    elif choice < 0.83:
        thickness = max(int(half.min() * log_uniform(rng, 0.09, 1.3)), 2)
        tip = middle + half * (
            turn[0] * rng.uniform(0.5, 1.1) if rng.random() < 0.4 else rng.uniform(-0.8, 0.8, 2)
        )
        ends = np.rint([tip, tip + turn[0] * half.max() * rng.uniform(2.2, 5)]).astype(int).tolist()
        cv2.line(alpha, ends[0], ends[1], (255,), thickness, cv2.LINE_AA)
        if rng.random() < 0.4:
            shading = cv2.blur(alpha, (thickness, thickness))[..., None] / 600 + 0.57
            paint = (shading * pick(rng, _SKINS)).astype(np.uint8)
    if choice < 0.83:
        if rng.random() < 0.4:
            shadow = cv2.blur(np.roll(alpha, rng.integers(-6, 7, 2), (0, 1)), (int(rng.integers(1, 12)),) * 2)
            board = blend(board, np.zeros_like(board), shadow // int(rng.integers(2, 5)))
        board = blend(board, paint, alpha)
    else:
        other = _figure(rng, gallery.material, 2 * half.max() * rng.uniform(0.6, 1.2))
        at = middle + half * turn[0] / np.abs(turn[0]).max() * rng.uniform(0.95, 1.35)
        paste(board, other, int(at[0] - other.shape[1] / 2), int(at[1] - len(other) / 2), alpha)
    share = cv2.countNonZero(alpha & shape & 128) / max(cv2.countNonZero(shape & 128), 1)
    if not limits[0] < share < limits[1]:
        scene.board, scene.marks = board, alpha
        scene.finding = Finding.SAME if share <= limits[0] else Finding.HIDDEN
        if not _shows_beyond(board, alpha, shape):
            changed = cv2.bitwise_and(differences(before, board), shape)
            is_noticed = cv2.countNonZero(changed) > 0.03 * cv2.countNonZero(shape)
            scene.board, scene.marks, scene.finding = (
                (board, changed, Finding.CHANGED) if is_noticed else (before, None, Finding.SAME)
            )


def _shows_beyond(board: Array, cover: Array, shape: Array) -> bool:
    """Return whether the cover's edge can be seen to go on outside the shape."""
    square, reach = np.ones((3, 3), np.uint8), int(0.16 * max(cv2.boundingRect(shape)[2:])) + 2
    beyond = cv2.dilate(shape, np.ones((2 * reach + 1,) * 2, np.uint8)) & ~shape
    edge = (cv2.morphologyEx(cover, cv2.MORPH_GRADIENT, square) & beyond) > 127
    return bool(
        edge.any() and np.mean(cv2.morphologyEx(board, cv2.MORPH_GRADIENT, square)[edge].max(1) > 30) > 0.4
    )


def _add_glare(rng: Generator, scene: Scene, margin: int) -> None:
    height, width = scene.card.shape[:2]
    ys, xs = np.ogrid[-margin : height + margin, -margin : width + margin]
    x, y, across, down = rng.uniform((0, 0, 0.1, 0.1), (1, 1, 0.4, 0.4)) * (width, height, width, height)
    glare = (
        255 * (rng.uniform(1, 2.2) * (1 - np.hypot((xs - x) / across, (ys - y) / down))).clip(0, 1)
    ).astype(np.uint8)
    shiny = blend(scene.board, plain(glare.shape, (255, 255, 255)), glare)
    scene.marks = cv2.inRange(glare, (170,), (255,))
    if rng.random() < 0.5:
        scene.board = shiny
    else:
        scene.card = shiny[margin:-margin, margin:-margin].copy()


def _recolour(rng: Generator, scene: Scene, shape: Array, only_within: bool = False) -> None:
    choice = rng.random()
    if choice < 0.12:
        scene.board, scene.finding = fainter(rng, scene.board), Finding.FAINT
    elif choice < 0.2:
        scene.board, scene.finding = 255 - scene.board, Finding.INVERTED
    else:
        other = with_other_hues(rng, scene.board) if choice < 0.93 else scene.board[..., ::-1].copy()
        other = repainted(rng, scene.board) if only_within and choice < 0.5 else other
        gap = cv2.cvtColor(other, cv2.COLOR_RGB2YCrCb).astype(np.float32) - cv2.cvtColor(
            scene.board, cv2.COLOR_RGB2YCrCb
        )
        mean, spread = (values[1:] for values in cv2.meanStdDev(gap, mask=shape & 128))
        # A shift that is the same all over may be only a cast.
        if np.linalg.norm(spread) > 14 or np.linalg.norm(mean) > 36:
            scene.board = blend(scene.board, other, shape) if only_within else other
            scene.finding = Finding.RECOLOURED


def _drain_colour(rng: Generator, scene: Scene) -> None:
    """Sometimes make the card, the board or both grey."""
    choice = rng.random()
    if choice < 0.12:
        scene.card = in_grey(scene.card)
    if 0.04 < choice < 0.15:
        scene.board = in_grey(scene.board)
    if scene.finding is Finding.CHANGED and choice < 0.15 and scene.marks is not None:
        # What differed only in hue is now the same.
        grey = cv2.warpAffine(in_grey(scene.card)[..., :3], scene.pose, scene.board.shape[1::-1])
        if cv2.countNonZero(
            cv2.bitwise_and(differences(grey, in_grey(scene.board)), scene.marks)
        ) < 0.4 * cv2.countNonZero(scene.marks):
            scene.finding, scene.marks = Finding.SAME, None


def _figure(rng: Generator, material: Material, size: float, number: int | None = None) -> Array:
    if number is not None:
        figure = material.figures[number]
    elif rng.random() < 0.4:
        glyph = pick(rng, material.glyphs)
        ink = cv2.add(
            plain(glyph.shape, colour(rng)),
            cv2.cvtColor(cv2.erode(glyph, np.ones((5, 5))) // 3, cv2.COLOR_GRAY2RGB),
        )
        figure = np.dstack([ink, glyph])
    else:
        figure = pick(rng, material.figures)
    return resized(figure, max(size / max(figure.shape), 9 / min(figure.shape[:2])))


def _as_line_art(rng: Generator, figure: Array) -> Array:
    """Return the figure's edges in black, and the rest of it in white."""
    figure = np.pad(figure, ((2, 2), (2, 2), (0, 0)))
    on_grey = blend(plain(figure.shape, (128, 128, 128)), figure[..., :3].copy(), figure[..., 3])
    lines = cv2.max(cv2.Canny(cv2.blur(on_grey, (3, 3)), 80, 200), cv2.Canny(figure[..., 3], 100, 200))
    lines = cv2.GaussianBlur(cv2.dilate(lines, np.ones((int(rng.integers(1, 3)),) * 2)), (0, 0), 0.55)
    lines = cv2.multiply(lines, (1.4,))
    return np.dstack([255 - lines] * 3 + [np.maximum(figure[..., 3], lines)])


def _hidden_in_a_scene(rng: Generator, line_art: Array) -> Array:
    """Return a line drawing as it is, filled in, or with the scene showing through."""
    choice, figure = rng.random(), line_art.copy()
    if choice < 0.25:
        figure[..., :3] = cv2.multiply(
            line_art[..., :3], plain(figure.shape, colour(rng)) // 2 + 127, scale=1 / 255
        )
    elif choice < 0.4:
        figure[..., 3] = cv2.max(255 - line_art[..., 0], cv2.erode(figure[..., 3], np.ones((9, 9))))
    return figure


def _worn(rng: Generator, figure: Array) -> Array:
    """Return another piece of the same make: real parts differ in their shine and a little in their shape."""
    shine = cv2.resize(rng.normal(1, 0.13, (5, 5)), figure.shape[1::-1], interpolation=cv2.INTER_CUBIC)
    return moved(
        rng,
        np.dstack([(figure[..., :3] * shine[..., None]).clip(0, 255).astype(np.uint8), figure[..., 3]]),
        2,
    )


def _twin(rng: Generator, material: Material, figure: Array, number: int) -> Array:
    """Return the figure with a part swapped, missing or recoloured, or else its neighbour in the set."""
    height, width = figure.shape[:2]
    other = material.figures[(number + pick(rng, (-1, 1, 2))) % len(material.figures)]
    other, twin, choice = (
        cv2.resize(other, (width, height), interpolation=cv2.INTER_AREA),
        figure.copy(),
        rng.random(),
    )
    if choice < 0.15:
        return other
    part: Array = np.zeros((height, width), np.uint8)
    reach = rng.uniform(0.2, 0.45)
    ys, xs = np.nonzero(figure[..., 3] > 128) if figure[..., 3].max() > 128 else ([0], [0])
    k = rng.integers(len(ys))
    if choice < 0.45 or choice > 0.75:
        cv2.circle(part, (int(xs[k]), int(ys[k])), int(0.7 * reach * max(width, height)), (255,), -1)
    else:
        part[: int(reach * height)] = 255
    if choice > 0.75:
        shade = figure[ys[k], xs[k], :3].astype(float)
        fill = cv2.min(cv2.inRange(figure[..., :3].copy(), shade - 40, shade + 40), part)
        other, part = np.dstack([plain(part.shape, colour(rng)), figure[..., 3]]), fill
    elif choice > 0.68:
        other = np.zeros_like(other)
    return cv2.copyTo(other, part, twin)


def _on_a_card(rng: Generator, figure: Array) -> tuple[Array, Array]:
    """Return the figure cut out or on plain paper, and where its corner lies on that card."""
    margin = int(max(figure.shape) * rng.uniform(0.03, 0.3)) + 2
    if rng.random() < 0.4:
        return np.pad(figure, ((margin, margin), (margin, margin), (0, 0))), np.array([margin, margin])
    paper = pick(rng, ((255, 255, 255),) * 4 + ((240, 236, 225), (0, 0, 0), colour(rng), colour(rng)))
    card = plain(np.add(figure.shape[:2], 2 * margin).tolist(), paper)
    paste(card, figure, margin, margin)
    return card, np.array([margin, margin])


def _cropped(
    rng: Generator, material: Material, figure: Array, behind: Array, margin: int
) -> tuple[Array, Array]:
    """Return a close crop of the figure where it stands a second time, among other neighbours."""
    picture = behind.copy()
    _add_neighbours(rng, material, picture, figure, margin)
    paste(picture, figure, margin, margin)
    top, left, bottom, right = (margin - rng.uniform(-0.12, 0.08, 4) * np.tile(figure.shape[:2], 2)).astype(
        int
    )
    return picture[top:-bottom, left:-right].copy(), np.array([margin - left, margin - top])


def _add_neighbours(rng: Generator, material: Material, picture: Array, figure: Array, margin: int) -> None:
    height, width = figure.shape[:2]
    for _ in range(rng.integers(4)):
        other = _figure(rng, material, max(width, height))
        if rng.random() < 0.5:
            other = np.dstack([with_other_hues(rng, figure[..., :3].copy()), figure[..., 3]])
        bearing = rng.uniform(0, 2 * np.pi)
        paste(picture, other, int(margin + width * np.cos(bearing)), int(margin + height * np.sin(bearing)))


def _crowd(rng: Generator, material: Material, *, is_line_art: bool) -> Array:
    """Return a picture full of overlapping figures, often inked and printed as a comic is."""
    picture = plain((700, 700), (255, 255, 255)) if is_line_art else ground(rng, 700, rng.random() < 0.5)
    size = log_uniform(rng, 60, 160) if is_line_art else log_uniform(rng, 24, 90)
    is_inked = not is_line_art and rng.random() < 0.6
    for _ in range(int(rng.uniform(0.8, 2.6) * (700 / size) ** 2)):
        figure = _figure(
            rng, material, size * rng.uniform(0.7, 1.5), int(rng.integers(len(material.figures)))
        )
        paste(
            picture, _as_line_art(rng, figure) if is_line_art else figure, *rng.integers(-40, 700, 2).tolist()
        )
    if is_inked:
        lines = cv2.GaussianBlur(cv2.Canny(picture, 200, 400), (0, 0), 0.5)
        picture = blend(picture, plain(picture.shape, (25, 20, 20)), lines)
        picture = cv2.addWeighted(picture, 0.8, plain(picture.shape, (245, 235, 205)), 0.2, 0)
    return picture


def _shapes(rng: Generator) -> Array:
    """Return discs and polygons of every size that hide one another: the "dead leaves" model of pictures."""
    picture, is_inked = plain((600, 600), colour(rng)), rng.random() < 0.5
    for reach in np.sort(np.exp(rng.exponential(0.6, 2000)) * rng.uniform(4, 14))[::-1]:
        corners = (rng.uniform(0, 600, 2) + rng.normal(0, reach, (rng.integers(3, 9), 2))).astype(np.int32)
        cv2.fillConvexPoly(picture, outline := cv2.convexHull(corners), colour(rng), cv2.LINE_AA)
        if is_inked:
            cv2.polylines(picture, [outline], True, (20, 20, 20), 1, cv2.LINE_AA)
    return picture
