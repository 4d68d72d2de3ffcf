"""`zoomin board`: generate, import or describe a board pack."""

import argparse
from pathlib import Path

from boards.difficulty import DECK_SIZE
from boards.generator import DEFAULT_DENSITY, DEFAULT_THEME, DENSITIES, THEMES, generate_pack
from boards.grid import NUMBERINGS, Grid
from boards.library import fresh_seed
from zoomin.commands.arguments import whole_number
from zoomin.commands.outputs import PackOutput
from zoomin.commands.pack_output import progress_bar, report_pack, save_and_report


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "examples:\n  zoomin board new my-pack\n  zoomin board from-picture map.jpg my-pack"
    subparsers = parser.add_subparsers(dest="subcommand", metavar="ACTION", required=True)
    for name, (add_arguments, action, summary) in SUBCOMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        add_arguments(subparser)
        subparser.add_argument("--json", action="store_true", help="print the pack as one JSON document")
        if action is not _run_show:
            subparser.add_argument(
                "--force", action="store_true", help="replace an existing pack, if nothing else lies in it"
            )
        subparser.set_defaults(run_subcommand=action)


def run(args: argparse.Namespace) -> int:
    return int(args.run_subcommand(args))


def _configure_new(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pack", metavar="PACK", help="the folder to make, or a file that ends in .zip")
    parser.add_argument(
        "--seed", type=whole_number(0), metavar="N", help="the same seed gives the same board (default: any)"
    )
    parser.add_argument(
        "--theme", default=DEFAULT_THEME, metavar="T", help="see below (default: %(default)s)"
    )
    parser.add_argument(
        "--density", default=DEFAULT_DENSITY, metavar="D", help="see below (default: %(default)s)"
    )
    themes = (f"  {name:13}{theme.summary}" for name, theme in THEMES.items())
    densities = (f"  {name:13}{density.summary}" for name, density in DENSITIES.items())
    parser.epilog = "\n".join(
        [
            "example:",
            "  zoomin board new my-pack --theme winter --seed 7",
            "",
            "themes:",
            *themes,
            "",
            "densities:",
            *densities,
        ]
    )


def _run_new(args: argparse.Namespace) -> int:
    output = PackOutput(args.pack, [], force=args.force)
    with progress_bar() as progress:
        pack = generate_pack(
            fresh_seed() if args.seed is None else args.seed, args.theme, args.density, progress
        )
    return save_and_report(pack, output, args.json)


def _configure_from_picture(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "picture", metavar="PICTURE", type=Path, help="a book's page, a map, a class photograph"
    )
    parser.add_argument("pack", metavar="PACK", help="the folder, or .zip, to write")
    _add_naming_options(parser)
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
    parser.add_argument(
        "--ignore-key", action="store_true", help="make a deck of the picture's things, even if it has a key"
    )
    parser.epilog = "example:\n  zoomin board from-picture town-map.jpg my-pack --name 'Our town'"


def _run_from_picture(args: argparse.Namespace) -> int:
    from boards.from_picture import Wishes, pack_from_picture

    grid, wishes = _chosen_grid(args), Wishes(args.cards, args.things)
    output = PackOutput(args.pack, [args.picture], force=args.force)
    with progress_bar() as progress:
        pack = pack_from_picture(
            args.picture,
            name=args.name,
            grid=grid,
            crop=args.crop,
            use_key=not args.ignore_key,
            wishes=wishes,
            progress=progress,
        )
    return save_and_report(pack, output, args.json)


def _configure_import(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("board", metavar="BOARD", type=Path, help="a photograph, scan or PDF of the board")
    parser.add_argument(
        "cards",
        metavar="CARDS",
        type=Path,
        nargs="+",
        help="photographs, scans or PDFs of cards, a key or its targets, or folders or zips of them",
    )
    parser.add_argument("--out", metavar="PACK", required=True, help="the folder, or .zip, to write")
    _add_naming_options(parser)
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
    parser.epilog = (
        "examples:\n"
        "  zoomin board import board.heic card-photos/ --out my-pack --grid 8x5\n"
        "  zoomin board import scene.jpg key.jpg --out my-pack\n"
        "  zoomin board import game.pdf game.pdf --out my-pack\n\n"
        "exit status: 0, every card is placed; 1, the pack is written, but some are not; 2, no pack"
    )


def _run_import(args: argparse.Namespace) -> int:
    from boards.importing.importer import import_game

    grid = _chosen_grid(args)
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


def _configure_show(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pack", metavar="PACK", help="a pack's folder or zip")
    parser.epilog = "example:\n  zoomin board show my-pack --json"


def _run_show(args: argparse.Namespace) -> int:
    report_pack(args.pack, args.json)
    return 0


def _add_naming_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", help="what to call the pack (default: as the picture's file)")
    parser.add_argument("--grid", metavar="6x4", help="the cheat grid's columns and rows")
    parser.add_argument(
        "--numbering", help=f"how its zones count: {', '.join(NUMBERINGS)}, or every number, row by row"
    )


def _chosen_grid(args: argparse.Namespace) -> Grid | None:
    if args.grid is None and args.numbering is None:
        return None
    return Grid.parse(str(Grid()) if args.grid is None else args.grid, args.numbering or "rows")


SUBCOMMANDS = {
    "new": (_configure_new, _run_new, "generate a board with its 120 cards"),
    "from-picture": (
        _configure_from_picture,
        _run_from_picture,
        "make a pack from a puzzle page or a busy picture",
    ),
    "import": (_configure_import, _run_import, "read a real game from photographs, scans or a PDF"),
    "show": (_configure_show, _run_show, "describe a pack"),
}
