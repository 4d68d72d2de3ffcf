"""Which of a photograph's outlines are its cards.

They are of one size and shape, lie in one plane, and do not lie inside each other. Of the families of
outlines that are so, the one that covers most of the table wins, unless it is of sheets that hold cards.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from boards.importing.frames import Frame
from vision.cards.aspects import corner_cosines, from_above, mean_sides
from vision.cards.outlines import Outline
from vision.cards.straightening import overlap

# How far the sides of two cards of a deck may differ on the table, as logarithms.
_SAME_SIZE = 0.11
_ROUGHLY = 0.22
_MOST_SKEW = 0.2


@dataclass(frozen=True)
class Choice:
    """The cards, and the `odd` outlines that have a coloured frame but the size of no card."""

    cards: list[Outline]
    odd: list[Outline]


def choose_cards(frames: Mapping[Outline, Frame | None], photo_size: tuple[int, int]) -> Choice:
    """Choose the cards among the outlines. `frames` gives each outline's frame, the largest first."""
    if not frames:
        return Choice([], [])
    table = _Table(frames, photo_size)
    single = [outline for outline in table.outlines if not table.holds_cards(outline)]
    families = (table.family(seed, single) for seed in single)
    family = max(families, key=lambda family: sum(map(table.worth, family)), default=[])
    if not family:
        return Choice([], [])
    cards = table.apart([table.outermost(card, single, family) for card in family])
    # Of a card whose frame has the table's colour, or touches its like, only the window may be seen.
    windows = [inner for card in cards for inner in table.inside(card) if inner.area > 0.25 * card.area]
    free = table.clear_of(cards, single)
    fitting = [
        outline
        for outline in free
        if table.gap(outline, family) < _ROUGHLY or table.gap(outline, windows) < _SAME_SIZE / 2
        if frames[outline]
    ]
    cards = table.apart([*cards, *fitting])
    usual = float(np.median([card.area for card in family]))
    odd = [
        outline
        for outline in table.clear_of(cards, free)
        if (frame := frames[outline]) and frame.colour and 0.25 < outline.area / usual < 4
    ]
    return Choice(cards, table.apart(odd))


class _Table:
    """The outlines that are rectangles or circles in the plane that most of them share."""

    def __init__(self, frames: Mapping[Outline, Frame | None], photo_size: tuple[int, int]) -> None:
        self._frames = frames
        everything = list(frames)
        worths = np.array([self.worth(outline) for outline in everything])
        trust = np.where(worths >= np.sort(worths)[-40:][0], worths / worths.max(), 0)
        flat = from_above(
            [outline.quad for outline in everything],
            photo_size,
            trust.tolist(),
            [outline.is_round for outline in everything],
        )
        skews = np.abs(corner_cosines(flat)).mean(axis=1)
        sizes = np.sort(np.log(mean_sides(flat)))
        self._sizes = {
            outline: size
            for outline, size, skew in zip(everything, sizes, skews, strict=True)
            if skew < _MOST_SKEW and (not outline.is_round or size[1] - size[0] < _ROUGHLY)
        }
        self.outlines = list(self._sizes)
        self._inside = {outer: within(outer, self.outlines) for outer in self.outlines}
        self._on = {
            one: {other for other in self.outlines if _shared(one, other) > 0.4 * min(one.area, other.area)}
            for one in self.outlines
        }

    def clear_of(self, cards: Sequence[Outline], outlines: Sequence[Outline]) -> list[Outline]:
        return [outline for outline in outlines if self._on[outline].isdisjoint(cards)]

    def apart(self, outlines: Sequence[Outline]) -> list[Outline]:
        """Return the outlines that do not lie on an earlier one."""
        kept: list[Outline] = []
        for outline in outlines:
            kept += self.clear_of(kept, [outline])
        return kept

    def worth(self, outline: Outline) -> float:
        """Return the outline's area, discounted if its edge has gaps or no even band."""
        return outline.area * outline.support**3 * (1 if self._frames[outline] else 0.5)

    def inside(self, outer: Outline) -> list[Outline]:
        return self._inside[outer]

    def gap(self, outline: Outline, others: Sequence[Outline]) -> float:
        """Return how much the outline's sides differ from those of the most similar of the others."""
        sizes = [self._sizes[other] for other in others if other.is_round == outline.is_round]
        return float(np.abs(np.array(sizes) - self._sizes[outline]).max(axis=1).min()) if sizes else np.inf

    def family(self, seed: Outline, among: Sequence[Outline]) -> list[Outline]:
        """Return the outlines of the seed's size and shape, one for each place."""
        gaps = np.abs(np.array([self._sizes[other] for other in among]) - self._sizes[seed]).max(axis=1)
        alike = [one for one in compress(among, gaps < _SAME_SIZE) if one.is_round == seed.is_round]
        return self.apart(sorted(alike, key=self.worth, reverse=True))

    def holds_cards(self, outer: Outline) -> bool:
        """Return whether the outline has several like things in it, as a sheet or a mat of cards has."""
        inner = [outline for outline in self.inside(outer) if 0.008 < outline.area / outer.area < 0.55]
        # A card may show several like things too, but then other cards of its size lie beside it.
        is_alone = bool(inner) and len(self.family(outer, self.outlines)) == 1
        for seed in self.apart(inner):
            things = self.family(seed, inner)
            count, share = len(things), sum(thing.area for thing in things) / outer.area
            framed = sum(bool((frame := self._frames[thing]) and frame.colour) for thing in things)
            if (count >= 2 and share > 0.75) or (count >= 5 and share > 0.25):
                return True
            if is_alone and ((count >= 3 and share > 0.1) or (count == 2 and share > 0.3 - 0.07 * framed)):
                return True
        return False

    def outermost(self, card: Outline, among: Sequence[Outline], family: list[Outline]) -> Outline:
        """Return the card's outer edge, if the given outline is only its window."""
        frame = self._frames[card]
        if frame and frame.is_inside and frame.colour:
            return card
        others = [other for other in family if other is not card]
        around = [
            outer
            for outer in among
            if card in self.inside(outer) and outer.area < 4 * card.area and outer.support > 0.88
            if (edge := self._frames[outer]) and edge.is_inside and edge.colour
        ]
        return next(iter(self.clear_of(others, around)), card)


def within(outer: Outline, outlines: Sequence[Outline]) -> list[Outline]:
    return [
        outline
        for outline in outlines
        if outline.area < 0.93 * outer.area and _shared(outer, outline) > 0.9 * outline.area
    ]


def _shared(one: Outline, other: Outline) -> float:
    if abs(one.place - other.place) > one.reach + other.reach:
        return 0.0
    return overlap(one.quad, other.quad)
