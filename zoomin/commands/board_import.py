"""`zoomin board import`: a pack from photographs of a real game."""

import argparse
from pathlib import Path

from boards.grid import NUMBERINGS, Grid
from zoomin.commands.outputs import PackOutput
from zoomin.commands.pack_output import add_output_options, progress_bar, save_and_report


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("board", metavar="BOARD", type=Path, help="a photograph, scan or PDF of the board")
    parser.add_argument(
        "cards",
        metavar="CARDS",
        type=Path,
        nargs="+",
        help="photographs, scans, PDFs, or folders or zips of them",
    )
    parser.add_argument("--out", metavar="PACK", required=True, help="the folder, or .zip, to write")
    add_naming_options(parser)
    parser.add_argument(
        "--turn", type=int, choices=(0, 90, 180, 270), default=0, help="degrees to turn the board clockwise"
    )
    parser.add_argument("--no-crop", action="store_true", help="take the whole picture as the board")
    parser.add_argument(
        "--board-part",
        metavar="PICTURE",
        type=Path,
        action="append",
        default=[],
        help="a further, overlapping photograph of a large board; may be repeated",
    )
    add_output_options(parser)
    parser.epilog = (
        "examples:\n"
        "  zoomin board import board.heic card-photos/ --out my-pack --grid 8x5\n"
        "  zoomin board import game.pdf game.pdf --out my-pack\n\n"
        "exit status: 0, every card is placed; 1, the pack is written, but some are not; 2, no pack"
    )


def add_naming_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", help="what to call the pack (default: as the picture's file)")
    parser.add_argument("--grid", metavar="6x4", help="the cheat grid's columns and rows")
    parser.add_argument(
        "--numbering", help=f"how its zones count: {', '.join(NUMBERINGS)}, or every number, row by row"
    )


def chosen_grid(args: argparse.Namespace) -> Grid | None:
    if args.grid is None and args.numbering is None:
        return None
    return Grid.parse(str(Grid()) if args.grid is None else args.grid, args.numbering or "rows")


def run(args: argparse.Namespace) -> int:
    from boards.importing.importer import import_game

    grid = chosen_grid(args)
    output = PackOutput(args.out, [args.board, *args.cards, *args.board_part], force=args.force)
    with progress_bar() as progress:
        pack = import_game(
            args.board,
            args.cards,
            name=args.name,
            grid=grid,
            turn=args.turn,
            crop=not args.no_crop,
            board_parts=args.board_part,
            progress=progress,
        )
    return save_and_report(pack, output, args.json)
