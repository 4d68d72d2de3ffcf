"""`zoomin watch`: judge a camera or a video, with one line for each answer."""

import argparse
import json
import sys
from contextlib import closing

from boards.pack import Pack, read_pack
from boards.referee.judge import Verdict, judge
from boards.referee.sources import Frames, open_source
from vision.camera.holds import HoldDetector
from vision.camera.registration import BoardFinder
from vision.camera.watcher import BoardWatcher
from zoomin.commands.check import add_pack_and_card, describe_answer, locate, sought_cards

_ADVICE_EVERY = 2.0


def configure(parser: argparse.ArgumentParser) -> None:
    add_pack_and_card(parser)
    parser.add_argument(
        "--source", default="0", metavar="0|VIDEO", help="a camera's number (default 0), or a video"
    )
    parser.add_argument("--json", action="store_true", help="print each answer as one line of JSON")
    parser.epilog = (
        "examples:\n  zoomin watch my-pack\n  zoomin watch my-pack --source game.mp4 --card 17 --json"
    )


def run(args: argparse.Namespace) -> int:
    pack = read_pack(args.pack)
    sought = sought_cards(pack, args.card)
    with closing(open_source(args.source)) as frames:
        board_seen, found = _watch(pack, frames, sought, args.json)
    return 0 if board_seen and (found or sought is None) else 1


def _watch(pack: Pack, frames: Frames, sought: list[int] | None, as_json: bool) -> tuple[bool, bool]:
    """Whether the board was ever seen, and whether any answer was right."""
    watcher = BoardWatcher(BoardFinder(pack.board.pixels))
    holds = HoldDetector(max(pack.width, pack.height))
    board_seen = found = False
    said, said_at = "", -_ADVICE_EVERY
    for frame, at in frames:
        seen = watcher.look(frame, at)
        board_seen |= seen.pose is not None
        status = seen.advice or "The board is in view. Point at it and hold still."
        if status != said and at - said_at >= _ADVICE_EVERY:
            print(status, file=sys.stderr)
            said, said_at = status, at
        for hold in holds.update(seen, at):
            ruling = judge(pack, hold.fingertip, sought)
            found |= ruling.verdict is Verdict.RIGHT
            report = {"time": round(hold.settled_at, 3)} | locate(pack, hold.fingertip)
            report |= {
                "verdict": ruling.verdict,
                "card": ruling.card and ruling.card.id,
                "side": hold.fingertip.side,
            }
            print(
                json.dumps(report) if as_json else f"{hold.settled_at:.2f} s  {describe_answer(report)}",
                flush=True,
            )
    return board_seen, found
