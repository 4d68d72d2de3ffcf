"""Stores a profile's scores and times, grouped into the sections of the progress page."""

from dataclasses import dataclass
from itertools import groupby
from statistics import median

from webapp.players import moments, profiles
from webapp.rooms.room import Room, Step
from webapp.services import Services
from webapp.storage import Database

RECENT = 10


@dataclass(frozen=True)
class Section:
    key: str
    """The name that is stored with each result."""
    title: str
    art: str
    heading: str = "Kind"
    unit: str = "ms"
    """Either "ms" or a singular noun, such as "point"."""
    lower_is_better: bool = True
    url: str = ""
    """The page on which it is played."""


@dataclass(frozen=True)
class Result:
    section: str
    kind: str
    """The label of its row on the progress page."""
    value: float | None
    """None for a try that failed."""


@dataclass(frozen=True)
class Standing:
    """A summary of results.

    `recent` is the median of the last ten. The three figures are None until a try succeeds.
    """

    best: float | None
    median: float | None
    recent: float | None
    tries: int
    right: int


class _Sections(dict[str, Section]):
    """The registered sections, by key."""


def sections_of(shared: Services) -> dict[str, Section]:
    return shared.parts.get_or_create(_Sections)


def add_section(shared: Services, section: Section) -> None:
    sections_of(shared)[section.key] = section


def record_in_room(room: Room, step: Step, seat: int, result: Result) -> None:
    """Store a seat's result from a room's listener. An undo removes it again."""
    if profile := profiles.of_seat(room, seat):
        _insert(room.resources.db, profile.id, result, moments.game_id(room, step.after), len(step.after.log))


def take_back(room: Room, step: Step) -> None:
    if any(event["type"] == "undone" for event in step.events):
        since = moments.game_id(room, step.after), step.after.undone_steps[-1].start
        with room.resources.db.write() as sql:
            sql.execute("DELETE FROM results WHERE game = ? AND step > ?", since)


def record(db: Database, profile: int, result: Result) -> None:
    """Store a result that belongs to no room."""
    _insert(db, profile, result, None, None)


def standings(shared: Services, device: str, section: str) -> dict[str, Standing]:
    """Return the standings of the device's current profile in a section, by kind."""
    own = profiles.of_device(shared.db, device)
    return standings_of(shared.db, own[0].id, sections_of(shared)[section]) if own else {}


def standings_of(db: Database, profile: int, section: Section) -> dict[str, Standing]:
    query = "SELECT kind, value FROM results WHERE profile = ? AND section = ? ORDER BY kind, id"
    return {
        kind: _standing([row[1] for row in rows], section)
        for kind, rows in groupby(db.read(query, (profile, section.key)), lambda row: row[0])
    }


def _standing(tries: list[float | None], section: Section) -> Standing:
    values = [value for value in tries if value is not None]
    if not values:
        return Standing(None, None, None, len(tries), 0)
    best = min(values) if section.lower_is_better else max(values)
    return Standing(best, median(values), median(values[-RECENT:]), len(tries), len(values))


def _insert(db: Database, profile: int, result: Result, game: str | None, step: int | None) -> None:
    with db.write() as sql:
        sql.execute(
            "INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            (profile, moments.now().isoformat(), game, step, result.section, result.kind, result.value),
        )
