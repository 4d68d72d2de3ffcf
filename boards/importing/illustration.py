"""Cutting the illustration out of a straightened card, without its frame, number and lettering."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import binary_fill_holes, median_filter

from boards.importing.frames import ring
from vision.camera.arrays import limit_side
from vision.loading import Pixels

Mask = NDArray[np.bool_]
Colours = NDArray[np.float32]

_SIDE = 256
_MAX_LAYERS = 3
# A frame or a panel reaches nearly across the card; a drawing with a plain outline does not.
_LAYER_SPAN = 0.78
_DEEPEST_RING = 0.12
_PALE_SATURATION = 0.33
_PAPER_WHITE = 248
_FAINTEST_PART = 0.3


@dataclass(frozen=True)
class _Window:
    """A rectangle, or the disc that fills it."""

    x: float
    y: float
    width: float
    height: float
    is_round: bool = False

    def inset(self, depth: float) -> "_Window":
        return _Window(self.x, self.y, self.width - 2 * depth, self.height - 2 * depth, self.is_round)

    def rim(self) -> NDArray[np.float64]:
        return np.asarray(ring(160, self.is_round) * (self.width / 2, self.height / 2) + (self.x, self.y))

    def mask(self, shape: tuple[int, ...], zoom: float = 1) -> Mask:
        y, x = np.ogrid[: shape[0], : shape[1]]
        across = np.abs((x + 0.5) / zoom - 0.5 - self.x) * 2 / max(self.width, 1)
        down = np.abs((y + 0.5) / zoom - 0.5 - self.y) * 2 / max(self.height, 1)
        return np.asarray(across**2 + down**2 < 1 if self.is_round else (across < 1) & (down < 1))


def cut_illustration(face: Pixels, is_round: bool = False, *, is_framed: bool = True) -> Pixels:
    """Return the illustration, by peeling off plain layers. It is RGBA unless it is a rectangle."""
    small = cv2.GaussianBlur(limit_side(face, _SIDE), (0, 0), 0.5).astype(np.float32)
    height, width = small.shape[:2]
    window = _Window((width - 1) / 2, (height - 1) / 2, width, height, is_round)
    frame, gains, brightest = None, np.ones(3), float(np.percentile(small.min(axis=2), 98))
    if not is_framed and (within := _within_dark_border(small, window, brightest)):
        return _crop(face, within.mask(face.shape, face.shape[1] / width), gains)
    for _ in range(_MAX_LAYERS):
        layer, frame = _deepest_plain_ring(small, window, frame)
        if layer is None and frame is None:
            # A sheen pales one side of a frame.
            layer, frame = _deepest_plain_ring(small, window, frame, drift=0.1)
        if layer is None:
            break
        paper = np.median(_along(small, layer), axis=0)
        if _is_paper(paper) and paper.min() > 0.6 * brightest:
            gains = _PAPER_WHITE / paper
        parts = _parts(_ink(small, layer), layer)
        if parts is None:
            break
        # Things that are strewn all over a round card are one picture, the faintest of them too.
        if window.is_round and not is_framed and parts[0].sum() < 0.4 * parts[1].sum():
            window = window.inset(3)
            break
        # A window may have a caption beside it, but a box with much beside it is part of a drawing.
        stands_alone = parts[0].sum() > 0.75 * parts[1].sum()
        inner = _window_round(parts[0]) if stands_alone else None
        # On a card with no frame, a row of separate shapes is a drawing, however well it fills its box.
        if is_framed or parts[0].sum() > 0.6 * parts[1].sum():
            inner = inner or _window_round(parts[1])
        if inner is None or (not _is_strong(paper) and _is_boxy_drawing(parts[1], inner)):
            drawing = parts[1] if is_framed else _without_shadows(parts[1], small, paper)
            return _crop(face, _silhouette(drawing, face.shape), gains)
        # A disc on a sheet of paper is the picture, though it may look like a frame round a smaller one.
        is_picture = inner.is_round and not window.is_round and not _is_strong(paper)
        window = inner
        if is_picture or max(window.width / width, window.height / height) < _LAYER_SPAN:
            break
    # The outermost pixels are mixed with the frame's colour.
    return _crop(face, window.inset(1).mask(face.shape, face.shape[1] / width), gains)


def without_ground(picture: Pixels) -> Pixels | None:
    """Return the picture as RGBA with its plain background transparent, or None if it has none."""
    small = cv2.GaussianBlur(limit_side(picture, _SIDE), (0, 0), 0.5).astype(np.float32)
    height, width = small.shape[:2]
    edge = _Window((width - 1) / 2, (height - 1) / 2, width, height).inset(1)
    rim = _along(small, edge)
    if (np.abs(rim - np.median(rim, axis=0)).max(axis=1) < 20).mean() < 0.85:
        return None
    parts = _parts(_ink(small, edge), edge)
    return np.dstack([picture, _silhouette(parts[1], picture.shape) * np.uint8(255)]) if parts else None


def _within_dark_border(picture: Colours, card: _Window, brightest: float) -> _Window | None:
    """Return the inside of a trading card's black border, or None if there is no such border."""
    border = np.median(_along(picture, card.inset(4)), axis=0)
    if border.max() > 0.7 * brightest or np.ptp(border) > 40:
        return None
    deepest = _deepest_plain_ring(picture, card, None)[0]
    if deepest and np.median(_along(picture, deepest), axis=0).min() > 0.8 * brightest:
        return None
    depths = np.arange(4, _DEEPEST_RING * min(picture.shape[:2]))
    shares = [(np.abs(_along(picture, card.inset(d)) - border).max(axis=1) < 20).mean() for d in depths]
    inner = next((depth for depth, share in zip(depths, shares, strict=True) if share < 0.6), None)
    if inner is not None:
        return card.inset(inner)
    ink = _ink(picture, card.inset(4))
    parts = _parts(ink, card.inset(4))
    return None if parts and (ink & parts[0]).sum() > 0.85 * ink.sum() else card.inset(4)


def _deepest_plain_ring(
    picture: Colours, window: _Window, frame: Colours | None, drift: float = 0.04
) -> tuple[_Window | None, Colours | None]:
    """Return the innermost ring of one colour, and the frame's tint once that is known."""
    deepest, its_colour, its_plainness = None, np.zeros(3, np.float32), 0.0
    for depth in np.arange(1.5, _DEEPEST_RING * min(picture.shape[:2]), 1):
        layer = window.inset(depth)
        colours = _along(picture, layer) + 6
        brightness = colours.sum(axis=1)
        tints = colours / brightness[:, None]
        colour, tint = np.median(colours, axis=0), np.median(tints, axis=0)
        steady = np.abs(np.log(brightness / median_filter(brightness, 21, mode="wrap"))) < 0.07
        plainness = (steady & (np.abs(tints - tint).max(axis=1) < drift)).mean()
        # Deeper in the same layer, a ring that is less plain is already crossing the drawing.
        if plainness < 0.88 or (np.abs(colour - its_colour).max() < 12 and plainness <= its_plainness):
            continue
        # Right at the card's edge there may still be a sliver of table.
        if _is_strong(tint) and (depth > 3 or frame is not None):
            if frame is not None and _hue_gap(tint, frame) > 0.3:
                continue
            frame = tint
        deepest, its_colour, its_plainness = layer, colour, plainness if depth > 3 else 0
    return deepest, frame


def _is_strong(colour: Colours) -> bool:
    return bool(colour.min() < (1 - _PALE_SATURATION) * colour.max())


def _is_paper(colour: Colours) -> bool:
    """Return whether the colour could be white under a warm or a cool lamp. Lilac and mint cannot."""
    red, green, blue = (float(value) for value in colour)
    is_lamp = abs(green - (red + blue) / 2) < 0.09 * max(red, blue) and blue < 1.25 * red
    return is_lamp and not _is_strong(colour) and min(red, green, blue) > 70


def _hue_gap(first: Colours, second: Colours) -> float:
    one, other = first - first.mean(), second - second.mean()
    return float(np.linalg.norm(one / np.linalg.norm(one) - other / np.linalg.norm(other)))


def _along(picture: Colours, window: _Window) -> Colours:
    x, y = window.rim().astype(np.float32).T[:, None]
    return np.asarray(
        cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)[0], np.float32
    )


def _ink(picture: Colours, layer: _Window) -> Mask:
    """Return a mask of what differs from the paper inside a plain ring, leaving out shadows."""
    rim = median_filter(_along(picture, layer), (21, 1), mode="wrap")[::2]
    height, width = picture.shape[:2]
    x, y = np.meshgrid((np.arange(16) + 0.5) * width / 16, (np.arange(16) + 0.5) * height / 16)
    rim_x, rim_y = layer.rim()[::2].T
    weights = ((x[..., None] - rim_x) ** 2 + (y[..., None] - rim_y) ** 2 + 30) ** -2.0
    ground = cv2.resize(
        (weights @ rim / weights.sum(axis=2, keepdims=True)).astype(np.float32), (width, height)
    )
    # On white, grey is ink; on a strong colour, a darker shade of it is only shadow.
    shade = 1.45 if _is_strong(np.median(rim, axis=0)) else 1.1
    inside, total = layer.mask(picture.shape), np.ones(3, np.float32)

    def differs(ground: Colours) -> Mask:
        gain = np.clip((picture @ total) / (ground @ total + 1), 1 / shade, shade)
        error = np.abs(picture - gain[..., None] * ground)
        return np.asarray(
            np.maximum(np.maximum(error[..., 0], error[..., 1]), error[..., 2]) > 9 + 0.04 * rim.max()
        )

    # A shadow's edge may cross the middle, so the ground is learnt again from all that is not ink.
    ink = differs(np.asarray(ground, np.float32))
    bare = (inside & ~cv2.dilate(ink.view(np.uint8), np.ones((3, 3), np.uint8)).view(bool)).astype(np.float32)
    learnt = cv2.blur(picture * bare[..., None], (25, 25)) + 0.01 * ground
    return ink & differs(learnt / (cv2.blur(bare, (25, 25)) + 0.01)[..., None]) & inside


def _parts(ink: Mask, layer: _Window) -> tuple[Mask, Mask] | None:
    """Return masks of the largest drawing, holes filled: alone, and with its loose parts."""
    speck = np.ones((2, 2), np.uint8)
    filled = cv2.dilate(cv2.erode(ink.view(np.uint8), speck, anchor=(0, 0)), speck, anchor=(1, 1))
    contours = cv2.findContours(filled, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    cv2.drawContours(filled, contours, -1, (1,), cv2.FILLED)
    if filled.mean() < 0.008:
        return None
    _, labels, stats, centres = cv2.connectedComponentsWithStats(filled)
    offsets = np.abs(centres - (layer.x, layer.y)) / (layer.width, layer.height)
    weights = stats[:, cv2.CC_STAT_AREA] * (1 - offsets.max(axis=1))
    largest = 1 + np.argmax(weights[1:])
    main = labels == largest
    # Numbers sit in corners and lettering along edges, so parts there must be much nearer to count.
    in_corner, at_edge = offsets.min(axis=1) > 0.31, offsets.max(axis=1) > 0.38
    at_edge &= not layer.is_round
    reach = np.select([in_corner, at_edge], [0.015, 0.07], 0.11) * min(layer.width, layer.height)
    # A part that is much like the main one in size is no number or letter, however far off it lies.
    # Glare breaks an outline into pieces, which together have its width and height but no area.
    shares = stats / np.maximum(stats[largest], 1)
    spans = np.minimum(shares[:, cv2.CC_STAT_WIDTH], shares[:, cv2.CC_STAT_HEIGHT])
    is_like = (shares[:, cv2.CC_STAT_AREA] > 0.2) | (spans > 0.6)
    is_like[labels[_broken_twins(ink, main)]] = True
    reach[is_like & ~in_corner] = np.inf
    reach = reach[np.asarray(labels, np.int32)]
    figure = main
    while True:
        distance = cv2.distanceTransform((~figure).view(np.uint8), cv2.DIST_L2, 3)
        joining = np.unique(labels[(distance < reach) & (labels > 0) & ~figure])
        if not len(joining):
            return main, figure
        figure = figure | np.isin(labels, joining)


def _broken_twins(ink: Mask, main: Mask) -> Mask:
    """Return the ink that, with its small gaps closed, is a shape of its own as wide and tall as `main`."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(
        cv2.dilate(ink.view(np.uint8), np.ones((5, 5), np.uint8))
    )
    is_twin = (
        np.abs(np.log((stats[:, 2:4] - 4).clip(1) / cv2.boundingRect(main.view(np.uint8))[2:])) < 0.2
    ).all(axis=1)
    is_twin[labels[main]] = False
    return np.asarray(is_twin[labels] & ink)


def _without_shadows(figure: Mask, picture: Colours, paper: Colours) -> Mask:
    """Return the figure without the loose parts that are much fainter than its boldest."""
    count, labels = cv2.connectedComponents(figure.view(np.uint8))
    contrast = np.abs(picture - paper).max(axis=2)
    boldest = np.array([0, *(np.percentile(contrast[labels == part], 95) for part in range(1, count))])
    return np.asarray((boldest > _FAINTEST_PART * boldest.max())[np.asarray(labels, np.int32)])


def _window_round(figure: Mask) -> _Window | None:
    """Return the rectangle or disc that the figure fills, or None."""
    left, top, width, height = cv2.boundingRect(figure.view(np.uint8))
    # Trimmed by how far each row and column reaches, so that a badge that sticks out does not count.
    rows, columns = (np.flatnonzero(span > 0.5 * span.max()) for span in (_spans(figure), _spans(figure.T)))
    box = _Window(
        columns[[0, -1]].mean(), rows[[0, -1]].mean(), int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1
    )
    diameter = (width + height) / 2
    disc = _Window(left + (width - 1) / 2, top + (height - 1) / 2, diameter, diameter, is_round=True)

    def fit(window: _Window) -> float:
        if window.width * window.height < 0.12 * figure.size:
            return 0
        spilled = (figure & ~window.inset(-1).mask(figure.shape)).sum() / figure.sum()
        touching = _along(figure.astype(np.float32), window.inset(2.5)).mean()
        # Many drawings are roughly round, and few roughly square.
        return float(touching - 4 * spilled - 0.15 * window.is_round)

    best = max(box, disc, key=fit)
    return best if fit(best) > 0.62 else None


def _is_boxy_drawing(figure: Mask, window: _Window) -> bool:
    """Return whether the figure nearly fills its box but not the corners, as a bus does."""
    is_layer = max(window.width / figure.shape[1], window.height / figure.shape[0]) > 0.9
    return not is_layer and 0.8 < figure[window.mask(figure.shape)].mean() < 0.97


def _spans(mask: Mask) -> NDArray[np.int_]:
    """Return for each row the distance from its first pixel to its last."""
    lengths = mask.shape[1] - mask.argmax(axis=1) - mask[:, ::-1].argmax(axis=1)
    return np.asarray(lengths * mask.any(axis=1))


def _silhouette(figure: Mask, shape: tuple[int, ...]) -> Mask:
    """Return the figure's mask at the face's size, with white areas that its outline nearly encloses."""
    gap = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (9, 9))
    thick = cv2.dilate(figure.view(np.uint8), gap).view(bool)
    enclosed = binary_fill_holes(thick) & ~thick
    body = figure | cv2.dilate(enclosed.view(np.uint8), gap).view(bool)
    return np.asarray(cv2.GaussianBlur(cv2.resize(body.astype(np.float32), shape[1::-1]), (0, 0), 1.5) > 0.85)


def _crop(face: Pixels, region: Mask, gains: NDArray[np.floating]) -> Pixels:
    """Return the region of the face, with `gains` applied to make its paper white."""
    face = np.asarray(cv2.transform(face, np.diag(gains)), np.uint8)
    left, top, width, height = cv2.boundingRect(region.view(np.uint8))
    if min(width, height) < 16:
        return face
    window = np.s_[top : top + height, left : left + width]
    if region[window].all():
        return face[window].copy()
    alpha = cv2.GaussianBlur(region.astype(np.uint8) * 255, (3, 3), 0)
    return np.dstack([face[window], alpha[window]]).astype(np.uint8)
