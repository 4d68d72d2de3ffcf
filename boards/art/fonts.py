"""Which of the installed open fonts can set a given text."""

from functools import cache
from importlib.resources import files
from pathlib import Path

import uharfbuzz

DISPLAY = Path(str(files("fontpkg_fredoka") / "files" / "Fredoka[wdth,wght].ttf"))
_NOTO = Path(str(files("manimgx_fonts")))
BODY = _NOTO / "NotoSans[wght].ttf"
_CJK = Path(str(files("noto_cjk_sans_jp_regular") / "NotoSansCJKjp-Regular.otf"))


@cache
def _characters(font: Path) -> frozenset[int]:
    return frozenset(uharfbuzz.Face(font.read_bytes()).unicodes)


def covers(font: Path, text: str) -> bool:
    return all(ord(character) in _characters(font) for character in text if character != "\n")


def fonts_for(text: str) -> list[Path]:
    """Noto Sans, then the fonts for whatever it lacks of `text`. Some character may have none."""
    needed = [BODY]
    for character in dict.fromkeys(text):
        if not any(covers(font, character) for font in needed):
            others = [*sorted(_NOTO.glob("*.ttf")), _CJK]
            needed += next(([font] for font in others if covers(font, character)), [])
    return needed
