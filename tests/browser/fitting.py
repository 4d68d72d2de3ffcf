"""Whether everything on a page can be seen and reached on a small phone, held either way."""

import os
from pathlib import Path

SIZES = ({"width": 360, "height": 640}, {"width": 640, "height": 360})
FAULTS = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def misfits(page, label, vital=".nothing"):
    """Each control that is clipped or covered. What matches `vital` must also show without scrolling.

    With ZOOMIN_SCREENSHOTS naming a folder, each screen is saved there to look at.
    """
    found = []
    for size in SIZES:
        page.set_viewport_size(size)
        page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        if folder := os.environ.get("ZOOMIN_SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{label}-{size['width']}.png"))
        found += [f"{label} at {size['width']}: {fault}" for fault in page.evaluate(FAULTS, vital)]
    return found
