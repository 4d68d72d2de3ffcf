"""What the `board` subcommands share: their options, the progress bar, and the description of a pack."""

import argparse
import json
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from boards.pack import COLOURS, Pack, read_pack, write_pack
from boards.pack.reading import pack_root
from boards.progress import Progress
from boards.review import Review


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the pack as one JSON document")


def add_output_options(parser: argparse.ArgumentParser) -> None:
    add_json_option(parser)
    parser.add_argument("--force", action="store_true", help="replace the pack if it exists")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """On stderr: a bar in a terminal, and one line for each step elsewhere."""
    steps: list[str] = []
    one_at_a_time = threading.Lock()
    with tqdm(total=100, leave=False, disable=None, bar_format="{desc:22} {percentage:3.0f}% {bar}") as bar:

        def show(share: float, step: str) -> None:
            with one_at_a_time:
                if not bar.disable:
                    bar.n = max(bar.n, round(100 * share))
                    bar.set_description_str(step)
                elif step not in steps:
                    steps.append(step)
                    print(f"{share:4.0%} {step}", file=sys.stderr, flush=True)

        yield show


def save_and_report(pack: Pack, path: str, args: argparse.Namespace) -> int:
    write_pack(pack, path, overwrite=args.force)
    review = Review.of(pack)
    doubtful = [{"id": number, "reason": " ".join(doubts)} for number, doubts in review.doubts.items()]
    unplaced = [
        {"source": card.source, "colour": card.colour, "reason": card.reason} for card in review.unplaced
    ]
    lines = [
        *review.notes,
        *(f"Check card {card['id']}: {card['reason']}" for card in doubtful),
        *(f"Not placed: a {card['colour']} card in {card['source']}. {card['reason']}" for card in unplaced),
    ]
    if doubtful or unplaced:
        lines.append("To correct these, bring the pack into the Library of `zoomin serve`, and review it.")
    for line in lines:
        print(line, file=sys.stderr)
    report_pack(path, args.json, {"doubtful": doubtful, "unplaced": unplaced, "notes": review.notes})
    return 1 if unplaced else 0


def report_pack(path: str | Path, as_json: bool, extra: dict[str, object] | None = None) -> None:
    """`extra` adds keys to the JSON."""
    pack = read_pack(path)
    if as_json:
        print(json.dumps(_description(pack, pack_root(path)) | (extra or {}), indent=2))
    else:
        print(_summary(pack, path))


def _description(pack: Pack, path: Path) -> dict[str, object]:
    folder = path.absolute()
    if not path.is_dir():
        # The paths that are printed must open, and those inside a zip do not.
        folder = Path(tempfile.mkdtemp(prefix="zoomin-pack-"))
        write_pack(pack, folder)
        pack = read_pack(folder)
        print(f"The pictures of {path} are unpacked in {folder}", file=sys.stderr)
    return {
        "pack": str(path.absolute()),
        "name": pack.name,
        "board": str(folder / pack.board.path),
        "width": pack.width,
        "height": pack.height,
        "grid": str(pack.grid),
        "credits": pack.credits,
        "cards": [
            {
                "id": card.id,
                "name": card.name,
                "picture": str(folder / card.picture.path),
                "colour": card.colour,
                "yellow_kind": card.yellow_kind,
                "difficulty": card.difficulty,
                "zone": card.zone,
                "x": card.places[0].x,
                "y": card.places[0].y,
                "copies": len(card.places),
            }
            for card in pack.cards
        ],
    }


def _summary(pack: Pack, path: str | Path) -> str:
    counts = Counter(card.colour for card in pack.cards)
    lines = [
        f"{pack.name} ({path})",
        f"Board: {pack.width} x {pack.height} px, grid {pack.grid}",
        f"Cards: {len(pack.cards)} ({', '.join(f'{counts[colour]} {colour}' for colour in COLOURS)})",
        *pack.credits,
    ]
    # A pack may come from anyone, and control characters can drive a terminal.
    return "\n".join("".join(letter if letter.isprintable() else " " for letter in line) for line in lines)
