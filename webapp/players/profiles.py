"""Profiles, and who may use them: the computer that runs zoomin all, any other device only its own."""

import itertools
import secrets
import sqlite3
from dataclasses import dataclass

from vision.errors import InputError
from webapp.errors import Refusal
from webapp.rooms.room import Room
from webapp.rooms.setup import FACES
from webapp.services import Services
from webapp.storage import Database

MAX_PROFILES = 2000
FIRST_NAME = "Me"
_OF_DEVICE = """SELECT profiles.* FROM profiles JOIN profile_devices ON profile = id WHERE device = ?
    ORDER BY profile_devices.rowid DESC"""


@dataclass(frozen=True)
class Profile:
    id: int
    name: str
    art: str
    key: str
    """Whoever has it may use the profile on a device of their own."""


def of_device(db: Database, device: str) -> list[Profile]:
    """Those that a device has used, its current one first."""
    return [Profile(**row) for row in db.read(_OF_DEVICE, (device,))]


def visible(db: Database, device: str, owner: bool) -> list[Profile]:
    """The device's current profile comes first."""
    own = of_device(db, device)
    everybody = [Profile(**row) for row in db.read("SELECT * FROM profiles ORDER BY id")] if owner else []
    return own + [profile for profile in everybody if profile not in own]


def with_key(db: Database, key: str) -> Profile | None:
    return next((Profile(**row) for row in db.read("SELECT * FROM profiles WHERE key = ?", (key,))), None)


def create(db: Database, device: str, name: str) -> Profile:
    with db.write() as sql:
        count, newest = sql.execute("SELECT count(*), max(id) FROM profiles").fetchone()
        if count >= MAX_PROFILES:
            raise Refusal(f"zoomin holds at most {MAX_PROFILES:,} profiles. Delete one first.", 409)
        row = sql.execute(
            "INSERT INTO profiles (name, art, key) VALUES (?, ?, ?) RETURNING *",
            (name, FACES[(newest or 0) % len(FACES)], secrets.token_urlsafe(16)),
        ).fetchone()
        choose(db, device, row["id"])
    return Profile(**row)


def choose(db: Database, device: str, profile: int) -> None:
    with db.write() as sql:
        sql.execute("REPLACE INTO profile_devices VALUES (?, ?)", (device, profile))


def edit(db: Database, profile: Profile, name: str, art: str) -> None:
    with db.write() as sql:
        sql.execute("UPDATE profiles SET name = ?, art = ? WHERE id = ?", (name, art, profile.id))


def require_new_name(name: str, others: list[Profile]) -> None:
    if any(other.name.casefold() == name.casefold() for other in others):
        raise InputError(f"there is already a player called {name}")


def delete(shared: Services, profile: Profile) -> None:
    """With its history, and with the rooms in which it practised, whose logs are history too."""
    query = "SELECT code FROM rooms WHERE json_valid(setup) AND json_extract(setup, '$.private.profile') = ?"
    for row in shared.db.read(query, (profile.id,)):
        shared.rooms.delete(row["code"])
    with shared.db.write() as sql:
        sql.execute("DELETE FROM profiles WHERE id = ?", (profile.id,))


def current_or_first(db: Database, device: str, name: str | None = None) -> Profile:
    """Nobody has to sign up before they play: a device's first profile makes itself."""
    with db.write() as sql:
        if own := _own(sql, device):
            return own[0]
        taken = {row["name"] for row in sql.execute("SELECT name FROM profiles")}
        numbered = (f"{FIRST_NAME} {number}" for number in itertools.count(2))
        free = next(each for each in itertools.chain([FIRST_NAME], numbered) if each not in taken)
        return create(db, device, name or free)


def of_seat(room: Room, index: int) -> int | None:
    """Whose history a seat's play belongs to, if anybody's."""
    setup, db = room.setup, room.resources.db
    seat = setup.seats[index]
    if seat.device is None:
        return None
    with db.write() as sql:
        own = _own(sql, seat.device)
    if "profile" in setup.private:
        return next((profile.id for profile in own if profile.id == setup.private["profile"]), None)
    if namesake := next(
        (profile for profile in own if profile.name.casefold() == seat.name.casefold()), None
    ):
        return namesake.id
    only_person = sum(not each.bot for each in setup.seats) == 1
    if len(setup.seats_of(seat.device)) > 1 or not (own or only_person):
        return None
    unnamed = seat.name.removeprefix("Player ").isdigit()
    return current_or_first(db, seat.device, None if unnamed else seat.name).id


def _own(sql: sqlite3.Connection, device: str) -> list[Profile]:
    """As `of_device`, with what the open transaction has added."""
    return [Profile(**row) for row in sql.execute(_OF_DEVICE, (device,))]
