"""The variants, the end of the game, and real cards."""

import random

import pytest

from games import start
from games.zoomies.rules import GAME
from games.zoomies.rules.cards import CARDS, Word
from games.zoomies.rules.state import LAST_GLANCE
from games.zoomies.rules.turn import FLIGHT
from rules import Action, BadOptions, IllegalAction, Strength
from rules.simulation import play_out
from tests.games.zoomies.rules.table import Table, card_id, ids


def play_to_the_end(table):
    while not table["tied"] and not table.winners:
        table.flip()
    return table


def tied_with_real_cards(**options):
    """Seats 0 and 2 have a point each, and the test chooses the cards of Sudden Zoom."""
    table = Table(real_cards=True, **options).show("hamster-roll hamster-box").call(2, "pack")
    return table.show("hamster-ball").call(0, "pack").act("finish")


def test_duel_ignores_a_call_before_the_landing():
    table = Table("dog-sock dog-ball", players=2, duel=True).flip()
    with pytest.raises(IllegalAction, match="Too early"):
        table.call(0, "pack", after=FLIGHT - 1)
    assert table.call(0, "pack", after=FLIGHT).scores == [1, 0]
    assert Table("dog-sock dog-ball", players=2).flip().call(0, "pack", after=1).scores == [1, 0]


def test_in_a_crowd_the_flipper_referees():
    table = Table("dog-sock dog-ball dog-box", players=5, crowd=True).flip()
    with pytest.raises(IllegalAction, match="referees"):
        table.call(0, "pack")
    assert table.win(0, "pack").scores[0] == 1


def test_quick_zoom_ends_at_five_points():
    table = Table("dog-sock dog-ball dog-box dog-roll pet", quick=True).win(1, "pack", "pack", "pack")
    assert not table.wait(LAST_GLANCE).winners
    assert table.win(1, "name").wait(LAST_GLANCE).winners == (1,)


@pytest.mark.parametrize(("held", "left", "sits_out"), [(3, 1, False), (1, 0, False), (0, 0, True)])
def test_no_mercy(held, left, sits_out):
    table = Table("dog-sock dog-ball dog-box dog-roll dog-snack", no_mercy=True).win(0, *["pack"] * held)
    seat = table.flip().call(0, "mine")["seats"][0]
    assert (seat["score"], seat["sits_out_next"]) == (left, sits_out)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 1}, "from 2 to 6, not 1"),
        ({"players": 7}, "from 2 to 6, not 7"),
        ({"players": 3, "duel": True}, "Duel is for 2"),
        ({"players": 4, "crowd": True}, "Crowd is for 5 or 6"),
        ({"players": 3, "owner": 3}, "owner"),
        ({"players": 3, "top": ["ZM-001", "ZM-001"]}, "once each"),
        ({"players": 3, "real_cards": True, "pace_ms": 2000}, "do not turn by themselves"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(BadOptions, match=message):
        start("zoomies", options, 0)


def test_the_highest_total_wins_and_the_last_anchor_scores_for_nobody():
    table = play_to_the_end(Table("dog-sock dog-ball pet").win(0, "pack").win(1, "name"))
    assert (table.winners, table.scores, len(table.doghouse)) == ((1,), [1, 2, 0], 50)
    assert table["seats"][1]["tally"] == {"right": 1, "false": 0, "best_ms": 700, "median_ms": 700}


def test_a_tie_shuffles_the_doghouse_and_nobody_calling_shares_the_win():
    table = play_to_the_end(Table("dog-sock dog-ball dog-box").win(0, "pack").win(2, "pack"))
    deck = [card.id for card in table.session.state.deck]
    assert (table["tied"], len(deck) + len(table.doghouse)) == ([0, 2], 49)
    assert deck != [turn.card.id for turn in reversed(table.session.state.history)][1 : len(deck) + 1]
    while not table.winners:
        table.flip()
        assert table.winners or (table["turn"]["card"]["pet"] and table["turn"]["flipper"] != 1)
    assert table.winners == (0, 2)


def test_sudden_zoom_skips_specials_and_goes_to_the_first_right_call():
    table = tied_with_real_cards().show("dog-sock pet vet")
    assert table["turn"] is None
    with pytest.raises(IllegalAction, match="Only the tied"):
        table.show("dog-ball").call(1, "pack")
    assert table.call(2, "pack").call(0, "pack").wait(LAST_GLANCE).winners == (2,)
    assert table.scores == [1, 0, 1]


def test_a_false_call_in_sudden_zoom_bars_that_card_and_the_next_scene():
    table = tied_with_real_cards().show("dog-sock dog-ball").call(0, "mine")
    assert table.scores == [1, 0, 1]
    assert [table.show(cards)["seats"][0]["may_call"] for cards in ("", "vet dog-box", "dog-roll")] == [
        False,
        False,
        True,
    ]


def test_nobody_referees_sudden_zoom_in_a_crowd():
    table = tied_with_real_cards(players=5, crowd=True).show("dog-sock dog-ball")
    assert [seat["may_call"] for seat in table["seats"]] == [True, False, True, False, False]


def test_real_cards_come_from_the_referee():
    table = Table(real_cards=True).show("vet dog-sock cat-sock").call(1, "mine")
    assert (table.held(1), table.doghouse, table["deck"]) == (ids("dog-sock"), ids("vet"), 49)
    for card, message in [(card_id("dog-sock"), "already been played"), ("ZM-053", "no card 'ZM-053'")]:
        with pytest.raises(IllegalAction, match=message):
            table.act("show", card=card)
    with pytest.raises(IllegalAction, match="No flip"):
        table.flip()
    with pytest.raises(IllegalAction, match="real cards"):
        Table().show("dog-sock")


@pytest.mark.parametrize("seed", range(6))
def test_random_play_with_real_cards_keeps_52_cards_and_ends(seed):
    rng, table = random.Random(seed), Table(real_cards=True, no_mercy=seed % 2 == 0)
    while not table.winners:
        state, seat = table.session.state, rng.randrange(3)
        try:
            if state.last_card:
                table.flip()
            elif (dice := rng.random()) < 0.4:
                table.act("show", after=1000, card=rng.choice(state.deck.cards).id)
            elif dice < 0.8:
                table.call(seat, rng.choice(list(Word)).value)
            else:
                table.act("overrule", caller=seat, to=rng.choice([None, 0, 1, 2]))
        except IllegalAction:
            table.wait(1000)
        assert sorted(card.id for card in GAME.inventory(table.session.state)) == list(CARDS)
        assert not list(GAME.faults(table.session.state))


def test_bots_have_human_times_make_mistakes_and_differ_in_strength():
    games = [play_out(start("zoomies", {"players": 3}, seed), list(Strength)) for seed in range(8)]
    calls = [(turn, *each) for game in games for turn in game.state.history for each in turn.verdicts()]
    assert min(call.at - turn.at for turn, call, _ in calls) > FLIGHT // 2 + 200
    assert {call.seat for _, call, verdict in calls if verdict == "false"} == {0, 1, 2}
    easy, medium, hard = (sum(game.outcome.scores[seat] for game in games) for seat in range(3))
    assert easy < medium < hard


def test_a_bot_waits_for_the_landing_in_a_duel():
    for seed in range(20):
        session = start("zoomies", {"players": 2, "duel": True, "top": ids("dog-sock dog-ball")}, seed)
        session, _ = session.apply(Action("flip", 0, 0))
        assert session.next_bot_action({1: Strength.HARD}).at >= FLIGHT
