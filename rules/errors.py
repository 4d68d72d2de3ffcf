"""What the rules refuse. Values are frozen, so a refusal changes nothing."""

from typing import ClassVar


class RulesError(ValueError):
    """`code` is for programs; the message is one line that a player can read."""

    code: ClassVar[str]


class BadOptions(RulesError):
    code = "bad-options"


class BadRecord(RulesError):
    code = "bad-record"


class IllegalAction(RulesError):
    """Any refusal of an action."""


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
    """The pause holds somebody's answer, and will soon be over."""

    code = "held"


class GameOver(IllegalAction):
    code = "game-over"
