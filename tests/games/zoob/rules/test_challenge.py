"""Challenge mode and its score."""

from dataclasses import replace

import pytest

from games import start
from games.zoob.rules.builds import End, Piece
from games.zoob.rules.cards import CARDS
from games.zoob.rules.challenge.score import Score, par, score
from rules import Action, BadOptions, IllegalAction

DOG = CARDS["dog"].creation
UNNAMED = replace(DOG, name="")


def with_spares(count, joined=True):
    chain = [(End(8 + n, 2 if n == 0 else 0), End(9 + n, 2 if n == 0 else 1)) for n in range(count)]
    return replace(
        DOG, pieces=DOG.pieces + (Piece("peg"),) * count, joints=DOG.joints + tuple(chain) * joined
    )


@pytest.mark.parametrize(
    ("build", "made", "seconds", "expected"),
    [
        (UNNAMED, 8, 66, (60, 30, 0)),
        (UNNAMED, 8, 132, (60, 15, 0)),
        (DOG, 4, 10, (30, 15, 4)),
        (DOG, 0, 0, (0, 0, 0)),
        (with_spares(1), 8, 66, (60, 30, 6)),
        (with_spares(5), 8, 66, (60, 30, 10)),
        (with_spares(3, joined=False), 8, 66, (60, 30, 4)),
        (with_spares(3), 6, 66, (45, 22, 4)),
    ],
)
def test_the_score(build, made, seconds, expected):
    assert score(DOG, build, made, seconds * 1000) == Score(*expected)


def test_par_grows_with_the_joints():
    assert par(DOG) == 66_000 < par(CARDS["house"].creation)


def test_each_player_has_their_own_clock_and_sees_the_card_once_it_runs():
    session = start("zoob-challenge", {"players": 2, "card": "dog"}, 0)
    finished = {"build": UNNAMED.to_json(), "wrong": [], "missing": []}
    with pytest.raises(IllegalAction, match="not building"):
        session.apply(Action("scored", 0, 0, finished))
    session, _ = session.apply(Action("draw", 0, 0))
    assert [session.view(seat)["table"]["card"] is None for seat in (0, 1)] == [False, True]
    session, _ = session.apply(Action("scored", 132_000, 0, finished))
    assert session.view(1)["table"]["seats"][0]["result"] is None
    session, _ = session.apply(Action("draw", 140_000, 1))
    session, _ = session.apply(Action("scored", 200_000, 1, finished))
    assert (session.outcome.winners, session.outcome.scores) == ((1,), (75, 90))


def test_a_challenge_without_a_joint_is_refused():
    with pytest.raises(BadOptions, match="needs a joint"):
        start("zoob-challenge", {"players": 1, "card": "x", "creation": {"pieces": [], "joints": []}}, 0)
