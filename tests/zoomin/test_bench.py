import json
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from PIL import Image

from benchmarks.matcher import generated
from benchmarks.matcher.cases import Pose
from benchmarks.matcher.contenders import Corrmatch, MatchTemplate
from benchmarks.matcher.processes import measure_alone, measure_start
from benchmarks.matcher.tables import START_WORDS
from benchmarks.page import as_html
from benchmarks.report import Report, Table, as_markdown
from vision.loading import load_picture
from zoomin.cli import main


@pytest.fixture(autouse=True)
def pictures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board = cv2.resize(np.random.default_rng(2).integers(0, 256, (40, 44, 3), np.uint8), (264, 240))
    Image.fromarray(board).save("board.png")
    Image.fromarray(board[50:130, 100:180]).save("card.png")
    Image.new("RGB", (300, 300), "red").save("flat.png")


def test_it_measures_the_pictures_of_the_user_and_reports_a_missing_peer(capsys, monkeypatch):
    monkeypatch.setattr(Corrmatch, "module", "not_installed")
    assert main(["bench", "board.png", "card.png", "--count=2", "--only=speed,deck", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert figures == json.loads(Path("zoomin-bench/matcher.json").read_text())
    (ours,) = figures["your_cards"]["zoomin"]
    assert (ours["x"], ours["y"]) == pytest.approx((139.5, 89.5), abs=0.5)
    assert figures["works"]["any"]["zoomin"]["right"] == figures["decks"]["zoomin"][-1]["right"] == 2
    assert "corrmatch" in figures["missing_peers"] and "corrmatch" not in figures["works"]["turned"]
    page = Path("zoomin-bench/matcher.html").read_text(encoding="utf-8")
    assert "corrmatch is missing" in page and page.count("<img") == 4


def test_with_no_pictures_the_cases_come_from_the_drawing_of_a_board(capsys, monkeypatch):
    board = load_picture("board.png")
    picture = np.dstack([board[50:130, 100:180], np.full((80, 80), 250, np.uint8)])
    figures = [SimpleNamespace(picture=picture, truth=Pose(x, 89.5)) for x in (139.5, 139.5, 20)]
    monkeypatch.setattr(generated, "draw_board", lambda *_: SimpleNamespace(pixels=board, candidates=figures))
    assert main(["bench", "--count=3", "--only=generated,sureness", "--seed=99", "--json"]) == 0
    measured = json.loads(capsys.readouterr().out)["works"]
    assert [measured["generated"]["zoomin"][key] for key in ("right", "false_finds")] == [2, 1]
    assert measured["small"]["zoomin"]["present"] == 3 and measured["recoloured"]["zoomin"]["present"] == 0


def test_covered_cards_are_measured_beside_sift(capsys):
    Image.fromarray(cv2.resize(load_picture("board.png"), None, fx=1.5, fy=1.5)).save("board.png")
    assert main(["bench", "board.png", "--count=2", "--only=covered", "--json"]) == 0
    measured = json.loads(capsys.readouterr().out)["works"]
    assert measured["plain-cover-30"]["zoomin"]["right"] == 1
    assert measured["cluttered-cover-50"]["SIFT, cached"]["cards"] == 1


def test_fresh_processes_measure_memory_and_starting():
    board, card = load_picture("board.png"), load_picture("card.png")
    alone = measure_alone(MatchTemplate, np.tile(board, (4, 4, 1)), [card])
    # Its map of scores alone takes 4 bytes for each of a million places.
    assert alone["peak_mb"] is None or 3 < alone["added_mb"] < alone["peak_mb"] < 500
    assert set(measure_start(board, 0, 1)) == set(START_WORDS)


def test_a_board_too_small_to_cut_from_still_has_its_cards_timed(capsys):
    Image.open("board.png").crop((95, 45, 185, 135)).save("tiny.png")
    assert main(["bench", "tiny.png", "card.png"]) == 0
    shown = " ".join(capsys.readouterr().out.split())
    assert "Only your cards were timed" in shown and "zoomin card.png 4" in shown


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["nowhere.png"], "nowhere.png: no such file"),
        (["board.png", "flat.png"], "flat.png: "),
        (["flat.png"], "too little detail"),
        (["card.png"], "too small"),
        (["--only", "sped"], "no part 'sped'"),
        (["--count", "0"], "1 or more"),
        (["--seed=-1"], "0 or more"),
        (["--data", "nowhere"], "no such folder"),
        (["--out", "board.png/report"], "not a folder open to writing"),
    ],
)
def test_bad_input_gets_its_cause_and_leaves_nothing(capsys, words, cause):
    assert main(["bench", *words]) == 2
    assert cause in capsys.readouterr().err.splitlines()[-1]
    assert not Path("zoomin-bench").exists()


def test_file_names_stay_text_in_the_reports():
    report = Report("Title", {}, [Table("Cards", ["Card"], [["<b>a|b.png"]])], note="<i>")
    assert "&lt;b&gt;a|b.png" in as_html(report) and "<i>" not in as_html(report)
    assert r"a\|b.png" in as_markdown(report)
