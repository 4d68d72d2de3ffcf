"""`zoomin check`: judge one camera frame."""

import argparse
import json
from pathlib import Path

from zoomin.commands.marks import PLOT_SUFFIXES, save_marked
from zoomin.commands.outputs import Output, add_force_option
from zoomin.pack import Pack
from zoomin.referee import Answer, Look, Referee


def configure(parser: argparse.ArgumentParser) -> None:
    add_pack_and_card(parser)
    parser.add_argument("frame", metavar="FRAME", help="a photograph or camera frame of the board")
    parser.add_argument("--json", action="store_true", help="print one JSON document")
    parser.add_argument(
        "--plot", type=Path, metavar="OUT.png", help="draw the board, grid, hand, tip and verdict"
    )
    add_force_option(parser)
    parser.epilog = "example:\n  zoomin check my-pack frame.jpg --card 17 --plot seen.png"


def add_pack_and_card(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pack", metavar="PACK", type=Path, help="the pack whose board lies on the table")
    parser.add_argument("--card", metavar="ID", help="the card being sought (default: any card is right)")


def run(args: argparse.Namespace) -> int:
    plot = args.plot and Output(args.plot, [args.pack, args.frame], force=args.force, suffixes=PLOT_SUFFIXES)
    look = Referee(Pack.open(args.pack)).look(args.frame, card=args.card)
    if plot:
        with plot.writing() as draft:
            save_marked(look.plot(), draft)
    report = {name: value for name, value in vars(look).items() if name not in ("answer", "_draw")}
    print(json.dumps(report) if args.json else _describe(look))
    return 0 if look.verdict == "right" else 1


def describe_point(seen: Look | Answer) -> str:
    if seen.point is None:
        return "no-finger: the board is in view, but nothing points at it"
    x, y = seen.point
    card = "" if seen.card is None else f", on card {seen.card}"
    return f"{seen.verdict}: the finger is at ({x:.0f}, {y:.0f}) in zone {seen.zone}{card}"


def _describe(look: Look) -> str:
    if not look.board_found:
        return f"no-board: {look.advice}"
    line = describe_point(look) + (" (a close call)" if look.sure is False else "")
    return f"{line}\n{look.advice}" if look.advice else line
