"""`zoomin print`: a pack, or one of the other games, as a PDF that is ready to cut."""

import argparse
import sys
from pathlib import Path

from boards.printing import PAPERS, Document
from games import modules_named
from zoomin.commands import print_pack
from zoomin.commands.outputs import Output, add_force_option
from zoomin.commands.pack_output import progress_bar

# Each module has `configure(group)`, which adds its own flags, and `build(args, progress) -> Document`.
GAMES = modules_named("print_command")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("what", metavar="WHAT", help=", or ".join(["a pack's folder or zip", *GAMES]))
    parser.add_argument("out", metavar="OUT.pdf", type=Path, help="the file to write")
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4", help="default: a4")
    add_force_option(parser)
    for name, module in {"a pack": print_pack, **GAMES}.items():
        module.configure(parser.add_argument_group(f"for {name}"))
    parser.epilog = (
        "examples:\n"
        "  zoomin print my-pack game.pdf --paper letter\n"
        "  zoomin print my-pack board.pdf --only board --poster --width 700\n"
        "  zoomin print my-pack sheet.pdf --only worksheet"
    )


def run(args: argparse.Namespace) -> int:
    # A game's own flags name the files that it reads as paths.
    named = [value for name, value in vars(args).items() if isinstance(value, Path) and name != "out"]
    inputs = named if args.what in GAMES else [args.what, *named]
    output = Output(args.out, inputs, force=args.force, suffixes=[".pdf"])
    with progress_bar() as progress:
        document: Document = GAMES.get(args.what, print_pack).build(args, progress)
    output.write(document.to_bytes())
    pages = document.pdf.pages_count
    print(f"Wrote {args.out}: {pages} page{'s' * (pages != 1)}.")
    if document.has_ruler:
        print("Print at actual size (100%), not fit to page, and check the ruler.", file=sys.stderr)
    if document.warning:
        print(f"Warning: {document.warning}", file=sys.stderr)
    return 0
