"""Writes CSV files that spreadsheets open safely."""

import csv
import functools
import io
import itertools
from collections.abc import Iterator, Sequence

BATCH = 2000
FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def csv_lines(header: str, rows: Iterator[Sequence[object]]) -> Iterator[bytes]:
    """Yield a CSV file in pieces. Pass each cell that a user wrote through `as_text`."""
    yield f"{header}\r\n".encode("utf-8-sig")  # Without the byte order mark, Excel misreads "Zoë".
    while batch := list(itertools.islice(rows, BATCH)):
        csv.writer(text := io.StringIO()).writerows(batch)
        yield text.getvalue().encode()


@functools.lru_cache(maxsize=1024)
def as_text(cell: str) -> str:
    """Escape a formula with an apostrophe.

    Some spreadsheets split cells at semicolons, so each part is escaped.
    """
    guarded = ("'" + part if part.lstrip().startswith(FORMULA_SIGNS) else part for part in cell.split(";"))
    return ";".join(guarded)
