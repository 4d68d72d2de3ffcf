"""The flags of `zoomin print` for a pack."""

import argparse
from pathlib import Path

from boards.pack import read_pack
from boards.printing import Document
from boards.printing.pack_pdf import ALL_PARTS, PARTS, print_pack
from boards.progress import Progress


def configure(group: argparse._ArgumentGroup) -> None:
    group.add_argument("--poster", action="store_true", help="the board on one large page, for a print shop")
    group.add_argument(
        "--width", type=float, metavar="MM", help="the printed board's width (default: as four sheets allow)"
    )
    group.add_argument(
        "--only",
        nargs="+",
        choices=ALL_PARTS,
        default=PARTS,
        help="print only these parts (default: all but the worksheet)",
    )


def build(args: argparse.Namespace, progress: Progress) -> Document:
    pack = read_pack(Path(args.what))
    return print_pack(
        pack, paper=args.paper, poster=args.poster, width=args.width, parts=args.only, progress=progress
    )
