"""The pieces, the cards and the board."""

import math
from collections import Counter
from itertools import combinations, combinations_with_replacement, product

import pytest

from games.zoob.rules import board
from games.zoob.rules.builds import End, read_build
from games.zoob.rules.cards import CARDS, CREATION_CARDS
from games.zoob.rules.invention import invention
from games.zoob.rules.pieces import FULL_BOX, KINDS, MATES, NOTCH
from rules.errors import BadAction

PEG, BAR = {"kind": "peg"}, {"kind": "bar"}


def test_the_box_holds_37_pieces_of_five_kinds_and_colours():
    assert sorted(Counter(FULL_BOX).values()) == [7, 7, 7, 8, 8]
    assert len({kind.colour for kind in KINDS.values()}) == len({kind.ports for kind in KINDS.values()}) == 5


def test_the_kinds_snap_together_in_20_ways():
    ways = {
        (one, other, a.sort == NOTCH)
        for one, other in combinations_with_replacement(KINDS, 2)
        for a, b in product(KINDS[one].ports, KINDS[other].ports)
        if MATES[a.sort] == b.sort
    }
    assert len(ways) == 20


def test_there_are_22_creations_and_2_wild_cards():
    assert len({card.name for card in CREATION_CARDS.values()}) == 22
    assert [card.name for card in CARDS.values() if not card.creation] == ["Wild", "Wild"]


@pytest.mark.parametrize("card", CARDS.values(), ids=CARDS)
def test_a_card_can_be_built_from_the_box(card):
    build = card.creation or invention(card.pieces)
    assert read_build(build.to_json(), FULL_BOX) == build
    assert build.pile == card.pieces


@pytest.mark.parametrize("card", CREATION_CARDS.values(), ids=CREATION_CARDS)
def test_a_picture_leaves_no_doubt_which_ports_are_joined(card):
    creation = card.creation
    ends = [
        End(n, port)
        for n, piece in enumerate(creation.pieces)
        for port in range(len(KINDS[piece.kind].ports))
    ]
    for a, b in combinations(ends, 2):
        gap = math.dist(creation.place_of(a), creation.place_of(b))
        assert gap < 0.06 if (a, b) in creation.joints else gap > 0.35


@pytest.mark.parametrize("spaces", board.SIDES.values(), ids=board.SIDES)
def test_each_side_has_every_kind_of_space(spaces):
    assert {space.kind for space in spaces} == {*KINDS, "free", "take", "swap", "start", "zoob", "finish"}
    assert [spaces[start].pawn for start in board.STARTS] == [0, 1, 2, 3]


def test_paths_join_only_spaces_that_lie_side_by_side():
    for spaces in board.SIDES.values():
        for space, neighbours in zip(spaces, board.NEIGHBOURS, strict=True):
            assert all(math.dist((space.x, space.y), (spaces[n].x, spaces[n].y)) < 1.7 for n in neighbours)


def test_every_roll_has_a_move_of_exactly_that_many_new_spaces():
    for origin, roll in product(range(len(board.NEIGHBOURS)), board.DIE):
        assert board.routes(origin, roll)
        for to, route in board.routes(origin, roll).items():
            assert route[-1] == to and len({origin, *route}) == len(route) + 1 == roll + 1
            assert all(b in board.NEIGHBOURS[a] for a, b in zip((origin, *route), route, strict=False))


@pytest.mark.parametrize(
    ("pieces", "joints", "message"),
    [
        ([PEG] * 9, [], "green peg that you do not hold"),
        ([PEG] * 38, [], "38 entries; the limit is 37"),
        ([PEG] * 2, [[[0, 0], [1, 1]]] * 99, "99 entries"),
        ([PEG, BAR], [[[0, 1], [1, 0]], [[0, 1], [1, 1]]], "socket of a green peg is used twice"),
        ([PEG, BAR], [[[0, 0], [1, 0]]], "ball does not snap to a ball"),
        ([PEG, BAR], [[[0, 1], [1, 2]]], "socket does not snap to a notch"),
        ([PEG], [[[0, 0], [0, 1]]], "to itself"),
        ([PEG, BAR], [[[0, 1], [2, 0]]], "piece must be a whole number from 0 to 1"),
        ([PEG, BAR], [[[0, 3], [1, 0]]], "port must be a whole number from 0 to 2"),
        ([PEG, BAR], [[0, 1]], "two ends"),
        ([{"kind": "brick"}], [], "kind must be one of"),
        ([PEG | {"x": 1e9}], [], "x must be a number"),
        ([PEG | {"angle": float("nan")}], [], "angle must be a number"),
    ],
)
def test_a_build_that_cannot_be_is_refused(pieces, joints, message):
    with pytest.raises(BadAction, match=message):
        read_build({"pieces": pieces, "joints": joints})
