"""Making a pack from a page: of its own puzzle if it has a key, or else of the things that it shows."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from boards.from_picture.deck import Wishes, pack_of_things
from boards.from_picture.hands import finger_mask
from boards.from_picture.margins import Curl, page_within_margin
from boards.from_picture.paper import cut_to_paper, views_of
from boards.from_picture.things import find_things
from boards.grid import Box, Grid
from boards.importing.board_reader import Board, View, read_board
from boards.pack import Pack, Place, Puzzle
from boards.progress import Progress, silent
from boards.puzzle.cards import with_targets
from boards.puzzle.key import FEWEST_TARGETS, Layout, read_layout
from boards.puzzle.marks import cut
from boards.puzzle.solving import solve
from boards.review import Review
from common.errors import InputError
from vision.camera.arrays import Array, inside, project, scaling, size_of
from vision.loading import Pixels

FEWEST_CARDS = FEWEST_TARGETS
# A camera shows a smaller thing as a smudge, and a fingertip would cover several.
_BY_CAMERA = Wishes(cards=40, fewest=6, smallest=40)
_ON_SCREEN = Wishes(cards=40, fewest=6, smallest=32)
_CLEAR = 0.68
"""With less of its box on paper and free of fingers, a thing is a hand or something on the desk."""


class Keyed(NamedTuple):
    """A view of a whole page, and what seem to be its scene and its key."""

    view: View
    layout: Layout
    curl: Curl | None = None
    """If there is one, the layout is that of the flattened page."""


class Sheet(NamedTuple):
    """A photograph cut down to its page, and the mask of the paper in it."""

    board: Board
    paper: Array
    keyed: Keyed | None = None


def pack_from_picture(
    file: Path,
    *,
    name: str | None = None,
    grid: Grid | None = None,
    crop: bool = False,
    use_key: bool = True,
    wishes: Wishes | None = None,
    progress: Progress = silent,
) -> Pack:
    """Make a pack from a picture. Its review's notes say why a deck is smaller than asked for."""
    progress(0, "Looking for a key")
    board, wishes = read_board(file, crop=crop), wishes or Wishes()
    if use_key and (keyed := _find_key(board)):
        whole = replace(board, pixels=keyed.view.pixels) if crop else board
        if pack := _puzzle_pack(whole.empty_pack(name, grid), whole, keyed, wishes.cards, progress, crop):
            return pack
    progress(0.1, "Looking for things")
    pack = pack_of_things(board, find_things(board.pixels), wishes, name, grid, progress)
    if len(pack.cards) < min(FEWEST_CARDS, wishes.cards):
        raise InputError(f"{file.name} is unsuitable: {_shortage(pack)}")
    return pack


def sheet_of(board: Board) -> Sheet:
    pixels, paper = cut_to_paper(board.pixels)
    return Sheet(replace(board, pixels=pixels), paper, _find_key(board))


def pack_from_sheet(sheet: Sheet, name: str, *, by_camera: bool, progress: Progress = silent) -> Pack:
    """Make a pack from a page, quickly and with no questions asked."""
    board, pixels, wishes = sheet.board, sheet.board.pixels, _BY_CAMERA if by_camera else _ON_SCREEN
    if sheet.keyed:
        whole = replace(board, pixels=sheet.keyed.view.pixels)
        empty = whole.empty_pack(name, _grid_for(whole.pixels))
        if pack := _puzzle_pack(empty, whole, sheet.keyed, None, progress, is_view=True):
            return pack
    progress(0.1, "Looking for things")
    clear = sheet.paper & ~finger_mask(pixels)
    things = [thing for thing in find_things(pixels, wishes.smallest) if _share(clear, thing.box) > _CLEAR]
    pack = pack_of_things(board, things, wishes, name, _grid_for(pixels), progress)
    if len(pack.cards) < FEWEST_CARDS:
        raise InputError(
            f"This page is unsuitable: {_shortage(pack)}. Try one with more pictures, or come closer."
        )
    # Nobody asked for a number of cards, so a small deck needs no excuse.
    return Review(notes=board.advice).attached_to(pack)


def _find_key(board: Board) -> Keyed | None:
    """Look for a key in the whole photograph, since a board is cut out without its margins."""
    photo = board.pixels if board.photo is None else board.photo
    keyed = _key_in_views(photo)
    if (page := page_within_margin(photo)) is None:
        return keyed
    view, curl = page
    # Beside a scene that runs to the page's edge, the key's panel alone has a margin.
    if keyed and not _shows(view, keyed.layout.scene, keyed.view):
        on_panel = [target for target in keyed.layout.targets if _shows(view, target.box, keyed.view)]
        if keyed.layout.is_tidy or len(on_panel) < FEWEST_TARGETS:
            return keyed
        return Keyed(keyed.view, replace(keyed.layout, targets=on_panel))
    layout = read_layout(curl.flattened(view.pixels))
    is_better = layout and (layout.is_tidy or not (keyed and keyed.layout.is_tidy))
    return Keyed(view, layout, curl) if layout and is_better else keyed


def _key_in_views(photo: Pixels) -> Keyed | None:
    untidy = []
    for view in views_of(photo):
        if layout := read_layout(view.pixels):
            if layout.is_tidy:
                return Keyed(view, layout)
            untidy.append(Keyed(view, layout))
    # The view that holds least of the table has the fewest strays.
    return min(untidy, key=lambda keyed: len(keyed.layout.targets), default=None)


def _shows(view: View, box: Box, other: View) -> bool:
    """Return whether a view shows the middle of a box in another view of the same photograph."""
    middle = project(np.linalg.inv(view.to_photo) @ other.to_photo, np.reshape(box, (2, 2)).mean(axis=0))
    return bool(inside(middle, size_of(view.pixels)))


def _puzzle_pack(
    empty: Pack, board: Board, keyed: Keyed, most: int | None, progress: Progress, is_view: bool
) -> Pack | None:
    """Return the page's own puzzle, or None. The board is the view of the page, or else the photograph."""
    view, layout, curl = keyed
    page = curl.flattened(view.pixels) if curl else view.pixels
    solved = solve(page, layout, lambda share, step: progress(0.1 + 0.85 * share, step))
    if len(solved) < FEWEST_TARGETS:
        return None
    size = size_of(board.pixels)
    to_board = np.eye(3) if is_view else scaling(view.photo_size, size) @ view.to_photo

    def moved(points: Array) -> Array:
        return project(to_board, curl.to_view(points) if curl else points).astype(np.float32)

    def box_on_board(box: Box) -> Box:
        lattice = np.meshgrid(*np.linspace(box[:2], box[2:], 9).T - 0.5)
        points = moved(np.dstack(lattice).reshape(-1, 2))
        return Box(*(np.hstack([points.min(0), points.max(0)]) + 0.5).round().clip(0, size * 2).tolist())

    def on_board(places: tuple[Place, ...]) -> tuple[Place, ...]:
        quads = (np.array(place.corners, np.float32) for place in places)
        ways = (cv2.getPerspectiveTransform(quad, moved(quad)).astype(np.float64) for quad in quads)
        return tuple(place.projected(way, size) for place, way in zip(places, ways, strict=True))

    numbered = dict(enumerate(solved[:most], 1))
    key = {number: box_on_board(target.box) for number, (target, _) in numbered.items()}
    pack = replace(empty, puzzle=Puzzle(box_on_board(layout.scene), key))
    return with_targets(
        pack,
        {number: (target.picture, target.name()) for number, (target, _) in numbered.items()},
        {
            number: replace(each, places=on_board(each.places), candidates=on_board(each.candidates))
            for number, (_, each) in numbered.items()
        },
    )


def _grid_for(pixels: Pixels) -> Grid:
    return Grid(4, 3) if pixels.shape[1] >= pixels.shape[0] else Grid(3, 4)


def _shortage(pack: Pack) -> str:
    count = len(pack.cards)
    seen = f"it shows only {count}" if count else "it is too plain, or repeats itself"
    return f"a game needs {FEWEST_CARDS} different things to find, and {seen}"


def _share(mask: Array, box: Box) -> float:
    return float(cut(mask, box).mean()) / 255
