"""Fonts that are the same on every computer."""

from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def _font_collection(tmp_path_factory):
    """As Chinese and Japanese fonts come: DejaVu, with Greek shapes standing in for a few such letters."""
    import matplotlib
    from fontTools.ttLib import TTCollection, TTFont

    font, collection = TTFont(Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf")), TTCollection()
    stand_ins = dict(zip(map(ord, "ポチたま猫"), ["Theta", "Phi", "Psi", "Xi", "Sigma"], strict=True))
    for table in font["cmap"].tables:
        if table.isUnicode():
            table.cmap |= stand_ins
    collection.fonts = [font]
    collection.save(path := tmp_path_factory.mktemp("fonts") / "Other.ttc")
    return path


@pytest.fixture
def computer_fonts(_font_collection, monkeypatch):
    """A computer with that font, which also has Arabic, and a damaged one."""
    from boards.art import fonts

    (damaged := _font_collection.with_name("Damaged.ttf")).write_bytes(b"no font")
    monkeypatch.setattr(
        "matplotlib.font_manager.findSystemFonts", lambda: [str(damaged), str(_font_collection)]
    )
    fonts.installed.cache_clear()
    yield
    fonts.installed.cache_clear()
