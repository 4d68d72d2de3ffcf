"""What ZOOMIES! keeps in memory for one app."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from games.zoomies.voice.microphones import Microphones
from games.zoomies.web.dealer import Dealer
from webapp.guards import RateLimit
from webapp.inputs import Json
from webapp.rooms.room import Room
from webapp.services import services


@dataclass
class Memory:
    heavy_requests: RateLimit
    dealers: WeakKeyDictionary[Room, Dealer] = field(default_factory=WeakKeyDictionary)
    microphones: WeakKeyDictionary[Room, Microphones] = field(default_factory=WeakKeyDictionary)
    practising: dict[str, Microphones] = field(default_factory=dict)
    saved_drills: dict[str, Json] = field(default_factory=dict)
    """The latest replies, by their request's key."""


def memory() -> Memory:
    return services().parts[Memory]
