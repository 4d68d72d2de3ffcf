"""Bots play whole games, with no waiting."""

from collections.abc import Sequence

from rules.bots import Strength
from rules.game import State
from rules.session import Session


def step(session: Session[State], strengths: Sequence[Strength]) -> Session[State] | None:
    """Apply the next bot action or deadline. Returns None if nothing more will happen."""
    if action := session.next_bot_action(dict(enumerate(strengths))):
        return session.apply(action)[0]
    deadline = session.next_deadline()
    return None if deadline is None else session.tick(deadline)[0]


def play_out(session: Session[State], strengths: Sequence[Strength]) -> Session[State]:
    """Play to the end with a bot in each seat.

    The result has no outcome if the game stalls or fills its log.
    """
    while following := step(session, strengths):
        session = following
    return session
