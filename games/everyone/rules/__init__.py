"""The rules of Everyone finds: all players search for each card, each until their own clock ends."""

from games.everyone.rules import actions, bot, state, view
from games.zoom_in.rules.cards import standard_deck
from games.zoom_in.rules.options import MAX_PLAYERS
from rules import Game

GAME = Game[state.State](
    name="everyone-finds",
    title="Everyone finds",
    version=1,
    min_players=1,
    max_players=MAX_PLAYERS,
    actions=actions.MOVES,
    setup=state.setup,
    apply=actions.apply,
    view=view.view,
    next_deadline=state.next_deadline,
    outcome=state.outcome,
    race=lambda current: current.race.number,
    bot=bot.next_action,
    sample_options=lambda players: {"players": players, "deck": standard_deck()},
    variants=({"players": 3, "cards": 2, "base_seconds": [5, 15, 60], "seen": [1, 0] * 60},),
    inventory=lambda current: current.cards,
    faults=state.faults,
)
