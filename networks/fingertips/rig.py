"""The rigged hand of Godot XR Tools, as a skin for the puppet's joints, in the puppet's axes and units."""

import base64
import json
from pathlib import Path

import numpy as np
from scipy.sparse import coo_matrix, csgraph

from vision.camera.arrays import Array
from vision.loading import load_picture

_AXES = np.array([[0, 1, 0], [0, 0, -1], [-1, 0, 0]]) * 1000
_WRIST = np.array([0, 16, 6])
"""How far the rig's wrist is moved to lie in the puppet's."""
_DIGITS = np.arange(5, 25).reshape(4, 5)
_THUMB = np.arange(1, 5)
"""Joints, from the wrist outwards. Joint 0 is the wrist."""


class Rig:
    def __init__(self, folder: Path) -> None:
        model = json.loads((folder / "Hand_Nails_R.gltf").read_bytes())
        stored = base64.b64decode(model["buffers"][0]["uri"].partition(",")[2])

        def read(number: int, kind: str) -> Array:
            view = model["bufferViews"][model["accessors"][number]["bufferView"]]
            values = np.frombuffer(stored[view["byteOffset"] :][: view["byteLength"]], kind)
            return values.reshape(model["accessors"][number]["count"], -1)

        vertices, bones, weights = read(0, "f4") @ _AXES.T, read(3, "u1"), read(4, "f4")
        self.triangles = read(5, "u2").reshape(-1, 3).astype(np.int32)
        self._joints = np.linalg.inv(read(6, "f4").reshape(-1, 4, 4))[:, 3, :3] @ _AXES.T
        shares = np.zeros((len(vertices), len(self._joints)))
        np.add.at(shares, (np.arange(len(vertices))[:, None], bones), weights)
        self._weighted = (shares[..., None] * np.c_[vertices, np.ones(len(vertices))][:, None]).reshape(
            len(vertices), -1
        )
        bone = shares.argmax(axis=1)
        self.on_index, self.on_thumb = np.isin(bone, _DIGITS[0, 1:]), np.isin(bone, _THUMB[1:])
        self.on_fingers = np.isin(bone, _DIGITS[1:, 1:])
        edges = self.triangles.ravel(), np.roll(self.triangles, 1, axis=1).ravel()
        piece = csgraph.connected_components(coo_matrix((np.ones(len(edges[0])), edges)))[1]
        self.on_nail = (piece != np.bincount(piece).argmax()) & (bone != 0)
        self.tones = [
            _tones(load_picture(path), read(2, "f4"), vertices) for path in sorted(folder.glob("*.png"))
        ]
        """For the dark skin and the light, each vertex's colour over that of the back of the hand."""

    def skin(self, fingers: list[Array], thumb: Array, girths: Array) -> Array:
        """Return the vertices round four fingers and a thumb, each a row of balls.

        `girths` says for each of the five how much thicker than the rig's it is.
        """
        moves = np.tile(np.c_[np.eye(3), _WRIST], (len(self._joints), 1, 1))
        for chain, balls, girth in zip([*_DIGITS, _THUMB], [*fingers, thumb], girths, strict=True):
            last = balls[-1, :3] - balls[-2, :3]
            goals = np.vstack(
                [balls[:-1, :3], balls[-1, :3] + last / np.linalg.norm(last) * 0.6 * balls[-1, 3]]
            )
            if len(chain) > len(goals):
                goals = np.vstack([self._joints[chain[0]] + _WRIST, goals])
            turn = np.eye(3)
            for joint, rest, start, way in zip(
                chain, np.diff(self._joints[chain], axis=0), goals, np.diff(goals, axis=0), strict=False
            ):
                before, after = np.linalg.norm(rest), np.linalg.norm(way)
                turn = _shortest_turn(turn @ rest / before, way / after) @ turn
                along = np.outer(rest, rest) / before**2
                matrix = turn @ (along * after / before + (np.eye(3) - along) * girth)
                moves[joint] = moves[joint + 1] = np.c_[matrix, start - matrix @ self._joints[joint]]
        return np.asarray(self._weighted @ moves.transpose(0, 2, 1).reshape(-1, 3))


def _shortest_turn(start: Array, end: Array) -> Array:
    skew = np.outer(end, start) - np.outer(start, end)
    return np.asarray(np.eye(3) + skew + skew @ skew / (1 + start @ end + 1e-6))


def _tones(texture: Array, places: Array, vertices: Array) -> Array:
    columns, rows = np.clip(places * len(texture), 0, len(texture) - 1).astype(int).T
    colours = texture[rows, columns, :3].astype(np.float32)
    on_back = (vertices[:, 2] < -10) & (vertices[:, 1] < 80)
    return np.asarray(colours / np.median(colours[on_back], axis=0))
