"""The things of a little scene, by the names that a small child would use."""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

import cv2
import numpy as np

from boards.art import amusements, animals, buildings, landmarks, plants, rides
from boards.art.emoji import definitions, emoji
from boards.art.figure import Figure, Maker, disc, join, line, oval, rect, shape, tube
from boards.art.palette import BLUE, BOLD, BROWN, GOLD, GREEN, PURPLE, RED, SILVER, SLATE, WHITE, YELLOW
from boards.art.rendering import render
from boards.grid import Box

# On a stage 720 units wide, that is 28 px of a 360 px phone, with a margin round the board.
SHORTEST_SIDE = 62
_PEN = 3

_EMOJI = {
    "sun": "🌞", "moon": "🌙", "kite": "🪁", "helicopter": "🚁", "dove": "🕊", "eagle": "🦅",
    "butterfly": "🦋", "bee": "🐝", "red balloon": "🎈", "parachute": "🪂", "snowflake": "❄",
    "pigeon": "\ue009", "whale": "🐳", "narwhal": "\ue006", "dolphin": "🐬", "shark": "🦈",
    "octopus": "🐙", "jellyfish": "🪼", "turtle": "🐢", "pufferfish": "🐡", "stripy fish": "🐠",
    "blue fish": "🐟", "seal": "🦭", "mermaid": "🧜", "lifebelt": "🛟", "crab": "🦀", "lobster": "🦞",
    "coral": "🪸", "shrimp": "🦐", "treasure chest": "🪎", "anchor": "⚓", "key": "🔑", "crown": "👑",
    "vase": "🏺", "diamond": "💎", "bucket": "🪣", "spade": "🪏", "football": "⚽", "watermelon": "🍉",
    "coconut": "🥥", "teddy bear": "🧸", "basket": "🧺", "flamingo": "🦩", "duck": "🦆", "swan": "🦢",
    "goose": "🪿", "water lily": "🪷", "cow": "🐄", "pig": "🐖", "sheep": "🐑", "goat": "🐐",
    "horse": "🐎", "donkey": "🫏", "llama": "🦙", "turkey": "🦃", "chick": "🐣", "rabbit": "🐇",
    "hedgehog": "🦔", "squirrel": "🐿", "snail": "🐌", "ladybird": "🐞", "mouse": "🐁", "cat": "🐈",
    "dog": "🐕", "deer": "🦌", "owl": "🦉", "penguin": "🐧", "mammoth": "🦣", "mushroom": "🍄",
    "sunflower": "🌻", "tulip": "🌷", "rose": "🌹", "carrot": "🥕", "pumpkin": "🎃", "sweetcorn": "🌽",
    "strawberry": "🍓", "tomato": "🍅", "broccoli": "🥦", "tractor": "🚜", "fire engine": "🚒",
    "ambulance": "🚑", "police car": "🚓", "taxi": "🚕", "moped": "🛵", "bicycle": "🚲", "scooter": "🛴",
    "school": "🏫", "hospital": "🏥", "slide": "🛝", "guitar": "🎸", "present": "🎁",
    "Christmas tree": "🎄", "mittens": "🧤", "bell": "🔔", "log": "🪵", "Earth": "🌍", "planet": "🪐",
    "satellite": "🛰", "star": "⭐", "telescope": "🔭", "cheese": "🧀", "torch": "🔦", "magnet": "🧲",
}  # fmt: skip


def _beach_ball(rng: Random) -> Figure:
    colours = rng.sample((RED, YELLOW, BLUE, GREEN), 3)
    return join(
        disc(0, -20, 20, colours[0]),
        oval(0, -20, 13.5, 20, WHITE),
        shape("M0 -40 C-8 -30 -8 -10 0 0 C8 -10 8 -30 0 -40", colours[1]),
        oval(0, -38, 4.5, 2, colours[2]),
    )


def _shell(rng: Random) -> Figure:
    colour = rng.choice(("#ffc4b8", "#ffd3e2", "#e2d0f2"))
    fan = "M0 -3 L-21 -19 Q-24 -29 -15 -30 Q-13 -39 -5 -36 Q0 -42 5 -36 Q13 -39 15 -30 Q24 -29 21 -19"
    ribs = line("M0 -3 L-15 -30 M0 -3 L-5 -36 M0 -3 L5 -36 M0 -3 L15 -30", width=0.9)
    return join(rect(-9, -9, 18, 9, colour, 2), shape(fan, colour), ribs)


def _robot(rng: Random) -> Figure:
    colour = rng.choice(BOLD)
    limbs = tube("M-7 -14 L-7 -3 M7 -14 L7 -3 M-14 -30 L-24 -22 M14 -30 L24 -40", SILVER, 4)
    panel = (disc(x, -23, 2.4, light) for x, light in ((-7, YELLOW), (0, WHITE), (7, GOLD)))
    feet = (rect(x - 6, -4, 12, 4, SLATE, 2) for x in (-8, 8))
    return join(limbs, *feet, rect(-15, -35, 30, 23, colour, 4), *panel, emoji("🤖", 34).at(0, -34))


def _flag(rng: Random) -> Figure:
    cloth = shape(
        "M-20 -54 Q-8 -60 2 -54 Q12 -48 24 -54 L24 -26 Q12 -20 2 -26 Q-8 -32 -20 -26", rng.choice(BOLD)
    )
    return join(tube("M-20 -1 L-20 -56", WHITE, 2), cloth, disc(2, -40, 7, WHITE, "none"))


def _scarecrow(rng: Random) -> Figure:
    straw = line("M-22 -36 L-29 -40 M-22 -36 L-30 -35 M-22 -36 L-28 -31", GOLD, 2)
    coat = shape("M-23 -41 L23 -41 L23 -31 L10 -31 L12 -14 L-12 -14 L-10 -31 L-23 -31", rng.choice(BOLD))
    face = line("M-3.5 -50 L-3.5 -49 M3.5 -50 L3.5 -49 M-4 -45.5 Q0 -42 4 -45.5", width=1.4)
    hat = shape("M-16 -54 L-8 -57 L-5 -66 L5 -66 L8 -57 L16 -54", PURPLE)
    pole = tube("M0 -1 L0 -20", BROWN, 3)
    return join(pole, straw, straw.flipped(), coat, disc(0, -48, 9.5, "#f8e3a8"), face, hat)


_DRAWN: dict[str, Maker] = {
    "barn": landmarks.barn, "windmill": landmarks.windmill, "castle": landmarks.castle,
    "lighthouse": landmarks.lighthouse, "pirate ship": landmarks.pirate_ship, "fountain": landmarks.fountain,
    "crane": landmarks.crane, "campfire": landmarks.campfire, "launch pad": landmarks.launch_tower,
    "house": partial(buildings.house, storeys=2), "snowy house": buildings.chalet, "tent": buildings.tent,
    "market stall": buildings.stall, "beach hut": buildings.beach_hut, "igloo": buildings.igloo,
    "greenhouse": buildings.dome, "big wheel": amusements.ferris_wheel, "circus tent": amusements.big_top,
    "merry-go-round": amusements.carousel, "sandcastle": amusements.sandcastle, "seesaw": amusements.seesaw,
    "umbrella": amusements.parasol, "palm tree": plants.palm, "seaweed": plants.seaweed,
    "crystal": plants.crystal, "toadstool": plants.giant_toadstool, "starfish": animals.starfish,
    "snowman": animals.snowman, "bus": rides.bus, "train": rides.engine, "surfer": rides.surfer,
    "skier": rides.skier, "flying saucer": rides.saucer, "beach ball": _beach_ball, "shell": _shell,
    "robot": _robot, "flag": _flag, "scarecrow": _scarecrow,
}  # fmt: skip

# These are named after their passenger, so a scene may have several: "fox in a boat".
_RIDES: dict[str, Maker] = {
    "in a boat": rides.rowing_boat, "in a sailing boat": rides.sailing_boat, "in a bathtub": rides.bathtub,
    "in a swim ring": rides.swim_ring, "in a submarine": rides.submarine, "in a car": rides.open_car,
    "in a hot-air balloon": rides.hot_air_balloon, "in an aeroplane": rides.aeroplane,
    "in a rocket": rides.rocket, "on a sledge": rides.sledge, "on skates": rides.skater,
}  # fmt: skip

# The side of a square as large as the thing. What is not listed is as small as it may be.
_SIZES = {
    128: "barn, windmill, castle, pirate ship, crane, launch pad, big wheel, school, snowy house",
    110: "house, hospital, circus tent, merry-go-round, palm tree, whale, greenhouse, bus, train",
    90: "cow, horse, tractor, deer, mammoth, market stall, Christmas tree, fountain, igloo, umbrella",
    80: "slide, sun, donkey, llama, beach hut, snowman, Earth, planet, octopus, dolphin, scarecrow",
}
_SIZE_OF = {name: size for size, names in _SIZES.items() for name in names.split(", ")}

# What a child would also call a thing that a figure's traits name in another way.
_ALSO_CALLED = {
    "hound": "dog", "poodle": "dog", "piglet": "pig", "bunny": "rabbit", "chipmunk": "squirrel",
    "balloon": "red", "doe": "deer", "toadstool": "mushroom", "fish": "blue",
    "corn": "sweetcorn", "seashell": "shell", "lighthouse": "house",
}  # fmt: skip


def thing(name: str) -> Maker:
    """Return the maker of a thing, such as "cow" or "in a boat"."""

    def make(rng: Random) -> Figure:
        size = _SIZE_OF.get(name, 0)
        if name in _EMOJI:
            # Drawn at its final size, so that its lines keep their weight.
            sample = emoji(_EMOJI[name], 100)
            return emoji(_EMOJI[name], 100 * _growth(sample, size)).named(name, name)
        figure = (_DRAWN.get(name) or _RIDES[name])(rng)
        called = f"{figure.name.split()[0]} {name}" if name in _RIDES else name
        return at_size(figure, size).named(called, name)

    return make


def sized(make: Maker, size: float = 0, name: Callable[[str], str] = str) -> Maker:
    """Return a maker of the same figures at a little scene's size. `name` may shorten their names."""

    def make_sized(rng: Random) -> Figure:
        figure = make(rng)
        return replace(at_size(figure, size), name=name(figure.name))

    return make_sized


def at_size(figure: Figure, size: float) -> Figure:
    figure = _trimmed(figure)
    return figure.scaled(_growth(figure, size))


def _trimmed(figure: Figure) -> Figure:
    """Return the figure with the box that it really paints. Curves and turned parts overstate it."""
    left, top = figure.box.left - _PEN, figure.box.top - _PEN
    view = Box(left, top, figure.box.right + _PEN, figure.box.bottom + _PEN)
    alpha = render(f"<defs>{definitions(figure.svg)}</defs>{figure.svg}", view, 1)[..., 3]
    x, y, width, height = cv2.boundingRect((alpha > 127).astype(np.uint8))
    return replace(figure, box=Box(left + x, top + y, left + x + width, top + y + height))


def _growth(figure: Figure, size: float) -> float:
    return max(
        size / math.sqrt(figure.width * figure.height), SHORTEST_SIDE / min(figure.width, figure.height)
    )


def answers_to(figure: Figure, name: str) -> bool:
    """Return whether a child who hears the name might point at the figure, or at something in it."""
    shown = set(_words(" ".join(figure.traits)))
    shown.update([_ALSO_CALLED[word] for word in shown if word in _ALSO_CALLED])
    return bool(name) and shown.issuperset(_words(name))


def _words(text: str) -> list[str]:
    return [word for word in re.split(r"[ -]", text) if word not in ("a", "an", "in", "on", "with")]
