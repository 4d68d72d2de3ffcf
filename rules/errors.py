"""The errors that the rules raise. States are immutable, so an error changes nothing."""

from typing import ClassVar


class RulesError(ValueError):
    """The base of the rules' errors. `code` is for programs, and the message is one line for a player."""

    code: ClassVar[str]


class BadOptions(RulesError):
    code = "bad-options"


class BadRecord(RulesError):
    code = "bad-record"


class IllegalAction(RulesError):
    """The base of the errors for an action that is refused."""


class BadAction(IllegalAction):
    """The action is malformed, or names something that does not exist."""

    code = "bad-action"


class NotAllowed(IllegalAction):
    """This sender may not send this kind of action."""

    code = "not-allowed"


class NotNow(IllegalAction):
    code = "not-now"


class NotYourTurn(IllegalAction):
    code = "not-your-turn"


class LockedOut(IllegalAction):
    code = "locked-out"


class TooLate(IllegalAction):
    code = "too-late"


class Paused(IllegalAction):
    code = "paused"


class Held(Paused):
    """The game is paused while another answer is judged, and will resume soon."""

    code = "held"


class GameOver(IllegalAction):
    code = "game-over"
