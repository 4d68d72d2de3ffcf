"""Rendered views of the Anchor and the new card on a table, and how many of them are read right."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from benchmarks.referee.stage import FRAME_SIZE, Light, Stage, Viewpoint, random_light
from games.zoomies.art.faces import IDS, YOUR_PET, face_pixels
from games.zoomies.art.pet import Pet, pet_photo
from games.zoomies.art.reader import Seen
from vision.camera.arrays import Array
from vision.loading import Pixels

FACE = (300, 420)
_AREA = np.zeros((600, 1040, 4), np.uint8)  # The part of the table that the camera is aimed at.
_NAMES = ("Luna", "Sir Reginald the Third", "ポチ", "Max")


@dataclass(frozen=True)
class View:
    frame: Pixels
    centres: dict[str, Array]


@cache
def face(card_id: str) -> Pixels:
    return face_pixels(card_id, Pet(), FACE[0])


def lay_out(
    faces: dict[str, Pixels], viewpoint: Viewpoint, rng: np.random.Generator
) -> tuple[Stage, dict[str, Array]]:
    """Up to two cards side by side, each at any angle. Gives where their centres are in the frame."""
    stage, centres = Stage(_AREA, viewpoint, int(rng.integers(2**31))), {}
    for (card_id, picture), x in zip(faces.items(), (265, 775), strict=False):
        middle, centre = np.divide(FACE, 2), np.array([x, 300]) + rng.uniform(-15, 15, 2)
        placed = np.vstack([cv2.getRotationMatrix2D(tuple(middle), rng.uniform(0, 360), 1), [0, 0, 1]])
        placed[:2, 2] += centre - middle
        stage.lay(picture, placed)
        centres[card_id] = stage.to_frame(centre)
    return stage, centres


def plain_view(*card_ids: str) -> Pixels:
    faces = {card_id: face(card_id) for card_id in card_ids}
    return lay_out(faces, Viewpoint(fill=0.4), np.random.default_rng(0))[0].film(light=Light())


def random_view(rng: np.random.Generator) -> View:
    """Any rotation, up to 50 degrees of tilt, poor light and blur; half have glare on a card."""
    faces = {card_id: face(card_id) for card_id in map(str, rng.choice(IDS, 2, replace=False))}
    if YOUR_PET in faces:
        fur = cv2.resize(
            rng.integers(0, rng.choice([30, 256]), (5, 6, 3), np.uint8),
            (660, 540),
            interpolation=cv2.INTER_CUBIC,
        )
        faces[YOUR_PET] = face_pixels(
            YOUR_PET, Pet(str(rng.choice(_NAMES)), pet_photo(fur.astype(np.uint8))), FACE[0]
        )
    viewpoint = Viewpoint(
        rng.uniform(0, 360), rng.uniform(0, 50), rng.uniform(0.1, 0.26), lens=rng.uniform(0, 0.05)
    )
    stage, centres = lay_out(faces, viewpoint, rng)
    x, y = (next(iter(centres.values())) + rng.uniform(-70, 70, 2)) / FRAME_SIZE
    glare = rng.uniform(0.2, 0.6) * (rng.random() < 0.5)
    light = replace(random_light(rng), glare=glare, glare_at=(x, y), blur=rng.uniform(0.6, 2.0))
    return View(stage.film(light=light), centres)


def judge(view: View, reading: list[Seen]) -> Counter[str]:
    """A card that is named but does not lie there is wrong. One that is not named is `not sure`."""
    named = [seen for seen in reading if seen.id]
    right = {
        seen.id
        for seen in named
        if seen.id in view.centres and np.linalg.norm(seen.corners.mean(axis=0) - view.centres[seen.id]) < 30
    }
    return Counter(
        {"right": len(right), "wrong": len(named) - len(right), "not sure": len(view.centres) - len(right)}
    )
