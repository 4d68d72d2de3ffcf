"""The 52 cards, and the call that each one asks for."""

import enum
import itertools
from dataclasses import dataclass

PETS = ("dog", "cat", "rabbit", "bird", "hamster")
LOOT = ("sock", "snack", "ball", "box", "toilet paper")
BADGES = ("Innocent", "Caught")


class Word(enum.StrEnum):
    """What a player can call."""

    PACK = "pack"
    MINE = "mine"
    ZOOMIES = "zoomies"
    NAME = "name"  # the pet's


@dataclass(frozen=True, slots=True)
class Card:
    """A Scene, or a special, which has no pet, loot or badge."""

    id: str
    points: int = 1
    pet: str | None = None
    loot: str | None = None
    badge: str | None = None

    @property
    def is_scene(self) -> bool:
        return self.pet is not None


SCENES = tuple(
    Card(f"ZM-{number:03}", 1, pet, loot, badge)
    for number, (pet, loot, badge) in enumerate(itertools.product(PETS, LOOT, BADGES), 1)
)
VET = Card("ZM-051", points=0)
YOUR_PET = Card("ZM-052", points=2)
CARDS = {card.id: card for card in (*SCENES, VET, YOUR_PET)}


def right_call(anchor: Card, card: Card) -> Word | None:
    """The call that wins `card` when it is turned beside `anchor`. None is silence.

    >>> right_call(CARDS["ZM-001"], CARDS["ZM-011"])
    <Word.MINE: 'mine'>
    """
    if not card.is_scene:
        return Word.NAME if card == YOUR_PET else None
    if card.pet == anchor.pet:
        return Word.ZOOMIES if card.loot == anchor.loot else Word.PACK
    return Word.MINE if card.loot == anchor.loot else None


def why_false(anchor: Card, card: Card, word: Word) -> str:
    """Return a short explanation of why a call was false."""
    if card == VET:
        return "Nobody speaks at the VET!"
    if card == YOUR_PET:
        return "Only the pet's name wins this card."
    if word == Word.NAME:
        return "That name is for the YOUR PET card."
    if right_call(anchor, card) == Word.ZOOMIES:
        return "Pet and loot both match: that is ZOOMIES!"
    differences = []
    if word != Word.MINE and card.pet != anchor.pet:
        differences.append(f"the pets differ ({anchor.pet}, {card.pet})")
    if word != Word.PACK and card.loot != anchor.loot:
        differences.append(f"the loot differs ({anchor.loot}, {card.loot})")
    return " and ".join(differences).capitalize() + "."
