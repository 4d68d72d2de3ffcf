import itertools
from collections import Counter

from games.zoomies.rules import GAME, dealing
from games.zoomies.rules.cards import CARDS, SCENES, VET, YOUR_PET, Word, right_call, why_false
from rules import Action

PAIRS = list(itertools.permutations(SCENES, 2))


def by_the_ids(anchor, card):
    """The right call from the numbering alone: ten cards to a pet, two to each loot."""
    first, second = (int(each.id[3:]) - 1 for each in (anchor, card))
    same = (first // 10 == second // 10, first % 10 // 2 == second % 10 // 2)
    return {(True, True): "zoomies", (True, False): "pack", (False, True): "mine"}.get(same)


def test_the_deck():
    assert list(CARDS) == [f"ZM-{number:03}" for number in range(1, 53)]
    described = {card.id: (card.pet, card.loot, card.badge) for card in SCENES}
    assert described["ZM-001"] == ("dog", "sock", "Innocent")
    assert described["ZM-002"] == ("dog", "sock", "Caught")
    assert described["ZM-003"] == ("dog", "snack", "Innocent")
    assert described["ZM-011"] == ("cat", "sock", "Innocent")
    assert described["ZM-050"] == ("hamster", "toilet paper", "Caught")
    assert len(set(described.values())) == 50
    assert [card.points for card in CARDS.values()] == [1] * 50 + [0, 2]


def test_only_25_pairs_match_on_both_icons():
    calls = Counter(right_call(*pair) for pair in PAIRS)
    assert calls == {Word.ZOOMIES: 2 * 25, Word.PACK: 50 * 8, Word.MINE: 50 * 8, None: 50 * 32}


def test_every_word_on_every_pair_of_scenes_in_play():
    assert len(PAIRS) == 50 * 49
    opening = {anchor: GAME.setup({"players": 4, "top": [anchor.id]}, 0) for anchor in SCENES}
    for anchor, card in PAIRS:
        right = by_the_ids(anchor, card)
        state, _ = dealing.turn_up(opening[anchor], card, 0)
        for seat, word in enumerate(sorted(Word, key=lambda word: word == right)):
            state, (called,) = GAME.apply(state, Action("call", 900, seat, {"word": word.value}))
            assert called["verdict"] == ("right" if word == right else "false")
        assert [list(won) for won in state.piles.won] == [[], [], [], [anchor] if right else []]
        assert state.anchor == card


def test_every_false_call_has_a_reason():
    for anchor, card in [*PAIRS, (SCENES[0], VET), (SCENES[0], YOUR_PET)]:
        for word in set(Word) - {right_call(anchor, card)}:
            assert len(why_false(anchor, card, word)) > 15
    dog_sock, cat_sock, cat_ball = CARDS["ZM-001"], CARDS["ZM-011"], CARDS["ZM-015"]
    assert why_false(dog_sock, cat_sock, Word.ZOOMIES) == "The pets differ (dog, cat)."
    assert why_false(dog_sock, cat_ball, Word.MINE) == "The loot differs (sock, ball)."
