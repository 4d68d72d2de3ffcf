"""The fifty Scenes, each a caption and a picture, in the order of their ids."""

from dataclasses import dataclass
from functools import cache
from itertools import chain

from boards.art.figure import Figure
from games.zoomies.art.scenes import bird, cat, dog, hamster, rabbit
from games.zoomies.rules.cards import SCENES, Card


@dataclass(frozen=True)
class Scene:
    card: Card
    caption: str
    picture: Figure


@cache
def scenes() -> dict[str, Scene]:
    stagings = chain.from_iterable(pet.stagings() for pet in (dog, cat, rabbit, bird, hamster))
    return {card.id: Scene(card, *staging) for card, staging in zip(SCENES, stagings, strict=True)}
