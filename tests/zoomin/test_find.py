import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.vision.matching.pictures import busy_board, cut
from zoomin.cli import main

KEYS = ["card", "found", "x", "y", "corners", "angle", "scale", "score", "zone"]


@pytest.fixture(autouse=True)
def pictures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board = busy_board(1, 480, 320)
    board[220:290, 40:110] = board[30:100, 300:370]
    for name, pixels in {
        "board.png": board,
        "card é.png": cut(board, 200, 120, 60, -40, 0.5),
        "twice.png": board[30:100, 300:370],
        "absent.png": busy_board(2, 80, 80),
        "flat.png": np.full((50, 50, 3), 90, np.uint8),
        "huge.png": np.tile(board[:, :, 0], (5, 5)),
    }.items():
        Image.fromarray(pixels).save(name, compress_level=0)
    Path("empty.png").touch()
    Path("notes.png").write_text("not a picture")
    Path("cut.png").write_bytes(Path("board.png").read_bytes()[:5000])


def test_json_lists_the_cards_in_order_and_exit_1_means_one_is_missing(capsys):
    assert main(["find", "board.png", "absent.png", "card é.png", "--grid", "3x2", "--json"]) == 1
    missing, found = json.loads(capsys.readouterr().out)
    assert list(missing) == list(found) == KEYS
    assert missing == dict.fromkeys(KEYS) | {"card": "absent.png", "found": False}
    assert (found["card"], found["found"], found["zone"]) == ("card é.png", True, 2)
    assert [found[key] for key in ("x", "y", "angle", "scale")] == pytest.approx(
        [200, 120, -40, 0.5], abs=0.2
    )


def test_plain_output_and_plot(capsys):
    assert main(["find", "board.png", "card é.png", "--plot", "out.png", "--angle", "-50", "-30"]) == 0
    assert capsys.readouterr().out.startswith(
        "card é.png: zone 9, at (200.0, 120.0), angle -40.0, scale 0.50"
    )
    with Image.open("out.png") as plot:
        assert plot.size == (480, 320)


def test_all_lists_each_copy(capsys):
    assert main(["find", "board.png", "twice.png", "absent.png", "--all", "--json"]) == 1
    rows = json.loads(capsys.readouterr().out)
    assert [row["found"] for row in rows] == [True, True, False]
    assert sorted(row["x"] for row in rows[:2]) == pytest.approx([74.5, 334.5], abs=0.2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("nowhere.png twice.png", "nowhere.png"),
        ("board.png empty.png", "empty"),
        ("board.png notes.png", "notes.png"),
        ("cut.png twice.png", "cut-off"),
        ("board.png twice.png flat.png", "flat.png: the card is one flat colour: nothing to match on"),
        ("board.png flat.png --all", "flat.png: the card is one flat colour"),
        ("board.png huge.png", "huge.png: the card (2400 x 1600) is too large"),
        ("board.png twice.png --grid 0x4", "grid 0x4"),
        ("board.png twice.png --zone 99", "zones 1 to 24"),
        ("board.png twice.png --scale 0", "scale"),
        ("board.png twice.png --angle 1 2 3", "--angle"),
        ("board.png twice.png --plot out.txt", "must end in"),
        ("board.png twice.png --plot nowhere/out.png", "no folder"),
        ("board.png twice.png --plot board.png", "would overwrite"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(capsys, arguments, cause):
    assert main(["find", *arguments.split()]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert err.count("\n") == 1
    assert cause in err
