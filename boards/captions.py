"""Reading print offline, with RapidOCR: a target's caption, and where a picture has words."""

import re
import threading
from functools import cache
from importlib.util import find_spec
from typing import Any

import cv2
import numpy as np

from vision.camera.arrays import Array, resized
from vision.cards.straightening import side_lengths, straighten
from vision.loading import Pixels, flatten
from vision.runtime import import_onnxruntime

# A caption that is under `_SMALL` pixels high can be misread with a high score.
_SURE, _SURE_OF_SMALL, _SMALL = 0.9, 0.985, 20
_LEGIBLE = 0.75
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_MOST_WORDS, _FEWEST_LETTERS = 4, 2
# The longer side at which lines of print are looked for, in pixels.
_CAPTION_SIDE, _PAGE_SIDE = 224, 960
_lock = threading.Lock()


def read_caption(pixels: Pixels) -> str | None:
    """Return the name that a picture of a caption shows, in lower case and without numbers, or None."""
    caption = resized(flatten(pixels), _CAPTION_SIDE / max(*pixels.shape[:2], 1))[0]
    # The detector overlooks print that touches the picture's edge.
    paper = np.median(caption, axis=(0, 1)).tolist()
    lines = _read(cv2.copyMakeBorder(caption, 24, 24, 24, 24, cv2.BORDER_CONSTANT, value=paper))
    sure = _SURE_OF_SMALL if len(pixels) < _SMALL else _SURE
    if not getattr(lines, "txts", None) or min(lines.scores) < sure:
        return None
    words = _WORD.findall(" ".join(lines.txts).lower())
    is_name = len(words) <= _MOST_WORDS and max(map(len, words), default=0) >= _FEWEST_LETTERS
    return " ".join(words) if is_name else None


def lines_of_print(picture: Pixels) -> list[Array]:
    """Return the four corners of each line that seems to be print, at any angle."""
    zoom = _PAGE_SIDE / max(picture.shape[:2])
    boxes = getattr(_read(resized(picture, zoom)[0], use_rec=False), "boxes", None)
    return [] if boxes is None else list(boxes / zoom)


def is_legible(picture: Pixels, line: Array) -> bool:
    """Return whether a line holds letters or digits. A row of stars or of animals also seems to be print."""
    width, height = np.maximum(side_lengths(line)[:2], 1).astype(int).tolist()
    shown = straighten(picture, line.astype(np.float32), width, height)
    for turns in (1, 3) if height > 1.5 * width else (0, 2):
        read = _read(np.ascontiguousarray(np.rot90(shown, turns)), use_det=False)
        if getattr(read, "txts", None) and read.scores[0] > _LEGIBLE and any(map(str.isalnum, read.txts[0])):
            return True
    return False


def _read(picture: Array, *, use_det: bool = True, use_rec: bool = True) -> Any:
    # ONNX Runtime has no wheel for Python 3.14 on macOS 13.
    if find_spec("onnxruntime") is None:
        return None
    with _lock:
        return _reader()(
            cv2.cvtColor(picture, cv2.COLOR_RGB2BGR), use_det=use_det, use_cls=False, use_rec=use_rec
        )


@cache
def _reader() -> Any:
    import_onnxruntime()
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.text_score": 0,
            "Det.limit_side_len": 32,
            "EngineConfig.onnxruntime.intra_op_num_threads": cv2.getNumThreads(),
        }
    )
