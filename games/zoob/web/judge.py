"""Judges a build by its structure alone, ignoring the positions and order of its pieces."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from games.zoob.rules.builds import Build, Differences
from games.zoob.rules.pieces import SOCKET

if TYPE_CHECKING:
    import networkx  # Slow to import, so it waits for the first build.

SEARCH_NODES = 2000  # The search then settles for the best match found so far.


def is_same(build: Build, creation: Build) -> bool:
    import networkx

    return bool(networkx.vf2pp_is_isomorphic(_graph(build), _graph(creation), node_label="label"))


def is_connected(build: Build) -> bool:
    import networkx

    return bool(build.pieces) and networkx.is_connected(_graph(build))


def differences(build: Build, creation: Build) -> Differences:
    """Return the joints that differ, after matching pieces so that as many joints as possible agree."""
    shared = _best_pairings(_pairings(build, creation))
    return Differences(
        wrong=tuple(sorted(set(range(len(build.joints))) - {each.built for each in shared})),
        missing=tuple(sorted(set(range(len(creation.joints))) - {each.wanted for each in shared})),
    )


def _graph(build: Build) -> "networkx.Graph[Hashable]":
    """Return the build as a graph of pieces and their used ports.

    Ports of the same sort are interchangeable.
    """
    import networkx

    graph: networkx.Graph[Hashable] = networkx.Graph()
    graph.add_nodes_from((number, {"label": piece.kind}) for number, piece in enumerate(build.pieces))
    for joint in build.joints:
        for end in joint:
            graph.add_node(end, label=build.sort_of(end))
            graph.add_edge(end.piece, end)
        graph.add_edge(*joint)
    return graph


class _Pairing(NamedTuple):
    """A joint of the creation, a similar joint of the build, and the two pairs of pieces that this matches
    up.
    """

    wanted: int
    built: int
    roles: tuple[tuple[int, int], tuple[int, int]]


def _oriented(build: Build) -> Iterator[tuple[int, tuple[str, ...], int, int]]:
    """Yield each joint with its ball first. A joint of two notches is yielded both ways round."""
    for number, (one, other) in enumerate(build.joints):
        for a, b in ((one, other), (other, one)):
            if build.sort_of(a) != SOCKET:
                likeness = (build.sort_of(a), build.pieces[a.piece].kind, build.pieces[b.piece].kind)
                yield number, likeness, a.piece, b.piece


def _pairings(build: Build, creation: Build) -> list[_Pairing]:
    return [
        _Pairing(wanted, built, ((a, p), (b, q)))
        for wanted, likeness, a, b in _oriented(creation)
        for built, its_likeness, p, q in _oriented(build)
        if likeness == its_likeness
    ]


def _best_pairings(pairings: list[_Pairing]) -> list[_Pairing]:
    """Return the maximum common edge subgraph, solved as a 0-1 program with a variable for each pairing and
    role.
    """
    from scipy.optimize import LinearConstraint, milp  # slow to import, and only a wrong build needs it

    if not pairings:
        return []
    roles = dict.fromkeys(role for pairing in pairings for role in pairing.roles)
    column = {role: len(pairings) + number for number, role in enumerate(roles)}
    rows: defaultdict[Hashable, dict[int, int]] = defaultdict(dict)
    for role in roles:  # Pieces of the build and of the creation match one to one.
        rows["part", role[0]][column[role]] = rows["piece", role[1]][column[role]] = 1
    once = len(rows)
    for number, pairing in enumerate(pairings):  # A joint is paired once, and only if its pieces are matched.
        for role in pairing.roles:
            for joint in (("wanted", pairing.wanted), ("built", pairing.built)):
                rows[joint, role] |= {number: 1, column[role]: -1}
    matrix = np.zeros((len(rows), len(pairings) + len(roles)))
    for line, row in zip(matrix, rows.values(), strict=True):
        line[list(row)] = list(row.values())
    chosen = milp(
        [-1] * len(pairings) + [0] * len(roles),
        constraints=LinearConstraint(matrix, ub=[1] * once + [0] * (len(rows) - once)),
        integrality=1,
        bounds=(0, 1),
        options={"node_limit": SEARCH_NODES},
    ).x
    return [pairing for pairing, taken in zip(pairings, chosen, strict=False) if taken > 0.5]
