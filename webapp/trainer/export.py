"""A profile's history as CSV that a spreadsheet opens as it is, and never runs."""

import csv
import functools
import io
import itertools
from collections.abc import Iterable, Sequence

from webapp.services import Services
from webapp.trainer.modes import BESTS
from webapp.trainer.profiles import Profile
from webapp.trainer.results import sections_of

FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def attempts_csv(shared: Services, profile: Profile) -> bytes:
    boards = {entry.id: entry.name for entry in shared.library.entries()}
    rows = shared.db.read(
        """SELECT board, name, card, colour, zone, time, mode, skill, found, ms / 1000.0, misses, hints, gain
        FROM attempts WHERE profile = ? ORDER BY id""",
        (profile.id,),
    )
    return _csv(
        "player,board,picture,card,colour,zone,time,mode,skill,found,seconds,misses,hints,rating_change",
        (
            (_as_text(profile.name), _as_text(boards.get(row[0], row[0])), _as_text(row[1] or ""), *row[2:])
            for row in rows
        ),
    )


def results_csv(shared: Services, profile: Profile) -> bytes:
    units = {key: section.unit for key, section in (sections_of(shared) | BESTS).items()}
    query = "SELECT time, section, kind, value FROM results WHERE profile = ? ORDER BY id"
    return _csv(
        "player,time,section,kind,value,unit",
        (
            (_as_text(profile.name), time, section, _as_text(kind), value, units.get(section))
            for time, section, kind, value in shared.db.read(query, (profile.id,))
        ),
    )


def _csv(header: str, rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(itertools.chain([header.split(",")], rows))
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads "Zoë".


@functools.lru_cache(maxsize=1024)
def _as_text(cell: str) -> str:
    """Spreadsheets take a leading apostrophe to mean text. A semicolon starts a cell in some of them."""
    guarded = ("'" + part if part.lstrip().startswith(FORMULA_SIGNS) else part for part in cell.split(";"))
    return ";".join(guarded)
