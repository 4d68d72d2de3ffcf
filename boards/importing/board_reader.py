"""A board from a photograph, scan or PDF: straightened, cropped, and with advice if it is poor."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from boards.grid import Grid
from boards.importing.board_finder import find_board, rough_board
from boards.importing.joining import joined
from boards.importing.light import evenly_lit, is_blurred
from boards.importing.pdf import label_of, open_pdf, render_page, whole_poster
from boards.importing.sources import is_pdf
from boards.pack import Pack, Picture
from boards.pack.manifest import MAX_NAME_LENGTH
from boards.printing.label import Label
from common.errors import InputError
from vision.camera.arrays import Array, Size, inside, limit_side, project, size_of
from vision.cards.aspects import true_aspects
from vision.cards.straightening import Quad, homography_onto, rectangle, side_lengths, straighten
from vision.loading import Pixels, flatten, load_picture

# A photograph has no more real detail than this, and every browser must be able to show the board.
MAX_PHOTO_SIDE = 3000
MAX_SCAN_SIDE = 5000
MIN_SIDE = 200

CUT_OFF = "The board seems cut off: step back until all four corners are in the photograph."
DARK = "The board's photograph is dark: take it again by a window or under more light."
BLURRED = "The board's photograph is blurred: hold the phone still, tap the board to focus, and try again."
SMALL = "The board is small in its picture: come closer, or use the original photograph."


@dataclass(frozen=True)
class Board:
    pixels: Pixels
    name: str
    advice: tuple[str, ...]
    label: Label | None
    photo: Pixels | None = None
    corners: Quad | None = None
    """Where in `photo` the board's top left, and then each other corner, lies."""

    def empty_pack(self, name: str | None, grid: Grid | None) -> Pack:
        """Return a pack with no cards. A missing name or grid comes from the PDF's label, or the defaults."""
        label = self.label or Label(self.name, Grid(), size_of(self.pixels), ())
        title = " ".join((name or label.name).split())[:MAX_NAME_LENGTH] or "Board"
        return Pack(
            title, Picture.from_pixels(self.pixels, photo=True), grid or label.grid, (), label.credits
        )


class View(NamedTuple):
    """A part of a photograph, straightened, and the homography back to the photograph."""

    pixels: Pixels
    to_photo: Array
    photo_size: Size


def read_board(file: Path, *, turn: int = 0, crop: bool = True, parts: Sequence[Path] = ()) -> Board:
    """Read a board from a file, turned clockwise by `turn` degrees, and cut out unless `crop` is false.

    `parts` are further pictures of the board, which overlap the first or each other.
    """
    photo, label, is_poster = _load(file)
    if parts:
        photo = joined([(file.name, photo), *((part.name, _load(part)[0]) for part in parts)])
    return board_from_photo(photo, file.stem, turn=turn, crop=crop and not is_poster, label=label)


def board_from_photo(
    photo: Pixels, name: str, *, turn: int = 0, crop: bool = True, label: Label | None = None
) -> Board:
    """Read a board as `read_board` does, from a picture in memory."""
    whole = (photo, rectangle(*size_of(photo)), list[str](), False)
    board, corners, advice, is_photograph = _cropped(photo) if crop else whole
    if (
        label
        and abs(np.log(board.shape[1] / board.shape[0] * label.board_size[1] / label.board_size[0])) < 0.02
    ):
        board = np.asarray(cv2.resize(board, label.board_size, interpolation=cv2.INTER_AREA), np.uint8)
    board = np.ascontiguousarray(np.rot90(limit_side(board, MAX_SCAN_SIDE), -(turn // 90)))
    brightest = float(np.percentile(board[::8, ::8].max(axis=2), 98))
    advice += [DARK] * (brightest < 100) + [BLURRED] * is_blurred(board) + [SMALL] * (max(board.shape) < 800)
    if is_photograph or brightest < 160:
        board = evenly_lit(board)
    return Board(board, name, tuple(advice), label, photo, np.roll(corners, turn // 90, axis=0))


def board_within(photo: Pixels, corners: Quad) -> Pixels:
    """Return the board inside the corners that a person has given, starting at its top left."""
    board = _straightened(photo, corners)
    return board if _is_upright(corners) else evenly_lit(board)


def page_in(photo: Pixels) -> View | None:
    """Return the page that lies at a slant in a photograph, with its margins and evenly lit, or None."""
    edges = find_board(photo)
    return None if edges is None or edges.quad is None else slanted_view(photo, edges.quad)


def curved_page_in(photo: Pixels) -> View | None:
    """Return a page as `page_in` does, but less exactly, so that its edges need not be straight."""
    quad = None if has_paper_rim(photo) else rough_board(photo)
    return None if quad is None else slanted_view(photo, quad)


def slanted_view(photo: Pixels, quad: Quad) -> View | None:
    """Return the page within four corners, straightened and evenly lit. None if it is upright or small."""
    if _is_upright(quad) or cv2.contourArea(quad) < 0.12 * photo.shape[0] * photo.shape[1]:
        return None
    page = _straightened(photo, quad)
    return View(evenly_lit(page), homography_onto(quad, *size_of(page)), size_of(photo))


def _load(file: Path) -> tuple[Pixels, Label | None, bool]:
    """Return the picture, a PDF's label, and whether it is a tiled poster, which has no margin."""
    label = poster = None
    if is_pdf(file):
        with open_pdf(file, file.name) as document:
            label, poster = label_of(document), whole_poster(document)
            photo = render_page(document, 0, dpi=300) if poster is None else poster
    else:
        photo = flatten(load_picture(file, name=file.name if file.exists() else None))
    if min(photo.shape[:2]) < MIN_SIDE:
        raise InputError(f"{file.name} is too small for a board: it needs {MIN_SIDE} pixels each way")
    return photo, label, poster is not None


def _cropped(photo: Pixels) -> tuple[Pixels, Quad, list[str], bool]:
    """Return the board, its corners, any advice, and whether it had to be straightened."""
    edges, whole = find_board(photo), rectangle(*size_of(photo))
    if edges is None:
        return photo, whole, [], False
    if (quad := edges.quad) is None:
        return photo, whole, [] if has_paper_rim(photo) else [CUT_OFF], False
    if not has_paper_rim(photo) and _is_within_border(quad, whole):
        return photo, whole, [], False
    if _is_upright(quad):
        return _without_margin(photo, quad), quad, [], False
    board = _straightened(photo, quad)
    advice = [] if inside(quad, size_of(photo), -0.01 * max(photo.shape)).all() else [CUT_OFF]
    # A printed poster has a margin of its own.
    if has_paper_rim(board) and (inner := find_board(board)) and inner.quad is not None:
        quad = project(cv2.getPerspectiveTransform(rectangle(*size_of(board)), quad), inner.quad)
        board = _without_margin(board, inner.quad)
    return board, quad.astype(np.float32), advice, True


def _straightened(photo: Pixels, quad: Quad) -> Pixels:
    aspect = true_aspects([quad], size_of(photo))[0]
    area = float(np.prod(side_lengths(quad).reshape(2, 2).mean(axis=0)))
    height = min((area / aspect) ** 0.5, MAX_PHOTO_SIDE / max(aspect, 1))
    return straighten(photo, quad, round(height * aspect), round(height))


def _is_within_border(quad: Quad, whole: Quad) -> bool:
    """Return whether the quad is a printed border. Nobody frames a photograph so evenly."""
    widths = np.abs(quad - whole)
    if _is_upright(quad) and cv2.contourArea(quad) > 0.85 * cv2.contourArea(whole):
        return True
    return bool(widths.max() < min(1.5 * widths.min(), 0.1 * side_lengths(whole).min()))


def _is_upright(quad: Quad) -> bool:
    return bool(
        np.abs(np.roll(quad, -1, axis=0) - quad).min(axis=1).max() < 0.001 * side_lengths(quad).max() + 1
    )


def has_paper_rim(picture: Pixels) -> bool:
    small = limit_side(picture, 400)
    rim = np.vstack([small[2], small[-3], small[:, 2], small[:, -3]]).astype(float)
    return bool(((rim.min(axis=1) > 0.75 * rim.max(axis=1)) & (rim.min(axis=1) > 120)).mean() > 0.85)


def _without_margin(picture: Pixels, quad: Quad) -> Pixels:
    if not _is_upright(quad):
        width, height = side_lengths(quad).reshape(2, 2).mean(axis=0)
        return straighten(picture, quad, round(width), round(height))
    left, right = np.sort(quad[:, 0] + 0.5).reshape(2, 2).mean(axis=1).round().clip(0).astype(int)
    top, bottom = np.sort(quad[:, 1] + 0.5).reshape(2, 2).mean(axis=1).round().clip(0).astype(int)
    return picture[top:bottom, left:right]
