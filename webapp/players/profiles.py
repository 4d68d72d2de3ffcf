"""Players' profiles. The computer that runs zoomin may use all of them, and any other device only its own."""

import itertools
import secrets
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, replace

from common.errors import InputError
from webapp.errors import Refusal
from webapp.rooms.room import Room
from webapp.rooms.setup import FACES, Seat
from webapp.rooms.state import RoomState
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
    """A secret that lets another device use the profile."""


def of_device(db: Database, device: str) -> list[Profile]:
    """Return the profiles that a device has used, its current one first."""
    return [Profile(**row) for row in db.read(_OF_DEVICE, (device,))]


def visible(db: Database, device: str, owner: bool) -> list[Profile]:
    """Return the profiles that a device may use, its current one first."""
    own = of_device(db, device)
    everybody = [Profile(**row) for row in db.read("SELECT * FROM profiles ORDER BY id")] if owner else []
    return own + [profile for profile in everybody if profile not in own]


def with_key(db: Database, key: str) -> Profile | None:
    return next((Profile(**row) for row in db.read("SELECT * FROM profiles WHERE key = ?", (key,))), None)


def create(db: Database, device: str, name: str) -> Profile:
    """Add a profile, and make it the device's current one."""
    with db.write():
        profile = add(db, name)
        choose(db, device, profile.id)
    return profile


def add(db: Database, name: str) -> Profile:
    with db.write() as sql:
        count, newest = sql.execute("SELECT count(*), max(id) FROM profiles").fetchone()
        if count >= MAX_PROFILES:
            raise Refusal(f"zoomin holds at most {MAX_PROFILES:,} profiles. Delete one first.", 409)
        row = sql.execute(
            "INSERT INTO profiles (name, art, key) VALUES (?, ?, ?) RETURNING *",
            (name, FACES[(newest or 0) % len(FACES)], secrets.token_urlsafe(16)),
        ).fetchone()
    return Profile(**row)


def choose(db: Database, device: str, profile: int) -> None:
    with db.write() as sql:
        sql.execute("REPLACE INTO profile_devices VALUES (?, ?)", (device, profile))


def edit(db: Database, profile: Profile, name: str, art: str) -> None:
    with db.write() as sql:
        sql.execute("UPDATE profiles SET name = ?, art = ? WHERE id = ?", (name, art, profile.id))


def class_names(db: Database) -> dict[int, str]:
    """Return the name of each pupil's class, by the id of their profile."""
    return {row[0]: row[1] for row in db.read("SELECT profile, name FROM pupils JOIN classes ON id = class")}


def require_new_name(db: Database, name: str, known: list[Profile], own: int = 0) -> None:
    """Refuse the name of a known profile but `own`. A pupil's need only differ from their classmates'."""
    classes = class_names(db)
    others = (each for each in known if each.id != own and classes.get(each.id) == classes.get(own))
    if any(other.name.casefold() == name.casefold() for other in others):
        raise InputError(f"there is already a player called {name}")


def delete(shared: Services, *ids: int) -> None:
    """Delete profiles, their histories, and the rooms in which they played alone."""
    query = "SELECT code FROM rooms WHERE json_valid(setup) AND json_extract(setup, '$.private.profile') = ?"
    for profile in ids:
        for row in shared.db.read(query, (profile,)):
            shared.rooms.delete(row["code"])
    with shared.db.write() as sql:
        sql.executemany("DELETE FROM profiles WHERE id = ?", [(profile,) for profile in ids])


def current_or_first(db: Database, device: str, name: str | None = None) -> Profile:
    """Return the device's current profile, creating one if it has none, so that nobody has to sign up."""
    with db.write() as sql:
        if own := _own(sql, device):
            return own[0]
        taken = {row["name"] for row in sql.execute("SELECT name FROM profiles")}
        numbered = (f"{FIRST_NAME} {number}" for number in itertools.count(2))
        free = next(each for each in itertools.chain([FIRST_NAME], numbered) if each not in taken)
        return create(db, device, name or free)


def bind_seats(room: Room) -> None:
    """Record each seat's profile as the round starts, so that switching profiles later does not move its
    results.
    """
    players = [_player(room, seat) for seat in room.setup.seats]
    setup = room.setup
    private = {key: value for key, value in setup.private.items() if key != "profile"}
    private["profiles"] = [player and player.id for player in players]
    if len(players) == 1 and (alone := players[0]):
        private["profile"] = alone.id  # Deleting the profile then deletes the room.
        seat = setup.seats[0]
        setup = setup.changing(seat, name=alone.name if _is_unnamed(seat) else seat.name, art=alone.art)
    room.change(replace(setup, private=private))


def of_seat(room: RoomState, index: int) -> Profile | None:
    """Return the profile that a seat was bound to when the round started, or None."""
    seat, private = room.setup.seats[index], room.setup.private
    return next(
        (each for each in _of_seats_device(room, seat) if each.id == private["profiles"][index]), None
    )


def credited(room: RoomState, index: int) -> int | None:
    """Return the id of the profile whose history a seat's play goes to, or None.

    A pupil's device may add to that history but not read it, so `of_seat` does not know a pupil.
    """
    seat = room.setup.seats[index]
    if seat.profile:
        return seat.profile if seat.device else None
    profile = of_seat(room, index)
    return profile.id if profile else None


def _player(room: Room, seat: Seat) -> Profile | None:
    """Return the profile that a seat should be bound to, or None.

    That is the device's profile of the same name. A device's only seat otherwise gets the room's last
    profile, or the device's current one. Tablets that a group shares change hands, so there a new name gets
    a new profile.
    """
    if seat.profile:
        return None
    setup = room.setup
    own = sorted(_of_seats_device(room, seat), key=lambda each: each.id != setup.private.get("profile"))
    if namesake := next((each for each in own if each.name.casefold() == seat.name.casefold()), None):
        return namesake
    if seat.device is None or len(setup.seats_of(seat.device)) > 1:
        return None
    if room.game.own_screens and not _is_unnamed(seat):
        with suppress(Refusal):
            return create(room.resources.db, seat.device, seat.name)
        return None
    if not own and (room.game.keeps_scores or sum(not each.bot for each in setup.seats) == 1):
        with suppress(Refusal):  # The game goes ahead even if no more profiles can be made.
            return current_or_first(room.resources.db, seat.device, None if _is_unnamed(seat) else seat.name)
    return own[0] if own else None


def _is_unnamed(seat: Seat) -> bool:
    return seat.name.removeprefix("Player ").isdigit()


def _of_seats_device(room: RoomState, seat: Seat) -> list[Profile]:
    with room.resources.db.write() as sql:
        return _own(sql, seat.device) if seat.device else []


def _own(sql: sqlite3.Connection, device: str) -> list[Profile]:
    """Return the device's profiles, including any that the open transaction has added."""
    return [Profile(**row) for row in sql.execute(_OF_DEVICE, (device,))]
