"""Each device keeps one pet for its YOUR PET card. A room plays with its host's."""

from boards.pack import Picture
from games.zoomies.art.pet import PHOTO_SIZE, Pet
from rules.names import one_line
from webapp.rooms.table import Table
from webapp.storage import Database

MIGRATIONS = (
    """
    CREATE TABLE zoomies_pets (
        device TEXT PRIMARY KEY, name TEXT NOT NULL, sounds_like TEXT NOT NULL, photo BLOB
    )
    """,
)


def pet_of(db: Database, device: str) -> Pet:
    for name, sounds_like, photo in db.read(
        "SELECT name, sounds_like, photo FROM zoomies_pets WHERE device = ?", (device,)
    ):
        return Pet(one_line(name), photo and Picture(photo, "image/jpeg", *PHOTO_SIZE), sounds_like)
    return Pet()


def pet_at(room: Table) -> Pet:
    """A game keeps the pet that it began with, whoever takes over as host."""
    return pet_of(room.resources.db, (room.session and room.setup.started_by) or room.setup.host)


def keep_pet(db: Database, device: str, pet: Pet) -> None:
    with db.write() as sql:
        values = (device, pet.name, pet.sounds_like, pet.photo.data if pet.photo else None)
        sql.execute("INSERT OR REPLACE INTO zoomies_pets VALUES (?, ?, ?, ?)", values)


def forget_pet(db: Database, device: str) -> None:
    with db.write() as sql:
        sql.execute("DELETE FROM zoomies_pets WHERE device = ?", (device,))
