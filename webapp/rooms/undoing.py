"""Describes in words what an undo would take back."""

from collections import Counter
from typing import Any

from rules import Session
from webapp.rooms.setup import Setup
from webapp.rooms.webgame import WebGame


def undo_words(game: WebGame, setup: Setup, session: Session[Any] | None) -> str | None:
    """Return a phrase such as "Ana's find, and the 3 time-outs since", or None with nothing to undo."""
    if session is None or not session.undo_points:
        return None
    verdict = session.undo_points[-1]
    kind, seat = verdict.action.kind, verdict.action.seat
    whose = "the" if seat is None else game.possessive_name(setup, session, verdict.action, seat)
    words = f"{whose} {game.nouns.get(kind, 'verdict')}"
    later = (
        session.log[step].kind
        for step in range(verdict.step + 1, len(session.log))
        if session.is_in_effect(step)
    )
    counts = Counter(game.nouns[kind] for kind in later if kind in game.nouns)
    lost = [noun if count == 1 else f"{count} {noun}s" for noun, count in counts.items()]
    return f"{words}, and the {' and '.join(lost)} since" if lost else words
