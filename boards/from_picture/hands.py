"""Finding hands over an unknown page, by their colour and shape."""

import cv2
import numpy as np

from vision.camera.arrays import Array, disc, resized, size_of

_SIDE = 320
# From dark to pale, in OpenCV's hue, saturation and value. The hue is turned by 10, so that red is not split.
_SKIN = ((0, 40, 50), (25, 165, 255))
# In pixels at _SIDE. What is broader than an arm is a wooden table or a sandy beach.
_THINNEST, _BROADEST, _LEAST_REACH = 7, 55, 24
_OUTLINED = 0.6
"""So much of the rim of a finger's far half is a sharp edge. A sheen or a shadow has none."""


def skin_mask(frame: Array) -> Array:
    """Return a small mask of skin colours. It includes wood and drawn faces."""
    return _skin(_small(frame))


def finger_mask(frame: Array) -> Array:
    """Return a mask, of the frame's size, of the fingers that reach in from its edge."""
    small = _small(frame)
    skin = _skin(small)
    bulk: Array = cv2.dilate(cv2.morphologyEx(skin, cv2.MORPH_OPEN, disc(_BROADEST)), disc(5))
    open_ground = cv2.copyMakeBorder(~bulk[1:-1, 1:-1], 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    reach = cv2.distanceTransform(open_ground, cv2.DIST_L2, 3)
    is_sharp = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, disc(5)).max(axis=2) > 20
    fingers = np.zeros_like(skin)
    for outline in cv2.findContours(cv2.subtract(skin, bulk), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        rim = tuple(outline[:, 0, ::-1].T.astype(int))
        near, far = reach[rim].min(), reach[rim].max()
        if near < 3 and far > _LEAST_REACH and is_sharp[rim][reach[rim] > far / 2].mean() > _OUTLINED:
            cv2.drawContours(fingers, [outline], 0, 255, -1)
    return cv2.resize(
        cv2.dilate(cv2.min(fingers, skin), disc(5)), size_of(frame), interpolation=cv2.INTER_NEAREST
    )


def _small(frame: Array) -> Array:
    return cv2.GaussianBlur(resized(frame, _SIDE / max(size_of(frame)))[0], (0, 0), 1)


def _skin(small: Array) -> Array:
    hsv = cv2.cvtColor(small, cv2.COLOR_RGB2HSV)
    hsv[..., 0] = (hsv[..., 0] + 10) % 180
    return cv2.morphologyEx(cv2.inRange(hsv, *map(np.array, _SKIN)), cv2.MORPH_OPEN, disc(_THINNEST))
