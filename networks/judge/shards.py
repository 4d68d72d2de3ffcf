"""Examples on disk, in files that are each made from a seed of their own."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import numpy as np

from networks.judge.artwork import Gallery
from networks.judge.examples import Example, false_examples, rendered_examples
from vision.matching.compute import Array
from vision.matching.judge import Judge

Stacks = dict[str, list[Array]]
"""For each shape of grid, the examples' fields, stacked."""

_RENDERED, _FALSE = 2600, 400


def write_shard(folder: Path, seed: int, gallery: Gallery, judge: Judge | None = None) -> None:
    """Make a shard, unless it is there from an earlier run."""
    path, rng = folder / f"shard-{seed:03}.npz", np.random.default_rng(seed)
    if path.exists():
        return
    by_shape: defaultdict[str, list[Example]] = defaultdict(list)
    for examples, count in (
        (rendered_examples(rng, gallery), _RENDERED),
        (false_examples(rng, gallery, judge), _FALSE),
    ):
        for example in islice((each for each in examples if each.is_decidable), count):
            by_shape["{1}x{0}".format(*example.planes.shape)].append(example)
    arrays = {
        f"{shape} {field}": np.stack(column)
        for shape, examples in by_shape.items()
        for field, column in zip(Example._fields, zip(*examples, strict=True), strict=True)
    }
    with (partial := path.with_suffix(".partial")).open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays)
    partial.replace(path)


def read_shards(paths: Iterable[Path]) -> Stacks:
    shards = [np.load(path) for path in paths]
    shapes = sorted({name.split()[0] for shard in shards for name in shard})
    return {
        shape: [
            np.concatenate([shard[name] for shard in shards if (name := f"{shape} {field}") in shard])
            for field in Example._fields
        ]
        for shape in shapes
    }
