"""`zoomin find`: where each card lies on a board."""

import argparse
import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from common.errors import InputError
from vision.cores import on_all_cores
from vision.matching.compute import when_compiling
from zoomin.commands.marks import PLOT_SUFFIXES, save_marked
from zoomin.commands.outputs import Output, add_force_option
from zoomin.index import Index, Match

_MIN_CARDS_FOR_BAR = 20
_PLACE_KEYS = ("x", "y", "corners", "angle", "scale", "score", "zone", "visible")

EXAMPLES = """\
examples:
  zoomin find board.jpg card.png
  zoomin find board.jpg cards/*.png --json --plot finds.png
  zoomin find tray.bmp part.bmp --all --scale 1
  zoomin find field.jpg cabbage.png --all --min-score 0.45
  zoomin find board.jpg card.png --angle -20 20 --zone 7"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    add = parser.add_argument
    add("board", metavar="BOARD", help="the big picture")
    add("cards", metavar="CARD", nargs="+", help="a small picture to look for")
    add("--grid", default="6x4", metavar="COLUMNSxROWS", help="the zones (default: 6x4)")
    add("--all", action="store_true", help="list every copy, not only the best")
    add("--plot", type=Path, metavar="OUT.png", help="draw the board, the grid and the finds")
    add_force_option(parser)
    add("--json", action="store_true", help="print one JSON document")
    add("--angle", type=float, nargs="+", metavar="DEGREES", help="only this angle, or from one to another")
    add("--scale", type=float, nargs="+", metavar="RATIO", help="board size over card size, likewise")
    add("--zone", type=int, metavar="N", help="only in this zone")
    add("--min-score", type=float, metavar="SCORE", help="accept every place that scores this much, up to 1")


def run(args: argparse.Namespace) -> int:
    limits = {
        "angle": _range("--angle", args.angle),
        "scale": _range("--scale", args.scale),
        "zone": args.zone,
    }
    plot = args.plot and Output(
        args.plot, [args.board, *args.cards], force=args.force, suffixes=PLOT_SUFFIXES
    )
    with when_compiling(_announce_compiling):
        index = Index(args.board, grid=args.grid)
        places = _search(index, args.cards, args.all, limits | {"min_score": args.min_score})
        missing = [card for card, matches in zip(args.cards, places, strict=True) if not matches]
        nearest = iter(on_all_cores(lambda card: index.candidates(card, 1, **limits), missing))
    answers = [
        answer
        for card, matches in zip(args.cards, places, strict=True)
        for answer in [_Answer(card, match, True) for match in matches]
        or [_missed(card, next(nearest), args.min_score)]
    ]
    if plot:
        labels = [Path(answer.card).stem for answer in answers]
        with plot.writing() as draft:
            save_marked(index.plot([answer.place for answer in answers], labels), draft)
    print(json.dumps([*map(_row, answers)], indent=2) if args.json else "\n".join(map(_line, answers)))
    return 0 if all(answer.is_found for answer in answers) else 1


def _announce_compiling() -> None:
    if sys.stderr.isatty():
        print("Compiling the matcher for this computer, once...", file=sys.stderr)


class _Answer(NamedTuple):
    card: str
    place: Match | None
    """The nearest miss, if the card is not found."""
    is_found: bool

    @property
    def reason(self) -> str | None:
        return self.place.reason if self.place else "nothing on the board is like it"


def _missed(card: str, candidates: list[Match], min_score: float | None) -> _Answer:
    if not candidates:
        return _Answer(card, None, False)
    (place,) = candidates
    if min_score is not None and place.score < min_score:
        return _Answer(card, replace(place, reason=place.reason or f"it scores under {min_score:g}"), False)
    # The search for a nearest miss is wider than the first, and may find the card after all.
    return _Answer(card, place, min_score is not None or place.reason is None)


def _search(index: Index, cards: list[str], every_copy: bool, limits: dict[str, Any]) -> list[list[Match]]:
    bar = None
    if len(cards) >= _MIN_CARDS_FOR_BAR and sys.stderr.isatty():
        from tqdm import tqdm

        bar = tqdm(total=len(cards), unit="card", leave=False)

    def copies(card: str) -> list[Match]:
        matches = index.find_all(card, **limits)
        if bar is not None:
            bar.update()
        return matches

    try:
        if every_copy:
            return on_all_cores(copies, cards)
        return [
            [match] if match else []
            for match in index.find_each(cards, progress=None if bar is None else bar.update, **limits)
        ]
    finally:
        if bar is not None:
            bar.close()


def _range(flag: str, values: list[float] | None) -> tuple[float, float] | None:
    if values and len(values) > 2:
        raise InputError(f"{flag} takes one value, or the lowest and the highest")
    return (values[0], values[-1]) if values else None


def _place(match: Match) -> dict[str, Any]:
    return {
        "x": round(match.x, 2),
        "y": round(match.y, 2),
        "corners": [[round(x, 2), round(y, 2)] for x, y in match.corners],
        "angle": match.angle,
        "scale": round(match.scale, 4),
        "score": round(match.score, 4),
        "zone": match.zone,
        "visible": round(match.visible, 3),
    }


def _row(answer: _Answer) -> dict[str, Any]:
    place = _place(answer.place) if answer.place else None
    return {
        "card": answer.card,
        "found": answer.is_found,
        **(place if place and answer.is_found else dict.fromkeys(_PLACE_KEYS)),
        "reason": answer.reason,
        "nearest": None if answer.is_found else place,
    }


def _line(answer: _Answer) -> str:
    if answer.place is None:
        return f"{answer.card}: not found: {answer.reason}"
    text = "zone {zone}, at ({x:.1f}, {y:.1f}), angle {angle:z.1f}, scale {scale:.2f}, score {score:.2f}"
    place = text.format(**_place(answer.place))
    if not answer.is_found:
        return f"{answer.card}: not found: {answer.reason}. The nearest miss is in {place}"
    seen = f", {answer.place.visible:.0%} visible" if answer.place.visible < 0.995 else ""
    return f"{answer.card}: {place}{seen}{f' ({answer.reason})' if answer.reason else ''}"
