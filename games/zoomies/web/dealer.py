"""Works out which real card has been turned, from what the camera sees."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.zoomies.rules.state import State

CAMERA_DELAY_MS = 900
"""Calls wait this long for the camera, because players see a card before it has been read."""
_HEAD_START_MS = 300


@dataclass(frozen=True)
class Advice:
    status: str
    turned: str | None = None
    choices: Sequence[str] = ()
    """Cards that appeared together, so that the players must say which came last."""
    unsure: bool = False


class Dealer:
    """Follows one room's real cards. Cards that have been played may lie anywhere in sight."""

    def __init__(self) -> None:
        self._last_frame_at: int | None = None
        self._swept_for: tuple[int, ...] = ()

    def advise(self, state: State, seen: Sequence[str | None]) -> Advice:
        """Return the turned card, or advice for the players.

        `seen` has each visible card's id, or None if it is unreadable.
        """
        unplayed = {card.id for card in state.deck}
        new = sorted({card for card in seen if card and card in unplayed})
        if state.tied != self._swept_for:
            # The cards still lying face up are in the deck again, but nobody has turned them.
            if new and state.tied and state.anchor is None:
                return Advice("Sudden Zoom! Clear the table, and shuffle the Doghouse.")
            self._swept_for = state.tied
        if len(new) > 1:
            return Advice("Not sure which card was turned last. Tap it.", choices=new, unsure=True)
        if new:
            return Advice("Read it.", turned=new[0])
        if None in seen:
            return Advice("Not sure of a card. Uncover it, or move it out of the glare.", unsure=True)
        if state.anchor is None:
            return Advice("Turn cards under the camera until a Scene shows.")
        return Advice("Turn the next card beside the Anchor." if seen else "No card is in sight.")

    def turned_at(self, frame_at: int) -> int:
        """Return when players first saw a card that is new in this frame: about the time of the previous
        frame.
        """
        previous, self._last_frame_at = self._last_frame_at, frame_at
        return min(frame_at, frame_at if previous is None else previous + _HEAD_START_MS) - _HEAD_START_MS
