"""Seeded ways to spoil a value that was valid."""

import copy
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

NUMBERS = (0, 1, -1, 2, 7, 255, 0.5, -0.5, 1e-320, 1e9, -1e9, 2**31, 2**53, 2**63, 10**400, 1e308)
NOT_NUMBERS = (float("nan"), float("inf"), float("-inf"))
TEXTS = (
    *("", " ", "x", "0", "-1", "1e999", "nan", "9" * 30, "9" * 5000, "²", "٣", "x" * 300, "🦊" * 300, "Zoë"),
    *(
        "\0",
        "a\nb",
        "\ud800",
        "\u202e",
        "..",
        "../..",
        "a/b",
        "a\\b",
        "CON",
        "%s {0}",
        "<b>",
        "=1+1",
        "'\"",
        "6x4",
    ),
)
SHAPES: tuple[object, ...] = (None, True, False, [], [[]], [None], [0, 1], ["x"], [{}], {}, {"x": {}})


def junk(rng: Random, words: Sequence[str] = ()) -> Any:
    """`words` are texts that mean something to the reader under test."""
    return copy.deepcopy(rng.choice(rng.choice([NUMBERS + NOT_NUMBERS, TEXTS, SHAPES, words or TEXTS])))


def mutated(document: Any, rng: Random, words: Sequence[str] = ()) -> Any:
    """A copy of a JSON document with one value replaced, nudged, removed or added."""
    root = [copy.deepcopy(document)]
    # Depth first, or the long lists of a large document would get nearly every change.
    by_depth: dict[int, list[tuple[Any, Any]]] = {}
    for depth, container, key in _places(root, 0):
        by_depth.setdefault(depth, []).append((container, key))
    depths = [depth for depth in by_depth if depth or rng.random() < 0.1] or [0]
    container, key = rng.choice(by_depth[rng.choice(depths)])
    value, how = container[key], rng.random()
    if how < 0.15 and container is not root:
        del container[key]
    elif how < 0.3 and words and isinstance(target := value if container is root else container, dict):
        target[rng.choice(words)] = junk(rng, words)
    elif how < 0.5 and type(value) in (int, float):
        container[key] = rng.choice([value + 1, value - 1, -value, value * 1000])
    elif how < 0.5 and isinstance(value, list):
        container[key] = rng.choice([value * 2, value[::-1], value[:1]])
    else:
        container[key] = junk(rng, words)
    return root[0]


def mutated_bytes(data: bytes, rng: Random) -> bytes:
    cut = rng.randrange(len(data) + 1)
    noise = rng.randbytes(rng.choice([1, 2, 9]))
    return rng.choice([b"", noise, data[:cut], data[cut:], data[:cut] + noise + data[cut + len(noise) :]])


def _places(value: Any, depth: int) -> Iterator[tuple[int, Any, Any]]:
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield depth, value, key
            yield from _places(value[key], depth + 1)
