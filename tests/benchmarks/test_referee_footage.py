import pytest

from benchmarks.referee.footage import Replay, score, score_clip
from common.errors import InputError
from vision.camera.holds import Hold
from vision.camera.watcher import Fingertip, Side

TRUTH = {
    "finger_width": 20,
    "tips": {"12": [[100, 100]]},
    "hand_free": [[0, 1]],
    "holds": [{"from": 10, "to": 25, "tip": [100, 100]}],
    "maybe": [{"from": 5, "to": 9}],
}


def tip(x):
    return Fingertip((x, 100), (x, 100), (0, 1), Side.TOP, True)


def scored(tips, answers):
    seen = [(tip(tips[frame]),) if frame in tips else () for frame in range(30)]
    return score_clip(
        Replay([n / 10 for n in range(30)], seen, [(n, Hold(tip(100), 0, 1)) for n in answers]), TRUTH
    )


def test_tips_are_scored_in_fingers():
    assert [(t["close"], t["misled"]) for t in (scored({12: x}, []) for x in (109, 115, 125))] == [
        (1, 0),
        (0, 0),
        (0, 1),
    ]
    assert scored({1: 100}, [])["phantom"] == 1


@pytest.mark.parametrize(
    ("answers", "answered", "stray"), [([7, 15], 1, 0), ([19], 0, 0), ([14, 20], 0, 0), ([15, 28], 1, 1)]
)
def test_a_hold_wants_one_prompt_answer(answers, answered, stray):
    tally = scored({}, answers)
    assert (tally["answered"], tally["stray"]) == (answered, stray)


def test_a_damaged_case_is_named(tmp_path):
    (tmp_path / "truth.json").write_text("{")
    with pytest.raises(InputError, match=r"truth\.json does not describe"):
        score(tmp_path)


@pytest.mark.parametrize("case", ["book-1", "book-2", "book-3", "book-4", "counters", "tiles"])
@pytest.mark.slow
def test_real_photographs(shared_data, case):
    tally = score(shared_data / "footage" / case)
    assert tally["tips"] + tally["empty"] > 0
    assert (tally["close"], tally["misled"], tally["phantom"]) == (tally["tips"], 0, 0)
