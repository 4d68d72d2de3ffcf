"""`zoomin print zoob`."""

import argparse

from boards.printing import Document


def configure(group: argparse._ArgumentGroup) -> None:
    group.description = "the rule sheet, both boards, the 24 cards, paper pieces and pawns"


def build(args: argparse.Namespace) -> Document:
    from boards.zoob.printing import print_zoob
    from games.zoob.kit import kit

    return print_zoob(kit(), args.paper)
