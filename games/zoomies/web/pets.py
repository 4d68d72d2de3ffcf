"""Stores one pet for each device's YOUR PET card. A game plays with a copy of its host's."""

import sqlite3
from collections.abc import Sequence

from boards.pack import Picture
from games.zoomies.art.pet import PHOTO_SIZE, Pet
from games.zoomies.rules import GAME
from rules.names import one_line
from webapp.rooms.state import RoomState
from webapp.storage import Database

MIGRATIONS = (
    """
    CREATE TABLE zoomies_pets (
        device TEXT PRIMARY KEY, name TEXT NOT NULL, sounds_like TEXT NOT NULL, photo BLOB
    )
    """,
    # A copy whose `device` is null is of a forgotten pet. The trigger deletes it, however its game ends.
    """
    CREATE TABLE zoomies_game_pets (
        code TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
        device TEXT, name TEXT NOT NULL, sounds_like TEXT NOT NULL, photo BLOB
    );
    INSERT INTO zoomies_game_pets
        SELECT code, device, name, sounds_like, photo FROM rooms JOIN zoomies_pets
        ON device = CASE WHEN json_valid(setup) AND json_extract(setup, '$.game') = 'zoomies'
            THEN coalesce(json_extract(setup, '$.started_by'), json_extract(setup, '$.host')) END
        WHERE record IS NOT NULL;
    CREATE TRIGGER zoomies_forgotten_pets AFTER UPDATE OF playing ON rooms
    WHEN old.playing AND NOT new.playing BEGIN
        DELETE FROM zoomies_game_pets WHERE code = new.code AND device IS NULL;
    END
    """,
)


def pet_of(db: Database, device: str) -> Pet:
    """Return the pet that a device has saved, or the default one."""
    return _pet_in(db.read("SELECT * FROM zoomies_pets WHERE device = ?", (device,)))


def pet_at(room: RoomState) -> Pet:
    """Return the pet that the room's game began with; in the lobby, the host's."""
    db = room.resources.db
    if room.session is None:
        return pet_of(db, room.setup.host)
    return _pet_in(db.read("SELECT * FROM zoomies_game_pets WHERE code = ?", (room.code,)))


def copy_pet_to_game(room: RoomState) -> None:
    """Give a game that is starting its own copy of the pet, so that no later edit reaches it."""
    if room.setup.game != GAME.name:
        return
    with room.resources.db.write() as sql:
        sql.execute("DELETE FROM zoomies_game_pets WHERE code = ?", (room.code,))
        sql.execute(
            "INSERT INTO zoomies_game_pets SELECT ?, * FROM zoomies_pets WHERE device = ?",
            (room.code, room.setup.started_by),
        )


def keep_pet(db: Database, device: str, pet: Pet) -> None:
    with db.write() as sql:
        values = (device, pet.name, pet.sounds_like, pet.photo.data if pet.photo else None)
        sql.execute("INSERT OR REPLACE INTO zoomies_pets VALUES (?, ?, ?, ?)", values)


def forget_pet(db: Database, device: str) -> None:
    """Delete a device's pet and its copies. A game in progress keeps its copy until it ends."""
    with db.write() as sql:
        sql.execute("DELETE FROM zoomies_pets WHERE device = ?", (device,))
        sql.execute("UPDATE zoomies_game_pets SET device = NULL WHERE device = ?", (device,))
        sql.execute(
            "DELETE FROM zoomies_game_pets "
            "WHERE device IS NULL AND code NOT IN (SELECT code FROM rooms WHERE playing)"
        )


def _pet_in(rows: Sequence[sqlite3.Row]) -> Pet:
    if not rows:
        return Pet()
    name, photo, sounds_like = (rows[0][key] for key in ("name", "photo", "sounds_like"))
    return Pet(one_line(name), photo and Picture(photo, "image/jpeg", *PHOTO_SIZE), sounds_like)
