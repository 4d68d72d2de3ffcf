"""Saves disputed calls on disk, each in a folder that `zoomin bench referee --data` can score."""

import json
import logging
import re
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from PIL import Image

from boards.pack import Picture
from boards.referee.recording import Recording
from vision.loading import flatten
from webapp.errors import Refusal
from webapp.frames import decode_frame
from webapp.inputs import Json
from webapp.referee.calls import NOBODY, Call
from webapp.referee.clips import RATE, Clip, TimedFrame

MAX_CASES = 50
MAX_BYTES = 500_000_000
_MAX_WAITING = 4
_PREVIEW_SIZE, _PREVIEW_RATE = (480, 480), 10
_OUR_NAME = re.compile(r"call-\d{8}-\d{6}-[0-9a-f]{4}")
logger = logging.getLogger(__name__)


class ClipStore:
    """Saves, lists and deletes clips. It never touches other folders that the owner has put beside them."""

    def __init__(self, home: Path) -> None:
        self.folder, self._draft = home / "footage", home / "footage.partial"
        shutil.rmtree(self._draft, ignore_errors=True)  # Left behind if the server was killed.
        self.problem: str | None = None
        """Why the last clip was not saved."""
        # Encoding takes seconds, so it runs in the background. One worker keeps the rulings in order.
        self._writer = ThreadPoolExecutor(1, "footage")
        self._places_in_queue = threading.Semaphore(_MAX_WAITING)

    def keep(self, clip: Clip, call: Call) -> None:
        """Save a call with the players' latest ruling, or delete its clip if they agree with the camera."""
        if self._places_in_queue.acquire(blocking=False):
            self._writer.submit(self._keep, replace(clip, shots=list(clip.shots)), call)
        else:
            self.problem = "too many were waiting to be saved"

    def wait(self) -> None:
        """Wait until every clip given to `keep` is on disk."""
        self._writer.submit(lambda: None).result()

    def cases(self) -> list[Json]:
        """Describe the saved clips, the newest first."""
        found = []
        for case in self._cases():
            about: Json = {"name": case.name}
            with suppress(OSError, ValueError, KeyError, TypeError):  # A damaged one can still be deleted.
                about["when"] = datetime.strptime(case.name[:-5], "call-%Y%m%d-%H%M%S")
                about["ruling"] = json.loads((case / "truth.json").read_bytes())["ruling"]
            found.append(about)
        return found

    def case(self, name: str) -> Path:
        if not (_OUR_NAME.fullmatch(name) and (self.folder / name).is_dir()):
            raise Refusal("There is no such clip. It may have been deleted.", 404)
        return self.folder / name

    def delete(self, name: str | None = None) -> None:
        """Delete the named clip, or all of them."""
        self._writer.submit(self._delete, name).result()

    def _delete(self, name: str | None) -> None:
        for case in self._cases():
            if name in (None, case.name):
                shutil.rmtree(case)
        shutil.rmtree(self._draft, ignore_errors=True)

    def _cases(self) -> list[Path]:
        ours = (path for path in self.folder.glob("*") if _OUR_NAME.fullmatch(path.name) and path.is_dir())
        return sorted(ours, reverse=True)

    def _keep(self, clip: Clip, call: Call) -> None:
        try:
            self._delete(clip.name)
            if _is_disputed(call):
                _write_case(self._draft, clip, call)
                self.folder.mkdir(exist_ok=True)
                self._draft.rename(self.folder / clip.name)
                self._drop_oldest()
                self.problem = None
        except Exception as error:  # Nobody waits for this thread, so the clips page shows the error.
            self.problem = getattr(error, "strerror", None) or str(error)
            logger.error("A clip of a disputed call was not saved: %s", error)
            shutil.rmtree(self._draft, ignore_errors=True)
        finally:
            self._places_in_queue.release()

    def _drop_oldest(self) -> None:
        total = 0
        for count, case in enumerate(self._cases(), 1):
            total += sum(file.stat().st_size for file in case.iterdir())
            if count > MAX_CASES or total > MAX_BYTES:
                shutil.rmtree(case)


def _is_disputed(call: Call) -> bool:
    """Return whether the ruling changed the verdict or the card. A change of player is not a vision error."""
    seen = call.judged
    return (call.verdict, call.card) != (seen.verdict, seen.card.id if seen.card else None)


def _write_case(folder: Path, clip: Clip, call: Call) -> None:
    shots, judged = clip.at_constant_rate()
    folder.mkdir()
    _write_video(folder, shots)
    (folder / "judged.jpg").write_bytes(Picture.from_pixels(decode_frame(clip.judged.data), photo=True).data)
    (folder / "board.jpg").write_bytes(Picture.from_pixels(flatten(clip.pack.board.pixels), photo=True).data)
    (folder / "truth.json").write_text(json.dumps(_truth(clip, call, judged, len(shots))), encoding="utf-8")


def _write_video(folder: Path, shots: list[TimedFrame]) -> None:
    """Write the clip, and beside it the small animation that the page of clips shows."""
    preview = []
    with closing(Recording(folder / "clip.mp4", RATE)) as video:
        for number, shot in enumerate(shots):
            if number == 0 or shot is not shots[number - 1]:
                frame = decode_frame(shot.data)
            video.add(frame, number / RATE)
            if number % (RATE // _PREVIEW_RATE) == 0:
                preview.append(Image.fromarray(frame))
                preview[-1].thumbnail(_PREVIEW_SIZE)
    preview[0].save(
        folder / "preview.webp", save_all=True, append_images=preview[1:], duration=1000 // _PREVIEW_RATE
    )


def _truth(clip: Clip, call: Call, judged: int, frames: int) -> Json:
    """Return the clip's ground truth.

    It holds only the players' ruling, since the camera's fingertip is in dispute.
    """
    cards = call.answerable if call.card is None else (call.card,)
    return {
        "source": "a disputed call, with the table's ruling",
        "board_from": "the picture of the pack in play",
        "finger_width": clip.finger_width,
        "clip": "clip.mp4",
        "tips": {judged: None} if call.verdict == NOBODY else {},
        "hand_free": [],
        "holds": [],
        "maybe": [{"from": 0, "to": frames - 1, "tip": None}],
        "ruling": {
            "frame": judged,
            "camera": call.judged.verdict,
            **({"advice": call.judged.advice} if call.judged.advice else {}),
            "table": call.verdict,
            "card": call.card,
            "places": {card: [place.corners for place in clip.pack.card(card).places] for card in cards},
        },
    }
