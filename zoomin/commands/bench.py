"""`zoomin bench`: runs a suite, prints its report, and writes it as JSON, Markdown and a page of plots."""

import argparse
import json
import sys
from dataclasses import replace
from pathlib import Path

from benchmarks.report import as_markdown, as_text
from benchmarks.suites import SUITES, Options, run_suite
from common.errors import InputError
from zoomin.commands import marks
from zoomin.commands.arguments import whole_number
from zoomin.commands.outputs import Output, add_force_option

EXAMPLES = """\
examples:
  zoomin bench                              the quick form, on a generated board
  zoomin bench board.jpg                    on cards cut from your picture
  zoomin bench board.jpg cards/*.png        and on your own cards
  zoomin bench --full --data pictures       every target, in about six minutes
  zoomin bench --only deck,scaling          some parts alone

parts of the matcher's suite:
  screens, puzzles, reported, new-picture, speed, sureness, generated, planar, covered, symbols,
  deck, copies, scaling, memory, start"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    add = parser.add_argument
    add(
        "board",
        metavar="BOARD",
        nargs="?",
        type=Path,
        help=f"a picture of your own, or a suite: {', '.join(SUITES)}",
    )
    add("cards", metavar="CARD", nargs="*", type=Path, default=[], help="cards to find on it")
    add("--full", action="store_true", help="many more cases, and the slowest peers")
    add("--data", metavar="DIR", type=Path, help="a folder of real pictures; see docs/benchmarks.md")
    add("--only", metavar="PARTS", default="", help="parts of the suite, with commas between")
    add("--count", metavar="N", type=whole_number(1), help="cases of each kind")
    add("--seed", metavar="N", type=whole_number(0), default=0, help="another seed gives other cases")
    add("--out", metavar="DIR", type=Path, default=Path("zoomin-bench"), help="default: %(default)s")
    add_force_option(parser)
    add("--json", action="store_true", help="print the figures as JSON")


def run(args: argparse.Namespace) -> int:
    from benchmarks.machine import describe_machine, in_words

    suite, board = "matcher", args.board
    if str(board) in SUITES and not board.is_file():
        if args.cards:
            raise InputError(f"the {board} suite takes no CARD")
        suite, board = str(board), None
    if args.data and not args.data.is_dir():
        raise InputError(f"--data {args.data}: no such folder")
    outputs = {
        kind: Output(args.out / f"{suite}.{kind}", [board, *args.cards], force=args.force, make_folder=True)
        for kind in ("json", "md", "html")
    }
    only = tuple(args.only.replace(",", " ").split())
    report = run_suite(
        suite, Options(args.full, args.data, args.seed, args.count, only, board, tuple(args.cards))
    )

    machine = describe_machine()
    report = replace(report, note=f"{report.note} Measured on {in_words(machine)}".strip())
    about = {"suite": suite, "full": args.full, "seed": args.seed, "machine": machine}
    figures = json.dumps(marks.JSON_ENTRY | about | report.figures, indent=2)
    print(figures if args.json else as_text(report))

    from benchmarks.page import as_html

    pages = {"md": as_markdown(report), "html": as_html(report)}
    texts = {"json": figures} | {kind: f"{page}\n{marks.COMMENT}" for kind, page in pages.items()}
    for kind, text in texts.items():
        outputs[kind].write(text.encode(errors="backslashreplace"))
    print(
        f"\nThe page of plots is {args.out / suite}.html, beside the same as .json and .md.", file=sys.stderr
    )
    return 0
