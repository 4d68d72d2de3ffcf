import os
from importlib.util import find_spec

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from boards.captions import read_caption

pytestmark = pytest.mark.skipif(not find_spec("onnxruntime"), reason="ONNX Runtime has no wheel here")


def printed(words, ink="black", paper="white", size=22):
    picture = Image.new("RGB", (400, 200), paper)
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(size)
    draw.text((20, 20), words, ink, font, align="center")
    return np.asarray(picture.crop(tuple(np.add(draw.textbbox((20, 20), words, font), (-2, -2, 2, 2)))))


@pytest.mark.parametrize(
    ("caption", "name"),
    [
        (printed("Teddy Bear"), "teddy bear"),
        (printed("slice of\npizza"), "slice of pizza"),
        (printed("7. yo-yo", size=14), "yo-yo"),
        (printed("MUG", "white", "navy", 60), "mug"),
        (printed("12"), None),
        (printed("Can you find all of these?"), None),
        (np.full((1, 300, 3), 255, np.uint8), None),
    ],
    ids=["capitals", "two lines", "numbered", "light on dark", "a number", "a sentence", "blank"],
)
def test_a_caption_gives_a_name_only_if_it_is_one(caption, name):
    assert read_caption(caption) == name
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_a_keys_captions_are_read_and_its_drawings_are_not(shared_data):
    page = np.asarray(Image.open(shared_data / "pages" / "market.jpg").convert("RGB"))
    assert [read_caption(page[1741:1777, x : x + 130]) for x in (70, 966)] == ["nail", "toothbrush"]
    assert [read_caption(page[1590:1700, x : x + 130]) for x in (70, 966)] == [None, None]
