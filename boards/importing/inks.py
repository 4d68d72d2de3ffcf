"""Telling apart drawings on plain paper that have one shape, but another ink or shading.

The matcher forgives a tinted lamp and blur, so it can take a green outline for a purple one, or a hatched
shape for an empty one. Here the paper round both drawings shows what the lamp did.
"""

import cv2
import numpy as np

from vision.camera.arrays import limit_side, size_of
from vision.cards.straightening import Quad, enlarged, straighten
from vision.loading import Pixels

_SIDE = 48
_PAPER_GRAIN = 0.02


def ink_gaps(cut_out: Pixels, photo: Pixels, quad: Quad) -> tuple[float, float]:
    """Return how the drawing at `quad` differs: in degrees of hue, and as the ratio of the fills' darkness.

    The cut-out's transparent pixels must still show its paper. With no paper to go by, the result is (0, 1).
    """
    ours = limit_side(cut_out, _SIDE)
    theirs, clear = straighten(photo, quad, *size_of(ours)), ours[..., 3] < 10
    around = straighten(photo, enlarged(quad, 1.12), _SIDE, _SIDE)
    rim = np.vstack([around[0], around[-1], around[:, 0], around[:, -1]]).astype(np.float32)
    paper = np.median(rim, axis=0)
    is_paper = (np.abs(rim - paper).max(axis=1) < 0.12 * paper.max()).mean() > 0.7
    if clear.sum() < 16 or not is_paper or paper.min() < max(0.65 * paper.max(), 60):
        return 0.0, 1.0
    papers = np.array([np.percentile(ours[clear][:, :3], 60, axis=0), paper])
    one, other = (
        np.minimum(view[..., :3] / (white + 1), 1) for view, white in zip((ours, theirs), papers, strict=True)
    )
    inks = [np.log(view + 0.05) - np.log(view + 0.05).mean(axis=2, keepdims=True) for view in (one, other)]
    strengths = (np.linalg.norm(inks[0], axis=2) * np.linalg.norm(inks[1], axis=2))[~clear]
    agreement = (inks[0] * inks[1]).sum(axis=2)[~clear].sum() / max(strengths.sum(), 1e-6)
    hue_gap = float(np.degrees(np.arccos(np.clip(agreement, -1, 1)))) if strengths.mean() > 0.002 else 0.0
    core = cv2.erode(ours[..., 3], np.ones((5, 5), np.uint8), borderValue=(0,)) > 200
    if core.sum() < 16:
        return hue_gap, 1.0
    # Cameras agree on what is nearly white, and less the more ink there is, so a ratio suits every fill.
    tones = [1 - float(view[core].mean(axis=0).min()) + _PAPER_GRAIN for view in (one, other)]
    return hue_gap, max(tones) / min(tones)
