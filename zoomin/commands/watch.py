"""`zoomin watch`: judge a camera or a video, with one line for each answer."""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict
from pathlib import Path

import numpy as np

from boards.referee.recording import SUFFIXES, Recording
from boards.referee.sources import open_source
from common.errors import InputError
from zoomin.commands.check import add_pack_and_card, describe_point
from zoomin.commands.outputs import Output, add_force_option
from zoomin.pack import Pack
from zoomin.referee import Referee, sought_cards

_ADVICE_EVERY = 2.0


def configure(parser: argparse.ArgumentParser) -> None:
    add_pack_and_card(parser)
    add = parser.add_argument
    add("--source", default="0", metavar="0|VIDEO", help="a camera's number (default 0), or a video")
    add("--json", action="store_true", help="print each answer as one line of JSON")
    add("--out", type=Path, metavar="OUT.mp4", help="record it, with the board, grid, hand, tip and verdict")
    add_force_option(parser)
    parser.epilog = (
        "examples:\n  zoomin watch my-pack\n  zoomin watch my-pack --source game.mp4 --card 17 --out seen.mp4"
    )


def run(args: argparse.Namespace) -> int:
    output = args.out and Output(args.out, [args.pack, args.source], force=args.force, suffixes=SUFFIXES)
    pack = Pack.open(args.pack)
    sought_cards(pack._stored, args.card)  # A wrong id is refused before the camera is opened.
    referee, board_seen, found = Referee(pack), False, False
    said, said_at = "", -_ADVICE_EVERY
    with ExitStack() as opened:
        recording = opened.enter_context(_recording(output)) if output else None
        for frame, at in opened.enter_context(closing(open_source(args.source))):
            look = referee.look(frame, at, args.card)
            board_seen |= look.board_found
            status = look.advice or "The board is in view. Point at it and hold still."
            if status != said and at - said_at >= _ADVICE_EVERY:
                print(status, file=sys.stderr)
                said, said_at = status, at
            if answer := look.answer:
                found |= answer.verdict == "right"
                line = f"{answer.time:.2f} s  {describe_point(answer)}"
                line += f". {answer.advice}" if answer.advice else ""
                print(json.dumps(asdict(answer)) if args.json else line, flush=True)
            if recording:
                recording.add(np.asarray(look.plot()), at)
    return 0 if board_seen and (found or args.card is None) else 1


@contextmanager
def _recording(output: Output) -> Iterator[Recording]:
    """Record to the output, and keep the video also when Ctrl-C or the loss of the source ends it."""
    ending = None
    with output.writing() as draft, closing(Recording(draft)) as recording:
        try:
            yield recording
        except (KeyboardInterrupt, BrokenPipeError, InputError) as error:
            if not recording.frames:
                raise
            ending = error
    if ending:
        raise ending
