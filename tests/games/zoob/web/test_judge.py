"""A build is judged by its structure."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from games.zoob.rules.builds import Build, Differences, End, Piece
from games.zoob.rules.cards import CREATION_CARDS
from games.zoob.rules.invention import invention
from games.zoob.rules.pieces import FULL_BOX, KINDS
from games.zoob.web import judge

CREATIONS = [pytest.param(card.creation, id=card.id) for card in CREATION_CARDS.values()]


def scrambled(build, rng):
    """The same structure: pieces turned, mirrored and reordered, like ports exchanged, joints reordered."""
    order = rng.sample(range(len(build.pieces)), len(build.pieces))
    moved = {}
    for new, old in enumerate(order):
        ports = KINDS[build.pieces[old].kind].ports
        for sort in ("ball", "socket", "notch"):
            like = [number for number, port in enumerate(ports) if port.sort == sort]
            moved |= {
                End(old, a): End(new, b) for a, b in zip(like, rng.sample(like, len(like)), strict=True)
            }
    pieces = [Piece(build.pieces[old].kind, 1, 2, rng.uniform(0, 360), rng.random() < 0.5) for old in order]
    joints = [tuple(moved[end] for end in rng.sample(joint, 2)) for joint in build.joints]
    return Build(tuple(pieces), tuple(rng.sample(joints, len(joints))))


@pytest.mark.parametrize("creation", CREATIONS)
def test_a_turned_mirrored_and_reordered_build_is_right(creation):
    build = scrambled(creation, random.Random(1))
    assert judge.is_connected(build) and judge.is_same(build, creation)
    assert judge.differences(build, creation) == Differences()


@pytest.mark.parametrize("creation", CREATIONS)
def test_one_joint_short_is_one_joint_missing(creation):
    build = scrambled(replace(creation, joints=creation.joints[1:]), random.Random(2))
    found = judge.differences(build, creation)
    assert not judge.is_same(build, creation) and (len(found.wrong), len(found.missing)) == (0, 1)


def test_no_two_cards_are_the_same():
    assert not any(judge.is_same(a.creation, b.creation) for a, b in combinations(CREATION_CARDS.values(), 2))


def test_the_right_pieces_wrongly_joined_show_which_joint():
    pieces = (Piece("ring"), Piece("peg"), Piece("bar"))
    crossed = (End(1, 2), End(2, 2))
    card = Build(pieces, ((End(0, 0), End(1, 1)), crossed))  # the ring's ball in the peg's socket
    build = Build(pieces, (crossed, (End(0, 1), End(1, 0))))  # the peg's ball in the ring's socket
    assert not judge.is_same(build, card)
    assert judge.differences(build, card) == Differences(wrong=(1,), missing=(0,))


def test_the_same_joints_on_other_pieces_are_wrong():
    pieces = (Piece("ring"), Piece("ring"), Piece("bar"), Piece("peg"))
    between = (End(0, 0), End(1, 1))
    card = Build(pieces, (between, (End(0, 1), End(2, 0)), (End(0, 2), End(3, 1))))
    build = Build(pieces, (between, (End(0, 1), End(2, 0)), (End(1, 2), End(3, 1))))
    assert not judge.is_same(build, card)
    assert judge.differences(build, card) == Differences(wrong=(2,), missing=(2,))


def test_a_card_is_found_within_a_build_of_the_whole_box():
    heap = invention(FULL_BOX)
    part = Build(heap.pieces[:12], heap.joints[:11])
    found = judge.differences(scrambled(heap, random.Random(3)), part)
    assert (len(found.wrong), found.missing) == (len(heap.joints) - 11, ())
