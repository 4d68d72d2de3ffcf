"""Cleans up the names that people type."""

import unicodedata

_DIRECTION_OVERRIDES = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))


def one_line(typed: str) -> str:
    """Return the text on one line, without control characters or text-direction overrides."""
    return "".join(
        letter
        for letter in " ".join(unicodedata.normalize("NFC", typed).split())
        if unicodedata.category(letter) not in ("Cc", "Cs") and letter not in _DIRECTION_OVERRIDES
    ).strip()
