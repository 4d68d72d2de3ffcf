"""`zoomin print zoob`."""

import argparse

from boards.printing import Document
from boards.progress import Progress


def configure(group: argparse._ArgumentGroup) -> None:
    group.description = "the rule sheet, both boards, the 24 cards, paper pieces and pawns"


def build(args: argparse.Namespace, progress: Progress) -> Document:
    from games.zoob.art.printing import print_zoob

    return print_zoob(args.paper)
