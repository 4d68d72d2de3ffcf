import pytest

from rules import IllegalAction, Strength
from tests.games.zoom_in.rules.table import Table


def test_showing_a_card_opens_the_turn_with_it():
    table = Table().act("show", card="g5")
    assert (table.card, table.left, table["wants_card"]) == ("g5", 15, False)
    assert "g5" not in table.deck


def test_after_a_find_the_clock_runs_on_while_the_next_card_is_awaited():
    table = Table("g1 g2 +2").act("show", card="g2").find(0, "g2", after=3)
    assert (table.card, table["phase"], table["wants_card"]) == (None, "search", True)
    assert table.session.next_bot_action({0: Strength.HARD}) is None
    assert table.act("show", after=2, card="+2").left == 25


def test_the_screen_takes_over_when_a_card_cannot_be_read():
    table = Table().act("show", card="g5").find(0, "g5").act("turn")
    assert table.card == "g1"
    assert table.find(0, "g1").card == "g2"


def test_time_may_run_out_between_cards():
    table = Table().act("show", card="g5").find(0, "g5").run_out()
    assert (table["active"], table.series, table.scores) == (1, [], [1, 0])


def test_a_full_series_opens_a_turn_without_leaving_the_printed_deck():
    table = Table()
    for card in ("g6", "g7", "g8", "g9"):
        table.act("show", card=card).run_out()
    assert table.turn().find(0, "g7").card is None


def test_only_a_card_of_the_deck_can_be_shown_and_only_when_one_is_due():
    table = Table().act("show", card="g5")
    with pytest.raises(IllegalAction, match="No new card is due"):
        table.act("show", card="g6")
    with pytest.raises(IllegalAction, match="not in the deck"):
        table.find(0, "g5").act("show", card="g5")
