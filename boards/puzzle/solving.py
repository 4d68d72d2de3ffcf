"""Solving a page's puzzle, which also shows whether what lies round its scene is a key at all."""

from boards.grid import Box
from boards.progress import Progress, silent
from boards.puzzle.key import Layout
from boards.puzzle.placing import Placing, SceneSearch
from boards.puzzle.targets import Target
from vision.loading import Pixels

_TRIED_FIRST = 6


def solve(page: Pixels, layout: Layout, progress: Progress = silent) -> list[tuple[Target, Placing]]:
    """Return each target with its placing, or nothing if the scene does not hide them."""
    search = SceneSearch(page, layout.scene, [target.box for target in layout.targets])
    certain = [target.picture for target in layout.targets if not target.may_be_text]
    if not layout.is_tidy and len(certain) > 2 * _TRIED_FIRST:
        sample = search.place(certain[:: len(certain) // _TRIED_FIRST])
        if _sure(sample) < len(sample) / 3:
            return []
    placings = search.place([target.picture for target in layout.targets], progress)
    solved = [
        (target, placing)
        for target, placing in zip(layout.targets, placings, strict=True)
        if not target.may_be_text or (placing.is_sure and placing.is_match)
    ]
    sure = _sure([placing for _, placing in solved])
    if sure > len(solved) / 2:
        # What stands on a side of the scene where no target does is a logo or an ornament.
        sides = {_side(target.box, layout.scene) for target, placing in solved if placing.is_sure}
        solved = [
            (target, placing)
            for target, placing in solved
            if target.caption is not None or _side(target.box, layout.scene) in sides
        ]
    return solved if layout.is_obvious or sure >= max(len(solved) / 2, 3) else []


def _side(box: Box, scene: Box) -> int:
    """Return on which side of the scene a box lies farthest out, counted as a `Box` lists its edges."""
    beyond = (scene.left - box.right, scene.top - box.bottom, box.left - scene.right, box.top - scene.bottom)
    return beyond.index(max(beyond))


def _sure(placings: list[Placing]) -> int:
    return sum(placing.is_sure for placing in placings)
