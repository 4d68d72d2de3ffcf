import json
import math

import pytest

import zoomin
from boards.pack import write_pack
from boards.referee.recording import Recording
from tests.vision.camera import poster, table
from tests.vision.camera.pinhole import looking_from
from tests.webapp.fixtures import SMALL_PACK
from vision.camera.watcher import BoardWatcher, Fingertip, Observation, Side
from zoomin.cli import main


@pytest.fixture(scope="module")
def pack():
    return zoomin.Pack.open(SMALL_PACK)


@pytest.fixture(scope="module")
def referee(pack):
    return zoomin.Referee(pack)


def test_a_pack_feeds_the_matcher(pack):
    card = pack.cards[2]
    match = zoomin.Index(pack.board, grid=pack.grid).find(card.picture)
    assert math.dist((match.x, match.y), (card.places[0].x, card.places[0].y)) < 2
    assert (pack.name, card.id, card.colour) == (table.pack().name, 3, table.pack().card(3).colour)
    with pytest.raises(ValueError, match="read-only"):
        pack.board[0, 0] = 0


def test_a_frame_alone_is_judged_and_is_never_an_answer(pack, referee):
    look = referee.look(table.pointing_at(*table.centre_of(3)), card=pack.cards[2])
    assert (look.verdict, look.card, look.sure, look.answer) == ("right", 3, True, None)
    assert look.plot().size == (1280, 720)


def test_a_hold_answers_once_and_an_earlier_time_begins_a_new_video(referee):
    frame = table.pointing_at(*table.far_from(3))
    for _ in range(2):
        answers = [referee.look(frame, step / 5, card=3).answer for step in range(5)]
        assert [answer and (answer.time, answer.verdict) for answer in answers] == [
            None,
            None,
            (0, "wrong"),
            None,
            None,
        ]


def test_a_finger_seen_just_beyond_the_card_from_a_low_camera_is_asked_to_touch(referee, monkeypatch):
    x, y = table.centre_of(3)
    tip = Fingertip((0, 0), (x, y - 120), (0, 1), Side.TOP, True, parallax=(0, 50))
    monkeypatch.setattr(BoardWatcher, "look", lambda *_: Observation(looking_from(30)[0], (tip,)))
    frame = table.empty_frame()
    alone = referee.look(frame, card=3)
    assert (alone.verdict, alone.sure, alone.advice) == ("wrong", False, "Touch the board.")
    answer = [referee.look(frame, step / 5, card=3) for step in range(3)][-1].answer
    assert (answer.verdict, answer.advice) == ("unsure", "Touch the board.")


def test_a_bare_picture_gives_the_place_and_no_verdict(pack):
    bare = zoomin.Referee(pack.board)
    look = bare.look(table.pointing_at(400, 250))
    assert (look.point, look.zone, look.verdict) == (pytest.approx((400, 250), abs=12), 9, None)
    with pytest.raises(zoomin.InputError, match="no cards"):
        bare.look(table.empty_frame(), card=3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({"time": "1"}, "seconds"), ({"time": math.nan}, "seconds"), ({"card": 999}, "no card")],
)
def test_bad_input_is_named(referee, arguments, cause):
    with pytest.raises(zoomin.InputError, match=cause):
        referee.look(table.empty_frame(), **arguments)


def test_watch_judges_the_real_hold_on_a_poster_and_its_hover_costs_nothing(shared_data, tmp_path, capsys):
    write_pack(poster.pack(shared_data, 130), tmp_path / "pack")
    recording = Recording(tmp_path / "clip.avi", 15)
    frames = poster.frames(shared_data, 66, 150, 2)
    for frame, at in frames:
        recording.add(frame, at)
    recording.close()
    assert (
        main(
            ["watch", str(tmp_path / "pack"), "--source", str(tmp_path / "clip.avi"), "--card", "1", "--json"]
        )
        == 0
    )
    *hovers, hold = map(json.loads, capsys.readouterr().out.splitlines())
    # The finger comes down at 3.45 s. Before that it hovers so near that it may be found right already.
    assert hold["verdict"] == "right" and hold["time"] + frames[0][1] < 3.7
    assert "wrong" not in [hover["verdict"] for hover in hovers]
