"""The command line: picks the command and turns bad input into one line and exit 2."""

import argparse
import importlib
import sys
from collections.abc import Sequence

from vision.errors import InputError

# A command's module is imported only when it runs, so that start-up stays short.
COMMANDS = {
    "serve": "start the app",
    "find": "find where cards lie on a board",
    "board": "make, import or describe a board pack",
    "check": "judge one camera frame",
    "watch": "judge a camera or a video",
    "print": "write a PDF, ready to cut",
    "simulate": "let bots play a game",
    "bench": "measure how fast and how surely matching runs",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="zoomin")
    subparsers = parser.add_subparsers(dest="command", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary)
        if words[:1] == [name]:
            module = importlib.import_module(f"zoomin.commands.{name}")
            module.configure(subparser)
            subparser.set_defaults(run=module.run)
    args = parser.parse_args(words)
    try:
        return int(args.run(args))
    except InputError as error:
        print(f"zoomin: {error}", file=sys.stderr)
        return 2
