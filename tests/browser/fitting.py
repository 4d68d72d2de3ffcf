"""Whether everything on a page can be seen and reached, from a small phone to a laptop."""

import os
from pathlib import Path

SIZES = tuple(
    {"width": width, "height": height} for width, height in ((1366, 768), (768, 1024), (360, 640), (640, 360))
)
LONG_TOAST = (
    "The camera is not allowed. Allow it for this page, beside the address bar, then try again. "
    "The buttons still work."
)
FAULTS = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def misfits(page, label, vital=".nothing"):
    """Return a sentence for each board, card or control that is clipped, covered, or moved by a toast.

    What matches `vital` must also show without scrolling.
    With ZOOMIN_SCREENSHOTS naming a folder, each screen is saved there to look at.
    """
    found = []
    for size in SIZES:
        page.set_viewport_size(size)
        page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        if folder := os.environ.get("ZOOMIN_SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{label}-{size['width']}.png"))
        found += [
            f"{label} at {size['width']}: {fault}" for fault in page.evaluate(FAULTS, [vital, LONG_TOAST])
        ]
    return found
