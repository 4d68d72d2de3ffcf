"""Which parts of a place differ from the subject, and whether they are covered or are something else.

What covers a card comes in from its edge, and glare has no detail. A look-alike has other detail in the
midst of detail that agrees. The local comparison is like the structure term of SSIM (Wang, Bovik, Sheikh
and Simoncelli, "Image quality assessment", 2004).
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from vision.matching import thresholds
from vision.matching.compute import Array
from vision.matching.detail import Overlay, blur

_WINDOW = 2.0
_NEXT_TO = np.ones((3, 3), np.uint8)
_NEAR = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))


class Parts(NamedTuple):
    """Masks on the overlay's grid."""

    differing: Array
    agreeing: Array
    """What is well clear of all that differs."""
    confirmed: Array
    """What of that has detail: a plain part may be under a plain cover."""
    is_altered: bool
    """Whether a part surely shows something else, and is neither covered nor in glare."""
    visible: float
    """The share of the subject's detail that does not differ."""


def differing_parts(overlay: Overlay, trusted: Array) -> Parts | None:
    """None if nothing differs. The `trusted` cells show how much the pictures differ by noise alone."""
    if _agrees_all_over(overlay):
        return None
    discord = _Discord(overlay, trusted)
    return (
        _Judge(overlay, discord).parts() if discord.mass(discord.is_high) >= thresholds.LEAST_MASS else None
    )


def _agrees_all_over(overlay: Overlay) -> bool:
    """A quick look, block by block, that spares most cards the rest."""
    if not overlay.is_whole or overlay.on_board < 1:
        return False
    ours, theirs = overlay.ours, overlay.theirs
    gap = cv2.scaleAdd(ours, -cv2.norm(theirs) / (cv2.norm(ours) + 1e-3), theirs)
    residual, energy = (cv2.sqrBoxFilter(each, cv2.CV_32F, (5, 5)) for each in (gap, theirs))
    noise = 3 * cv2.mean(residual)[0] + 0.04 * cv2.mean(energy)[0] + 1
    return bool((residual / (2 * energy + noise)).max() < thresholds.QUICK_DISCORD)


class _Discord:
    """For each cell, how far the detail round it disagrees; and the energy of that detail on either side."""

    def __init__(self, overlay: Overlay, trusted: Array) -> None:
        ours, theirs = overlay.ours * overlay.weights, overlay.theirs * overlay.weights
        card, seen, both = (
            blur(product, _WINDOW) for product in (ours * ours, theirs * theirs, ours * theirs)
        )
        sample = np.flatnonzero(trusted.ravel()[::5]) * 5
        sample = sample if len(sample) else np.zeros(1, int)
        self.gain = math.sqrt((seen.take(sample).sum() + 1e-3) / (card.take(sample).sum() + 1e-3))
        least, most = (self.gain * share for share in thresholds.PART_GAIN_RANGE)
        gains = np.clip(both / (card + np.float32(1e-3)), least, most)
        energy = seen + gains * gains * card
        residual = energy - 2 * gains * both
        residuals, energies = residual.take(sample), energy.take(sample)
        self.noise = 8 * _lower_third(residuals) + 0.02 * float(energies.mean()) + 1
        self.values = residual / (energy + np.float32(self.noise)) * overlay.weights
        usual = _lower_third(self.values.take(sample[energies >= _lower_third(energies)]))
        low, high = thresholds.DISCORD_RANGE
        self.is_high = self.values > min(max(thresholds.DISCORD_OVER_USUAL * usual, low), high)
        self.card, self.seen = card * np.float32(self.gain**2), seen

    def mass(self, part: Array) -> float:
        return float(np.square(self.values[part]).sum())


class _Judge:
    def __init__(self, overlay: Overlay, discord: _Discord) -> None:
        self._overlay, self._discord = overlay, discord
        self._counts = overlay.weights > 0
        self._is_plain = discord.card + discord.seen < 2 * discord.noise
        self._clear = self._counts & ~_grown(_closed(discord.is_high), _NEXT_TO)
        self._lift, self._tolerance = self._find_lift()
        self._is_off = np.abs(self._lift) > self._tolerance

    def parts(self) -> Parts | None:
        discord, counts = self._discord, self._counts
        # A plain cover over a plain part has no detail to differ in, but it has another shade.
        joined = _closed(discord.is_high | (self._is_off & self._is_plain)) & counts
        number, labels = cv2.connectedComponents(joined.view(np.uint8))
        masses = np.bincount(labels[discord.is_high], np.square(discord.values[discord.is_high]), number)
        differing, is_altered = np.zeros_like(counts), False
        for label in np.flatnonzero(masses >= thresholds.LEAST_MASS):
            part = labels == label
            others = discord.values[counts & ~self._is_plain & ~_grown(part, _NEAR)]
            rest = float(np.minimum(others, 0.3).mean()) if len(others) else 0.3
            if masses[label] >= thresholds.NOTICED_MASS_PER_DISCORD * rest:
                differing |= part
                is_altered = is_altered or self._is_altered(part, float(masses[label]), rest)
        if not differing.any():
            return None
        agreeing = counts & ~_grown(differing, _NEXT_TO)
        detail = np.sqrt(discord.card) * counts
        detail = np.minimum(detail, 1.5 * detail.sum() / counts.sum())  # No one bold line counts for much.
        visible = 1 - float(detail[differing].sum() / (detail.sum() + 1e-6))
        confirmed = (agreeing & ~self._is_plain).view(np.uint8)
        return Parts(differing.view(np.uint8), agreeing.view(np.uint8), confirmed, is_altered, visible)

    def _find_lift(self) -> tuple[Array, float]:
        """How much lighter the board is than the card leads one to expect, and how much of that is noise."""
        gap = blur(self._overlay.seen - np.float32(self._discord.gain) * self._overlay.card, 0.8)
        if not self._clear.any():
            return gap, 0.0
        gap -= _middle(gap[self._clear])
        weights = self._clear.astype(np.float32)
        near, share = (cv2.blur(each, (21, 21)) for each in (gap * weights, weights))
        lift = gap - near / (share + np.float32(0.1))
        return lift, 4 + 4 * _middle(np.abs(lift[self._clear]))

    def _is_altered(self, part: Array, mass: float, rest: float) -> bool:
        if (
            rest <= thresholds.LETTERING_DISCORD
            and mass >= thresholds.LETTERING_MASS
            and self._is_lettering(part)
        ):
            return self._is_other_detail(part)
        if (
            rest >= thresholds.SECOND_VIEW_DISCORD
            and self._discord.values[part].mean() < thresholds.MOVED_DISCORD
        ):
            return False
        is_sure = bool(mass >= np.interp(rest, *thresholds.ALTERED_MASS_BY_DISCORD))
        return is_sure and not self._comes_from_the_edge(part) and self._is_other_detail(part)

    def _comes_from_the_edge(self, part: Array) -> bool:
        inner = cv2.erode(
            self._counts.view(np.uint8), _NEXT_TO, borderType=cv2.BORDER_CONSTANT, borderValue=(0,)
        )
        at_edge = part & self._is_off & (inner == 0)
        contact = np.count_nonzero(at_edge) / math.sqrt(np.count_nonzero(part & self._discord.is_high))
        if not thresholds.LEAST_THIN_CONTACT <= contact < thresholds.LEAST_CONTACT:
            return bool(contact >= thresholds.LEAST_CONTACT)
        # A pencil meets little of the edge, but is as bold there as further in.
        there, within = (_middle(np.abs(self._lift[cells])) for cells in (at_edge, part & self._is_off))
        return there >= thresholds.THIN_COVER_BOLDNESS * within

    def _is_lettering(self, part: Array) -> bool:
        """Other letters may reach the edge too, but they hide neither the ground nor the ink's colour."""
        if not (self._clear.any() and self._overlay.is_whole):
            return False
        seen = self._overlay.seen
        off_ground, contrast = np.abs(seen - _middle(seen[self._clear])), np.ptp(seen[self._clear])
        is_ground = off_ground < thresholds.GROUND_TOLERANCE * contrast
        return bool(
            _lower_third(off_ground[self._clear]) < thresholds.GROUND_NOISE * contrast
            and is_ground[self._clear].mean() >= thresholds.LETTERING_GROUND
            and is_ground[_grown(part, _NEAR)].mean() >= thresholds.LETTERING_GROUND / 2
            and _middle(self._discord.seen[_core(part)]) > self._discord.noise
            and self._overlay.shows_two_tones()
        )

    def _is_other_detail(self, part: Array) -> bool:
        discord, core = self._discord, _core(part)
        card, seen = _middle(discord.card[core]), _middle(discord.seen[core])
        if min(card, seen) > thresholds.GLARE_DETAIL * max(card, seen):
            return True
        blank, lift = (self._overlay.card, -self._lift) if card < seen else (self._overlay.seen, self._lift)
        is_lifted = np.mean(lift[core] > thresholds.GLARE_LIFT) > thresholds.GLARE_SHARE
        if is_lifted or _lower_third(blank[core]) > thresholds.BURNT_OUT:
            return False
        # Detail on one side only counts amid other detail: beside it, it may be a number or a neighbour.
        busy = cv2.findNonZero((self._clear & ~self._is_plain).view(np.uint8))
        y, x = np.argwhere(core).mean(axis=0)
        return busy is not None and cv2.pointPolygonTest(cv2.convexHull(busy), (x, y), False) > 0


def _grown(mask: Array, shape: Array) -> Array:
    return cv2.dilate(mask.view(np.uint8), shape).view(bool)


def _closed(mask: Array) -> Array:
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_CLOSE, _NEAR).view(bool)


def _core(part: Array) -> Array:
    core = cv2.erode(part.view(np.uint8), _NEAR).view(bool)
    return core if core.any() else part


def _middle(values: Array) -> float:
    return float(np.partition(values, len(values) // 2)[len(values) // 2])


def _lower_third(values: Array) -> float:
    """A usual value that holds even if half of them are spoilt."""
    return float(np.partition(values, len(values) // 3)[len(values) // 3])
