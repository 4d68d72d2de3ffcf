"""Argument types that several commands share."""

import argparse
from collections.abc import Callable


def whole_number(least: int, most: int = 2**63 - 1) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isascii() and text.isdigit() and len(text) < 20 and least <= int(text) <= most):
            span = f"of {least} or more" if most == 2**63 - 1 else f"from {least} to {most}"
            raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a whole number {span}")
        return int(text)

    return parse


port = whole_number(0, 65535)
