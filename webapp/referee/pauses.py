"""The pauses that the referee makes. It ends only its own, and only when their reason has passed."""

from enum import Enum, auto

from webapp.referee.table import DELAY_MS, SOURCE, is_running, send
from webapp.rooms.room import Room


class PauseReason(Enum):
    BOARD_LOST = auto()
    QUESTION = auto()
    """The players are being asked whose finger it was."""
    SHEET = auto()
    """A dialog is open for setting up the camera or checking a verdict."""


class Pauses:
    def __init__(self) -> None:
        self._own: tuple[PauseReason, tuple[int, int]] | None = None
        self._sheets: set[str] = set()
        """The devices that have a sheet open."""

    def reason(self, room: Room) -> PauseReason | None:
        """Return why the referee paused the game, or None if the game is not in a pause of the referee's."""
        return self._own[0] if self._own and self._own[1] == _place_in_log(room) else None

    def begin(self, room: Room, why: PauseReason, ago_ms: int = 0) -> None:
        """Pause the game as of `ago_ms` ago, so that the time since is given back."""
        if not is_running(room):
            return
        if ago_ms:
            room.expect_delay(SOURCE, max(ago_ms, DELAY_MS))
        if send(room, "pause", ago_ms=ago_ms)["accepted"]:
            self._own = why, _place_in_log(room)
        if ago_ms:
            room.expect_delay(SOURCE, DELAY_MS)

    def end(self, room: Room, why: PauseReason) -> None:
        if self.reason(room) is why:
            send(room, "resume")

    def open_sheet(self, room: Room, device: str) -> None:
        """Pause while a dialog is open.

        It takes over a pause for a lost board, which could otherwise end behind the dialog.
        """
        if self.reason(room) is not PauseReason.SHEET:
            self._sheets.clear()
        self._sheets.add(device)
        if self.reason(room) is PauseReason.BOARD_LOST:
            self._own = PauseReason.SHEET, _place_in_log(room)
        self.begin(room, PauseReason.SHEET)

    def close_sheet(self, room: Room, device: str, board_lost: bool) -> None:
        self._sheets.discard(device)
        if self.reason(room) is PauseReason.SHEET and not self._sheets:
            if board_lost:
                self._own = PauseReason.BOARD_LOST, _place_in_log(room)
            self.end(room, PauseReason.SHEET)


def _place_in_log(room: Room) -> tuple[int, int]:
    return room.setup.round, len(room.session.log) if room.session else -1
