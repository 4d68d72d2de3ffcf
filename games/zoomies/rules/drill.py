"""Deals a run of cards for solo reaction practice."""

from games.zoomies.rules.cards import SCENES, VET, YOUR_PET, Card, Word, right_call
from rules import Chance

# A real deck has about one ZOOMIES! in it, which is too few to get quicker at.
_MIX: tuple[Word | Card | None, ...] = (
    *(Word.PACK, Word.MINE, None) * 5,
    *(Word.ZOOMIES,) * 3,
    VET,
    YOUR_PET,
)


def deal_drill(seed: int) -> list[tuple[Card, Card]]:
    """Return (Anchor, card) pairs that follow on as in a game, with every kind of call among them."""
    kinds, chance = Chance(seed).shuffled(_MIX)
    first, chance = chance.below(len(SCENES))
    anchor, pairs = SCENES[first], []
    for kind in kinds:
        if isinstance(kind, Card):
            pairs.append((anchor, kind))
            continue
        fitting = [card for card in SCENES if card != anchor and right_call(anchor, card) == kind]
        place, chance = chance.below(len(fitting))
        pairs.append((anchor, fitting[place]))
        anchor = fitting[place]
    return pairs
