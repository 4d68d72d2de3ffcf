"""The fifty Scenes, in the order of their ids: what the pet has to say, and the evidence."""

from dataclasses import dataclass
from functools import cache
from itertools import chain, product

from boards.art.figure import Figure
from games.zoomies.art.cast import PETS
from games.zoomies.art.props import LOOT
from games.zoomies.art.scenes import bird, cat, dog, hamster, rabbit


@dataclass(frozen=True)
class Scene:
    pet: str
    loot: str
    caught: bool
    caption: str
    picture: Figure


@cache
def scenes() -> tuple[Scene, ...]:
    stagings = chain.from_iterable(pet.stagings() for pet in (dog, cat, rabbit, bird, hamster))
    icons = product(PETS, LOOT, (False, True))
    return tuple(Scene(*icon, *staging) for icon, staging in zip(icons, stagings, strict=True))
