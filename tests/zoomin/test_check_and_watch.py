import json

import cv2
import numpy as np
import pytest

from boards.referee.sources import open_source
from tests.vision.camera import table
from tests.webapp.fixtures import SMALL_PACK
from vision.loading import load_picture
from zoomin.cli import main

CARD = 3


@pytest.fixture(autouse=True)
def _prepared_once(monkeypatch):
    monkeypatch.setattr("zoomin.referee.BoardFinder", lambda board: table.finder())


def checked(capsys, tmp_path, frame, *flags):
    cv2.imwrite(str(tmp_path / "frame.jpg"), frame[..., ::-1])
    code = main(["check", str(SMALL_PACK), str(tmp_path / "frame.jpg"), "--json", *flags])
    return code, json.loads(capsys.readouterr().out)


def film(path, frames):
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 5, (1280, 720))
    for frame in frames:
        video.write(frame[..., ::-1])
    video.release()
    return str(path)


def test_check_reports_a_right_answer(capsys, tmp_path):
    at = table.centre_of(CARD)
    code, report = checked(capsys, tmp_path, table.pointing_at(*at), "--card", str(CARD))
    assert (code, report["board_found"], report["verdict"]) == (0, True, "right")
    assert report["point"] == pytest.approx(at, abs=10)
    assert report["fingertip"] == pytest.approx(table.stage().to_frame(np.array(at)), abs=10)
    assert report["zone"] == table.pack().zone_of(*report["point"])
    corners = table.stage().to_frame(np.array([[0, 0], [899, 0], [899, 599], [0, 599]]))
    assert np.abs(report["corners"] - corners).max() < 1


def test_check_exits_1_for_the_other_verdicts(capsys, tmp_path):
    frames = {
        "wrong": table.pointing_at(*table.far_from(CARD)),
        "no-finger": table.empty_frame(),
        "no-board": np.full((200, 300, 3), 128, np.uint8),
    }
    for verdict, frame in frames.items():
        code, report = checked(capsys, tmp_path, frame, "--card", str(CARD))
        assert (code, report["verdict"]) == (1, verdict)
        assert (report["corners"] is None, report["point"] is None) == (
            verdict == "no-board",
            verdict != "wrong",
        )


def test_watch_prints_one_line_for_each_hold_of_a_video(capsys, tmp_path):
    wrong, right = table.pointing_at(*table.far_from(CARD)), table.pointing_at(*table.centre_of(CARD))
    film(tmp_path / "game.avi", [table.empty_frame(), right] + [wrong] * 6 + [right] * 3)
    assert (
        main(
            ["watch", str(SMALL_PACK), "--source", str(tmp_path / "game.avi"), "--card", str(CARD), "--json"]
        )
        == 0
    )
    answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(answer["time"], answer["verdict"]) for answer in answers] == [(0.4, "wrong"), (1.6, "right")]


def test_the_verdict_is_drawn_on_a_frame_and_on_a_video(capsys, tmp_path):
    right = table.pointing_at(*table.centre_of(CARD))
    checked(capsys, tmp_path, right, "--plot", str(tmp_path / "seen.png"))
    source = film(tmp_path / "game.avi", [right] * 4)
    assert main(["watch", str(SMALL_PACK), "--source", source, "--out", str(tmp_path / "seen.mp4")]) == 0
    frames = list(open_source(str(tmp_path / "seen.mp4")))

    def says_right(picture):
        return (np.abs(picture[:60, 540:740].astype(int) - (20, 128, 60)).max(axis=2) < 25).mean() > 0.2

    assert says_right(load_picture(tmp_path / "seen.png"))
    assert (says_right(frames[0][0]), says_right(frames[-1][0])) == (False, True)
    assert frames[-1][1] == pytest.approx(0.6, abs=0.04)


def test_a_video_that_is_cut_off_is_named_and_is_no_miss(capfd, tmp_path):
    video = tmp_path / "game.avi"
    film(video, [table.empty_frame()] * 10)
    video.write_bytes(video.read_bytes()[: video.stat().st_size // 2])
    assert main(["watch", str(SMALL_PACK), "--source", str(video), "--card", str(CARD)]) == 2
    assert "game.avi: the video is cut off" in capfd.readouterr().err.splitlines()[-1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["check", "{notes}"], "notes.txt"),
        (["check", "{notes}", "--card", "999"], "no card '999'"),
        (["watch", "--source", "{notes}"], "not a video"),
        (["watch", "--source", "gone.mp4"], "no such video"),
        (["watch", "--source", "{notes}", "--out", "seen.gif"], "must end in one of .mp4"),
        (["check", "{notes}", "--plot", "nowhere/seen.png"], "no folder nowhere"),
    ],
)
def test_bad_input_is_one_line(capfd, tmp_path, words, cause):
    (tmp_path / "notes.txt").write_text("hello")
    assert (
        main([words[0], str(SMALL_PACK), *(word.format(notes=tmp_path / "notes.txt") for word in words[1:])])
        == 2
    )
    (line,) = capfd.readouterr().err.splitlines()
    assert cause in line


def test_check_refuses_a_frame_that_is_too_long_to_warp(capsys, tmp_path):
    cv2.imwrite(str(tmp_path / "long.png"), np.zeros((8, 33_000), np.uint8))
    assert main(["check", str(SMALL_PACK), str(tmp_path / "long.png")]) == 2
    assert "32,000 pixels on a side" in capsys.readouterr().err
