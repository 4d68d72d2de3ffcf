"""What ZOOMIES! keeps in memory for one app."""

from dataclasses import dataclass, field
from typing import cast
from weakref import WeakKeyDictionary

from webapp.guards import RateLimit
from webapp.rooms.room import Room
from webapp.services import services
from webapp.zoomies.dealer import Dealer
from webapp.zoomies.voice.table import Microphones


@dataclass
class Parts:
    heavy_requests: RateLimit
    dealers: WeakKeyDictionary[Room, Dealer] = field(default_factory=WeakKeyDictionary)
    microphones: WeakKeyDictionary[Room, Microphones] = field(default_factory=WeakKeyDictionary)
    practising: dict[str, Microphones] = field(default_factory=dict)


def parts() -> Parts:
    return cast(Parts, services().parts["zoomies"])
