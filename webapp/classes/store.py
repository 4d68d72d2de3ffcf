"""Stores classes. A pupil is a profile that belongs to a class, and to no device."""

from collections.abc import Sequence
from dataclasses import dataclass

from common.errors import InputError
from webapp.errors import Refusal
from webapp.players import profiles
from webapp.rooms.roster import Member
from webapp.services import Services
from webapp.storage import Database

MAX_PUPILS = 60


@dataclass(frozen=True)
class SchoolClass:
    id: int
    name: str


@dataclass(frozen=True)
class Pupil:
    id: int
    """The id of their profile."""
    name: str
    art: str
    seconds: int | None
    """Their own time for a card, if they have one."""


def every_class(db: Database) -> list[SchoolClass]:
    return [SchoolClass(*row) for row in db.read("SELECT id, name FROM classes ORDER BY name COLLATE NOCASE")]


def get(db: Database, class_id: int) -> SchoolClass:
    for each in every_class(db):
        if each.id == class_id:
            return each
    raise Refusal("There is no such class. It may have been deleted.", 404)


def pupils_of(db: Database, class_id: int) -> list[Pupil]:
    """Return the pupils in the order in which they were added, which is the register's."""
    query = (
        "SELECT id, name, art, seconds FROM pupils JOIN profiles ON id = profile WHERE class = ? ORDER BY id"
    )
    return [Pupil(*row) for row in db.read(query, (class_id,))]


def roster(db: Database, class_id: int) -> list[Member]:
    """Return the pupils as a room lists them, in alphabetical order."""
    pupils = sorted(pupils_of(db, class_id), key=lambda pupil: pupil.name.casefold())
    return [
        Member(each.id, each.name, each.art, {"seconds": each.seconds} if each.seconds else {})
        for each in pupils
    ]


def create(db: Database, name: str, names: Sequence[str]) -> int:
    with db.write() as sql:
        _require_new_name(db, name)
        (class_id,) = sql.execute("INSERT INTO classes (name) VALUES (?) RETURNING id", (name,)).fetchone()
        add_pupils(db, class_id, names)
    return int(class_id)


def rename(db: Database, school_class: SchoolClass, name: str) -> None:
    with db.write() as sql:
        _require_new_name(db, name, school_class)
        sql.execute("UPDATE classes SET name = ? WHERE id = ?", (name, school_class.id))


def newcomers(db: Database, class_id: int | None, names: Sequence[str]) -> list[str]:
    """Return the names that the class lacks, so that a longer register can be pasted again."""
    known = {pupil.name.casefold() for pupil in pupils_of(db, class_id)} if class_id else set()
    new = [name for name in names if name.casefold() not in known]
    if len(known) + len(new) > MAX_PUPILS:
        raise InputError(f"that makes {len(known) + len(new)} pupils, and a class has at most {MAX_PUPILS}")
    return new


def add_pupils(db: Database, class_id: int, names: Sequence[str]) -> None:
    if not names:
        raise InputError("there is no name in that list: paste or type one pupil on each line")
    with db.write() as sql:
        for name in newcomers(db, class_id, names):
            sql.execute("INSERT INTO pupils VALUES (?, ?, NULL)", (profiles.add(db, name).id, class_id))


def edit_pupil(db: Database, class_id: int, pupil: Pupil) -> None:
    with db.write() as sql:
        for other in pupils_of(db, class_id):
            if other.id != pupil.id and other.name.casefold() == pupil.name.casefold():
                raise InputError(f"this class already has a pupil called {pupil.name}")
        sql.execute("UPDATE profiles SET name = ? WHERE id = ?", (pupil.name, pupil.id))
        sql.execute("UPDATE pupils SET seconds = ? WHERE profile = ?", (pupil.seconds, pupil.id))


def room_codes(db: Database, class_id: int) -> list[str]:
    query = "SELECT code FROM rooms WHERE json_valid(setup) AND json_extract(setup, '$.roster') = ?"
    return [code for (code,) in db.read(query, (class_id,))]


def delete(shared: Services, class_id: int) -> None:
    """Delete a class, its rooms, and its pupils with their histories."""
    for code in room_codes(shared.db, class_id):
        shared.rooms.delete(code)
    profiles.delete(shared, *(pupil.id for pupil in pupils_of(shared.db, class_id)))
    with shared.db.write() as sql:
        sql.execute("DELETE FROM classes WHERE id = ?", (class_id,))


def _require_new_name(db: Database, name: str, own: SchoolClass | None = None) -> None:
    if any(each != own and each.name.casefold() == name.casefold() for each in every_class(db)):
        raise InputError(f"there is already a class called {name}")
