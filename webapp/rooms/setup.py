"""A room's setup: its seats and settings, and everything else except the game's record."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from common.errors import InputError
from rules import Strength
from webapp.errors import Refusal
from webapp.inputs import Json

# OpenMoji animal faces. A face tells players apart where a colour alone would not.
FACES = (
    *("1F98A", "1F43C", "1F438", "1F42F", "1F419", "1F984", "1F435", "1F427", "1F981", "1F428"),
    *("1F437", "1F989", "1F430", "1F433", "1F436", "1F431", "1F422", "1F41D", "1F43B", "1F42E"),
    *("1F996", "1F980", "1F439", "1F414", "1F98B", "1F994", "1F9A9", "1F43A", "1F992", "1F420"),
)
BOT_FACE = "1F916"


@dataclass(frozen=True)
class Seat:
    """A player's place in a room.

    `id` stays the same while others come and go. A seat with neither device nor bot is free.
    """

    id: int
    name: str
    art: str
    device: str | None = None
    bot: str | None = None
    settings: Json = field(default_factory=dict)
    own_device: str | None = None
    """The device that the seat was taken from, so that it can be given back."""
    moves: int = 0
    """How often the seat has changed hands. Pages announce each rise."""
    profile: int | None = None
    """The member of the room's roster whose seat this is, on whichever device."""

    @property
    def is_free(self) -> bool:
        return not self.device and not self.bot

    def moved(self, device: str | None, bot: str | None = None) -> Self:
        """Return the seat moved to another device or to a bot. With neither, it is free."""
        if (device, bot) == (self.device, self.bot):
            return self
        own = self.own_device or self.device
        own = None if own == device else own
        return replace(self, device=device, bot=bot, own_device=own, moves=self.moves + 1)


@dataclass(frozen=True)
class Setup:
    game: str
    host: str
    settings: Json
    seats: tuple[Seat, ...] = ()
    private: Json = field(default_factory=dict)
    """Data for the server's own use, which is never sent to a browser."""
    round: int = 0
    """How many games have been started."""
    stopped: bool = False
    seats_made: int = 0
    opened_by_owner: bool = False
    """Whether its host was a browser on the computer that runs zoomin."""
    made_by: str | None = None
    """The key of the request that created the room, so that a repeated request creates no second one."""
    started_by: str | None = None
    """Who was host when the room last left the lobby. A rematch does not change it."""
    waiting: dict[str, str] = field(default_factory=dict)
    """Latecomers' names, by device. They get seats once this game is over."""
    roster: int | None = None
    """The id of the list from which players choose their names, if they do not type them."""

    @property
    def bots(self) -> dict[int, Strength]:
        return {index: Strength(seat.bot) for index, seat in enumerate(self.seats) if seat.bot}

    def seats_of(self, device: str) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.device == device]

    def includes(self, device: str) -> bool:
        return device == self.host or bool(self.seats_of(device))

    def require_host(self, device: str) -> None:
        if device != self.host:
            raise Refusal("Only the host can do that.", 403)

    def seat(self, seat_id: int) -> Seat:
        for seat in self.seats:
            if seat.id == seat_id:
                return seat
        raise Refusal("That player is no longer in the room.", 409)

    def adding(self, name: str, device: str | None, bot: str | None, settings: Json) -> Self:
        self.require_new(name)
        worn = {seat.art for seat in self.seats}
        face = BOT_FACE if bot else next((face for face in FACES if face not in worn), FACES[0])
        seat = Seat(self.seats_made, name, face, device, bot, settings)
        return replace(self, seats=(*self.seats, seat), seats_made=self.seats_made + 1)

    def changing(self, seat: Seat, **changes: Any) -> Self:
        if "name" in changes:
            self.without(seat).require_new(changes["name"])
        return self.replacing(seat, replace(seat, **changes))

    def replacing(self, seat: Seat, changed: Seat) -> Self:
        return replace(self, seats=tuple(changed if each is seat else each for each in self.seats))

    def without(self, seat: Seat) -> Self:
        return replace(self, seats=tuple(each for each in self.seats if each is not seat))

    def without_booking(self, device: str | None) -> Self:
        return replace(self, waiting={each: name for each, name in self.waiting.items() if each != device})

    def has_name(self, name: str) -> bool:
        names = (*(seat.name for seat in self.seats), *self.waiting.values())
        return name.casefold() in map(str.casefold, names)

    def require_new(self, name: str) -> None:
        if self.has_name(name):
            raise InputError(f"somebody here is already called {name}")

    def to_json(self) -> Json:
        return asdict(self)

    @classmethod
    def from_json(cls, value: Json) -> Self:
        return replace(cls(**value), seats=tuple(Seat(**seat) for seat in value["seats"]))
