"""`WebGame`, the base class that connects a game's rules to rooms, the lobby and the home page."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules import Action, Game, Sender, Session, Strength
from webapp.inputs import Json
from webapp.resources import Resources
from webapp.rooms.forms import Field
from webapp.rooms.setup import Setup
from webapp.rooms.state import RoomState


@dataclass(frozen=True)
class Input:
    """Something that a device or a referee asks a room to do."""

    kind: str
    seat: int | None = None
    data: Json = field(default_factory=dict)
    by: Sender = Sender.PLAYER
    race: int | None = None
    """The race that the sender was looking at."""
    at: int | None = None
    """When it was really made, in room time. It is accepted only within the source's known delay."""
    source: str = ""
    """A device, or a name given to `Room.expect_delay`."""
    key: str | None = None
    """Inputs with the same key count once."""


@dataclass(frozen=True)
class Start:
    """A button on the home page. It opens a room with `seats` players on this device."""

    label: str
    art: str
    seats: int
    at_once: bool = False
    settings: Json = field(default_factory=dict)


TOGETHER = (Start("Round one screen", "1F4BB", seats=2), Start("A phone each", "1F4F1", seats=0))


class WebGame:
    """A game's web side.

    Subclass it, and list an instance in a plugin's `games`. Methods run under the room's lock.
    """

    rules: Game[Any]
    art: str
    blurb: str = ""
    module: str
    """The view's path under `/static/`. It exports `mount(room, stage)`."""
    stylesheet: str = ""
    rules_template: str = ""
    starts: Sequence[Start] = TOGETHER
    """The home page's buttons. With none, the game is not listed, and only the server creates its rooms."""
    order: int = 50
    needs_board: bool = False
    """Whether the home page waits for the first board before it opens a room."""
    keeps_scores: bool = False
    """Whether every player's result goes to a profile, so that a device without one is given one."""
    own_screens: bool = False
    """Whether every player plays alone on a screen, so that no answer affects another player's.

    A device then holds one seat, an answer is judged at once, and a free seat holds nobody up. A class can
    play such a game.
    """
    personal_events: Collection[str] = ()
    """The types of event that other players need not hear. A step that has no others skips their screens."""
    seat_fields: Sequence[Field] = ()
    nouns: Mapping[str, str] = {}
    """What Undo calls each kind of action that it may take back. A plural adds an s."""
    holdable: Collection[str] = ()
    """The kinds of input that a shared screen may hold while it asks who made them."""
    secret: str = ""
    """The name of what only a seat's own screen may show, such as "secret card".

    Moving the seat warns of it.
    """

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def title(self) -> str:
        return self.rules.title

    def fields(self, resources: Resources) -> Sequence[Field]:
        """Return the fields of the lobby's form."""
        return ()

    def options(self, room: RoomState) -> Json:
        """Return the rules' options for `room.setup`. The room adds `players`."""
        return dict(room.setup.settings)

    def translate(self, room: RoomState, session: Session[Any], given: Input) -> Input:
        """Turn an input into the action that the rules get. `session` is the game at the time of the input.

        To give a verdict, return `replace(given, kind=..., data=..., by=Sender.REFEREE)`.
        """
        return given

    def follow_up(self, room: RoomState, session: Session[Any], given: Input) -> Sequence[Input]:
        """Return the actions that the server takes as the host straight after an input."""
        return ()

    def bots(self, room: RoomState, session: Session[Any]) -> Mapping[int, Strength]:
        """Return the bots that may act now."""
        return room.setup.bots

    def eligible_seats(self, session: Session[Any], kind: str, at: int) -> Collection[int]:
        """Return the seats that may make a `holdable` input of this kind at this room time."""
        return ()

    def possessive_name(self, setup: Setup, session: Session[Any], action: Action, seat: int) -> str:
        """Return whose action Undo says it is, such as "Ana's"."""
        return f"{setup.seats[seat].name}\u2019s"

    def annotate(self, room: RoomState, event: Json, cause: Input | None) -> Json:
        """Return an event as browsers get it. `cause` is None for clocks and bots."""
        return event

    def public_extras(self, room: RoomState) -> Json:
        """Return public additions to the rules' view, which browsers get as `extra`."""
        return {}

    def answers_are_pictures(self, room: RoomState) -> bool:
        """Return whether a right answer is a point on a card's picture, so that a ruling can label a camera's
        clip.
        """
        return True

    def contenders(self, session: Session[Any]) -> Collection[int]:
        """Return the seats whose answers may be on their way. The room waits for their connections."""
        races = any(move.race for move in session.game.actions.values())
        return range(session.players if races else 0)
