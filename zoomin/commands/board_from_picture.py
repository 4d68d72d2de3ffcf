"""`zoomin board from-picture`: a deck from any busy picture."""

import argparse
from pathlib import Path

from boards.difficulty import DECK_SIZE
from zoomin.commands.board_import import add_naming_options, chosen_grid
from zoomin.commands.outputs import PackOutput
from zoomin.commands.pack_output import add_output_options, progress_bar, save_and_report


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "picture", metavar="PICTURE", type=Path, help="a book's page, a map, a class photograph"
    )
    parser.add_argument("pack", metavar="PACK", help="the folder, or .zip, to write")
    add_naming_options(parser)
    parser.add_argument(
        "--crop", action="store_true", help="straighten a page that was photographed on a table"
    )
    parser.add_argument(
        "--cards",
        type=int,
        default=DECK_SIZE,
        metavar="N",
        help="make at most so many (default: %(default)s)",
    )
    parser.add_argument(
        "--things",
        choices=("any", "larger", "smaller"),
        default="any",
        help="take only the larger or the smaller half of the picture's things",
    )
    add_output_options(parser)
    parser.epilog = "example:\n  zoomin board from-picture town-map.jpg my-pack --name 'Our town'"


def run(args: argparse.Namespace) -> int:
    from boards.from_picture import Wishes, pack_from_picture

    grid, wishes = chosen_grid(args), Wishes(args.cards, args.things)
    output = PackOutput(args.pack, [args.picture], force=args.force)
    with progress_bar() as progress:
        pack = pack_from_picture(
            args.picture, name=args.name, grid=grid, crop=args.crop, wishes=wishes, progress=progress
        )
    return save_and_report(pack, output, args.json)
