import doctest
from pathlib import Path

from PIL import Image

from tests.vision.matching.pictures import busy_board

PAGE = Path(__file__).parents[2] / "docs" / "api.md"


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(busy_board(1)).save("board.png")
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted > 5
    assert failed == 0
