"""What commands print about a pack: progress while it is made, and its description."""

import json
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from boards.pack import COLOURS, Pack, read_pack
from boards.pack.manifest import MANIFEST
from boards.pack.reading import pack_root
from boards.pack.sources import open_source
from boards.progress import Progress
from boards.review import Review
from zoomin.commands.outputs import PackOutput


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Yield a callback that shows progress on stderr: a bar in a terminal, or else a line for each step."""
    steps: list[str] = []
    lock = threading.Lock()
    with tqdm(total=100, leave=False, disable=None, bar_format="{desc:22} {percentage:3.0f}% {bar}") as bar:

        def show(share: float, step: str) -> None:
            with lock:
                if not bar.disable:
                    bar.n = max(bar.n, round(100 * share))
                    bar.set_description_str(step)
                elif step not in steps:
                    steps.append(step)
                    print(f"{share:4.0%} {step}", file=sys.stderr, flush=True)

        yield show


def save_and_report(pack: Pack, output: PackOutput, as_json: bool) -> int:
    output.write(pack)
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
    report_pack(output.path, as_json, {"doubtful": doubtful, "unplaced": unplaced, "notes": review.notes})
    return 1 if unplaced else 0


def report_pack(path: str | Path, as_json: bool, extra: dict[str, object] | None = None) -> None:
    """Print a pack's description, as text or as JSON. `extra` adds keys to the JSON."""
    pack = read_pack(path)
    if as_json:
        print(json.dumps(_description(pack, pack_root(path)) | (extra or {}), indent=2))
    else:
        print(_summary(pack, path))


def _description(pack: Pack, path: Path) -> dict[str, object]:
    """Describe the pack. A zip's pictures are named as if it were a folder, and nothing is unpacked."""
    with open_source(path) as source:
        folder = path.absolute() / source.location(MANIFEST).parent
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
