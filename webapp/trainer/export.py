"""A profile's history as CSV that a spreadsheet opens as it is, and never runs."""

import csv
import functools
import io
from collections.abc import Iterable, Sequence

from webapp.services import Services
from webapp.trainer.modes import BESTS
from webapp.trainer.profiles import Profile
from webapp.trainer.results import sections_of

FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def attempts_csv(shared: Services, profile: Profile) -> bytes:
    boards = {entry.id: entry.name for entry in shared.library.entries()}
    rows = shared.db.read(
        """SELECT board, time, mode, card, name, colour, zone, skill, found, ms / 1000.0, misses, hints, gain
        FROM attempts WHERE profile = ? ORDER BY id""",
        (profile.id,),
    )
    columns = (
        "player board time mode card card_name colour zone skill found seconds misses hints rating_change"
    )
    return _csv(columns.split(), ((profile.name, boards.get(board, board), *rest) for board, *rest in rows))


def results_csv(shared: Services, profile: Profile) -> bytes:
    units = {key: section.unit for key, section in (sections_of(shared) | BESTS).items()}
    rows = shared.db.read(
        "SELECT time, section, kind, value FROM results WHERE profile = ? ORDER BY id", (profile.id,)
    )
    return _csv(
        ("player", "time", "section", "kind", "value", "unit"),
        ((profile.name, *row, units.get(row["section"])) for row in rows),
    )


def _csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads "Zoë".


@functools.lru_cache(maxsize=1024)
def _as_text(cell: str) -> str:
    """Spreadsheets take a leading apostrophe to mean text. A semicolon starts a cell in some of them."""
    guarded = ("'" + part if part.lstrip().startswith(FORMULA_SIGNS) else part for part in cell.split(";"))
    return ";".join(guarded)
