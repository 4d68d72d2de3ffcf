import errno
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.vision.matching.pictures import busy_board, cut
from zoomin.cli import main

KEYS = [
    "card",
    "found",
    "x",
    "y",
    "corners",
    "angle",
    "scale",
    "score",
    "zone",
    "visible",
    "reason",
    "nearest",
]


@pytest.fixture(autouse=True)
def pictures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board = busy_board(1, 480, 320)
    board[220:290, 40:110] = board[30:100, 300:370]
    look_alike = board[150:240, 300:390].copy()
    look_alike[30:58, 30:58] = board[:28, :28]
    for name, pixels in {
        "board.png": board,
        "card é.png": cut(board, 200, 120, 60, -40, 0.5),
        "twice.png": board[30:100, 300:370],
        "absent.png": busy_board(2, 80, 80),
        "look-alike.png": look_alike,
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
    assert [missing[key] for key in KEYS[:-2]] == ["absent.png", False, *[None] * 8]
    assert (missing["reason"], found["reason"], found["nearest"]) == ("its detail differs", None, None)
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


def test_not_found_gives_the_reason_and_the_nearest_miss_and_plots_where_it_differs(capsys):
    assert main(["find", "board.png", "look-alike.png", "--plot", "out.png"]) == 1
    line = (
        "look-alike.png: not found: a part of it differs. The nearest miss is in zone 17, at (344.5, 194.5)"
    )
    assert capsys.readouterr().out.startswith(line)
    with Image.open("out.png") as plot:
        ys, xs = np.nonzero((np.asarray(plot) == (255, 213, 0)).all(axis=2))
    assert [xs.min(), xs.max(), ys.min(), ys.max()] == pytest.approx([325, 362, 175, 212], abs=9)
    main(["find", "board.png", "look-alike.png", "--json"])
    assert json.loads(capsys.readouterr().out)[0]["nearest"]["x"] == pytest.approx(344.5, abs=0.2)


def test_min_score_accepts_a_look_alike_and_says_so(capsys):
    assert main(["find", "board.png", "look-alike.png", "--min-score", "0.7"]) == 0
    assert capsys.readouterr().out.endswith("visible (a part of it differs)\n")
    assert main(["find", "board.png", "card é.png", "--min-score", "1"]) == 1
    assert "not found: it scores under 1." in capsys.readouterr().out


def test_a_plot_on_a_full_disk_names_the_path_and_leaves_no_file(capsys, monkeypatch):
    def fill_the_disk(_, path, **__):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    before = set(Path().iterdir())
    monkeypatch.setattr(Image.Image, "save", fill_the_disk)
    assert main(["find", "board.png", "twice.png", "--plot", "out.png"]) == 2
    assert capsys.readouterr().err == "zoomin: cannot write out.png: no space left on device\n"
    assert set(Path().iterdir()) == before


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
        ("board.png twice.png --min-score 70", "from 0 to 1"),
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
