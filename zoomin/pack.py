"""The public, read-only interface of a board pack."""

import os
from dataclasses import dataclass, field
from typing import Self

from boards import pack as stored
from vision.loading import Pixels
from vision.matching import Match


@dataclass(frozen=True)
class Card:
    """A card of a `Pack`. `places` holds every copy on the board, the best first."""

    id: int
    colour: str
    zone: int
    places: tuple[Match, ...]
    _picture: stored.Picture = field(repr=False)

    @property
    def picture(self) -> Pixels:
        """Return the illustration as a read-only RGB or RGBA array."""
        return _read_only(self._picture)


@dataclass(frozen=True, repr=False)
class Pack:
    """A board with its grid and cards. Get one from `Pack.open`."""

    name: str
    grid: str
    """Columns x rows, as `Index` takes it."""
    cards: tuple[Card, ...]
    _stored: stored.Pack

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Self:
        """Read a pack's folder or zip file, and check all of it."""
        pack = stored.read_pack(path)
        return cls(pack.name, str(pack.grid), tuple(_card(card, pack) for card in pack.cards), pack)

    @property
    def board(self) -> Pixels:
        """Return the board's picture as a read-only RGB array."""
        return _read_only(self._stored.board)

    def __repr__(self) -> str:
        return f"<zoomin.Pack {self.name!r} of {len(self.cards)} cards, grid {self.grid}>"


def _card(card: stored.Card, pack: stored.Pack) -> Card:
    places = []
    for place in card.places:
        first, second, third, fourth = place.corners
        corners = first, second, third, fourth
        zone = pack.zone_of(place.x, place.y)
        places.append(Match(place.x, place.y, corners, place.angle, place.scale, place.score, zone=zone))
    return Card(card.id, card.colour, card.zone, tuple(places), card.picture)


def _read_only(picture: stored.Picture) -> Pixels:
    pixels = picture.pixels.view()
    pixels.flags.writeable = False
    return pixels
