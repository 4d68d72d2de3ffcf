"""`zoomin print zoob`."""

import argparse

from boards.printing import Document
from boards.progress import Progress


def configure(group: argparse._ArgumentGroup) -> None:
    group.description = "the rule sheet, both boards, the 24 cards, paper pieces and pawns"


def build(args: argparse.Namespace, progress: Progress) -> Document:
    from games.zoob.art.printing import print_zoob
    from games.zoob.rules.kit import kit

    return print_zoob(kit(), args.paper)
