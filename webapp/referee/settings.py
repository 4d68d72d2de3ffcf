"""The host's camera settings, which are saved with the room."""

import secrets
from dataclasses import asdict, dataclass, field, replace

from vision.camera.watcher import Side
from webapp.inputs import Json, read
from webapp.rooms.room import Room
from webapp.rooms.setup import Setup

ANYWHERE, ELSEWHERE = "anywhere", "elsewhere"
_PLACES = (ANYWHERE, *Side, ELSEWHERE)


@dataclass(frozen=True)
class CameraSettings:
    key: str = ""
    """A secret that lets another device, such as a phone, be the camera."""
    printed: bool = False
    """Whether cards come from a printed deck."""
    places: dict[str, str] = field(default_factory=dict)
    """The edge of the board at which each player sits, or `ANYWHERE` or `ELSEWHERE`, by seat id."""
    clips: bool = False
    """Whether disputed calls are kept on disk."""

    def place_of(self, room: Room, seat: int) -> str:
        return self.places.get(str(room.setup.seats[seat].id), ANYWHERE)

    def admits(self, key: str) -> bool:
        return bool(self.key) and secrets.compare_digest(key.encode(), self.key.encode())


def camera_settings(room: Room) -> CameraSettings:
    return CameraSettings(**room.setup.private.get("camera", {}))


def has_camera(setup: Setup) -> bool:
    """Return whether the host has ever set up a camera for this room."""
    return "camera" in setup.private


def update_settings(room: Room, changes: Json) -> CameraSettings:
    """Save the settings that `changes` names, create the key if there is none, and return all settings."""

    def save() -> None:
        old, asked = camera_settings(room), read(changes).mapping("places")
        seats = [str(seat.id) for seat in room.setup.seats if str(seat.id) in asked]
        new = CameraSettings(
            old.key or secrets.token_urlsafe(12),
            changes.get("printed", old.printed) is True,
            old.places | {seat: read(asked).choice(seat, _PLACES) for seat in seats},
            changes.get("clips", old.clips) is True,
        )
        room.change(replace(room.setup, private=room.setup.private | {"camera": asdict(new)}))

    room.run_once(None, save)
    return camera_settings(room)
