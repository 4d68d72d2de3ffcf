"""Making a pack from one photograph of a page, quickly and with no questions asked."""

from dataclasses import replace
from typing import NamedTuple

from boards.from_picture.deck import Wishes, pack_of_things
from boards.from_picture.hands import finger_mask
from boards.from_picture.paper import cut_to_paper
from boards.from_picture.things import find_things
from boards.grid import Box, Grid
from boards.importing.board_reader import Board
from boards.pack import Pack
from boards.review import Review
from common.errors import InputError
from vision.camera.arrays import Array

FEWEST_CARDS = 2
# A camera shows a smaller thing as a smudge, and a fingertip would cover several.
_BY_CAMERA = Wishes(cards=40, fewest=6, smallest=40)
_ON_SCREEN = Wishes(cards=40, fewest=6, smallest=32)
_CLEAR = 0.68
"""With less of its box on paper and free of fingers, a thing is a hand or something on the desk."""


class Sheet(NamedTuple):
    """A photograph cut down to its page, and the mask of the paper in it."""

    board: Board
    paper: Array


def sheet_of(board: Board) -> Sheet:
    pixels, paper = cut_to_paper(board.pixels)
    return Sheet(replace(board, pixels=pixels), paper)


def pack_from_sheet(sheet: Sheet, name: str, *, by_camera: bool) -> Pack:
    board, pixels, wishes = sheet.board, sheet.board.pixels, _BY_CAMERA if by_camera else _ON_SCREEN
    clear = sheet.paper & ~finger_mask(pixels)
    things = [thing for thing in find_things(pixels, wishes.smallest) if _share(clear, thing.box) > _CLEAR]
    height, width = board.pixels.shape[:2]
    grid = Grid(4, 3) if width >= height else Grid(3, 4)
    pack = pack_of_things(board, things, wishes, name, grid)
    if len(pack.cards) < FEWEST_CARDS:
        raise InputError(
            "There is too little to find on this page. Try one with more pictures, or come closer."
        )
    # Nobody asked for a number of cards, so a small deck needs no excuse.
    return Review(notes=board.advice).attached_to(pack)


def _share(mask: Array, box: Box) -> float:
    return float(mask[int(box.top) : int(box.bottom), int(box.left) : int(box.right)].mean()) / 255
