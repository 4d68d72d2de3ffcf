"""A camera with known geometry, which looks at the middle of a 900 x 600 board."""

import math

import numpy as np

from vision.camera.pose import Pose

FRAME = 1280, 720


def looking_from(elevation, distance=1200, bearing=0, focal=1100, mirrored=False):
    """Return the board's pose, and the camera's x, y and height. Angles are in degrees."""
    up, round_ = math.radians(elevation), math.radians(bearing)
    back = np.array([math.cos(up) * math.sin(round_), math.cos(up) * math.cos(round_), math.sin(up)])
    right = np.array([math.cos(round_), -math.sin(round_), 0])
    place = (450, 300, 0) + distance * back
    axes = np.array([-right if mirrored else right, np.cross(back, right), -back])
    lens = np.array([[focal, 0, FRAME[0] / 2], [0, focal, FRAME[1] / 2], [0, 0, 1]])
    return Pose((900, 600), lens @ np.c_[axes[:, :2], -axes @ place]), place
