"""Finding a page in a photograph by its margin: the blank paper that runs all round its print.

This needs nothing of the table, which may be patterned or as white as the page.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from boards.importing.board_finder import from_top_left
from boards.importing.board_reader import View, slanted_view
from boards.puzzle.marks import gradients
from vision.camera.arrays import Array, Size, disc, inside, limit_side, project, size_of
from vision.loading import Pixels

_SIDE, _MASK_SIDE = 1000, 800
_TRIES = ((0.012, 3), (0.007, 3), (0.012, 7), (0.007, 7), (0.02, 3))
"""The faintest edge, as a share of the brightness, and the widest gap in the page's edge, in pixels."""
_SMALLEST = 0.1
"""As a share of the photograph."""
_FILLED = 0.92
"""A page fills this much of the four-sided shape round it, even if it curves."""


@dataclass(frozen=True)
class Curl:
    """How the page of an open book lies in its straightened view: two edges are curved, and two straight."""

    size: Size
    axis: int
    """0 if the left and right edges are the curved ones, or 1 if the top and bottom are."""
    along: Array
    edges: Array
    """Where the two edges lie at each place in `along`."""

    def to_view(self, points: Array) -> Array:
        """Return where points of the flattened page lie in the view."""
        points = np.array(points, np.float32)
        near, far = (np.interp(points[..., 1 - self.axis], self.along, edge) for edge in self.edges)
        points[..., self.axis] = near + (far - near) * points[..., self.axis] / self.size[self.axis]
        return points

    def flattened(self, view: Pixels) -> Pixels:
        places = self.to_view(np.dstack(np.meshgrid(*map(np.arange, self.size))))
        return np.asarray(cv2.remap(view, places, None, cv2.INTER_CUBIC), np.uint8)


def page_within_margin(photo: Pixels) -> tuple[View, Curl] | None:
    """Return the view of a page that lies at a slant in a photograph, and its curl, or None."""
    found = _page_outline(photo)
    if found is None or (view := slanted_view(photo, from_top_left(found[1]))) is None:
        return None
    outline, size = project(np.linalg.inv(view.to_photo), found[0]), size_of(view.pixels)
    paper = np.zeros((_MASK_SIDE, _MASK_SIDE), np.uint8)
    cv2.fillPoly(paper, [(outline * _MASK_SIDE / size).round().astype(np.int32)], (1,))
    curls = (_curl(paper, size, axis) for axis in (0, 1))
    return view, min(curls, key=lambda curl: np.diff(curl.edges, axis=0).mean() / size[curl.axis])


def _curl(paper: Array, size: Size, axis: int) -> Curl:
    lines = paper.T if axis else paper
    (whole,) = np.nonzero(np.count_nonzero(lines, axis=1) > 0.9 * np.median(lines.sum(axis=1)))
    near, far = (_smooth_edge(whole, side.argmax(axis=1)) for side in (lines[whole], lines[whole, ::-1]))
    edges = np.array([near + 1, _MASK_SIDE - 2 - far])
    return Curl(size, axis, whole * size[1 - axis] / _MASK_SIDE, edges * size[axis] / _MASK_SIDE)


def _smooth_edge(along: Array, depths: Array) -> Array:
    """Fit a curve to an edge. Print that nearly reaches the edge leaves bites in it, which are left out."""
    kept = np.ones(len(along), bool)
    for degree in (2, 2, 2, 3, 4, 5, 6):
        curve = np.polynomial.Chebyshev.fit(along[kept], depths[kept], degree)(along)
        kept = depths < curve + max(2, np.median(depths - curve) + 1)
    return np.asarray(curve).clip(0, depths[kept].max())


def _page_outline(photo: Pixels) -> tuple[Array, Array] | None:
    """Return the outline and the four corners of a page that lies whole in the photograph, or None."""
    small = limit_side(photo, _SIDE)
    light = cv2.dilate(small.max(axis=2), disc(9)).astype(np.float32) + 10
    steepness = cv2.magnitude(*gradients(small)) / light
    found = [
        page
        for faintest, gap in _TRIES
        for page in _pages(cv2.morphologyEx((steepness < faintest).view(np.uint8), cv2.MORPH_OPEN, disc(gap)))
    ]
    if not found:
        return None
    outline, quad = max(found, key=lambda page: cv2.contourArea(page[0]) ** 3 / cv2.contourArea(page[1]) ** 2)
    zoom = photo.shape[1] / small.shape[1]
    return (outline + 0.5) * zoom - 0.5, (quad + 0.5) * zoom - 0.5


def _pages(blank: Array) -> list[tuple[Array, Array]]:
    """Return the blank regions that are four-sided once their print is filled in."""
    outlines, family = cv2.findContours(blank, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    pages = []
    for outline, (*_, parent) in zip(outlines, family[0] if outlines else (), strict=True):
        area = cv2.contourArea(outline)
        if parent >= 0 or area < _SMALLEST * blank.size or not inside(outline[:, 0], size_of(blank), 2).all():
            continue
        quad = cv2.approxPolyN(cv2.convexHull(outline).astype(np.float32), 4).reshape(-1, 2)
        if len(quad) == 4 and area > _FILLED * cv2.contourArea(quad):
            pages.append((outline[:, 0].astype(np.float32), quad))
    return pages
