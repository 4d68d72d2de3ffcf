"""The rules of a puzzle: every target is found once, in any order, against a clock that counts up."""

from games.puzzle.rules import actions, bot, state, view
from games.zoom_in.rules.options import MAX_PLAYERS
from rules import Game

GAME = Game[state.State](
    name="puzzle",
    title="Puzzle",
    version=1,
    min_players=1,
    max_players=MAX_PLAYERS,
    actions=actions.MOVES,
    setup=state.setup,
    apply=actions.apply,
    view=view.view,
    next_deadline=lambda current: None,
    outcome=state.outcome,
    race=lambda current: current.race.number,
    bot=bot.next_action,
    sample_options=lambda players: {"players": players, "targets": [{"id": card} for card in range(1, 16)]},
    variants=({"players": 2, "targets": [{"id": 1}]},),
    inventory=lambda current: (target.card for target in current.targets),
    faults=state.faults,
)
