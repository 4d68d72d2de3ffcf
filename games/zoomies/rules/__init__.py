"""ZOOMIES!: a shouting game of matching icons."""

from games.zoomies.rules import actions, bot, dealing, options, state, view
from rules import Game

GAME = Game[state.State](
    name="zoomies",
    title="ZOOMIES!",
    version=1,
    min_players=options.MIN_PLAYERS,
    max_players=options.MAX_PLAYERS,
    actions=actions.MOVES,
    setup=dealing.setup,
    apply=actions.apply,
    view=view.view,
    next_deadline=state.next_deadline,
    outcome=state.outcome,
    race=lambda current: current.race.number,
    bot=bot.next_action,
    sample_options=lambda players: {"players": players},
    variants=(
        {"players": 2, "duel": True, "no_mercy": True},
        {"players": 5, "crowd": True, "owner": 2},
        {"players": 3, "quick": True, "pace_ms": 2000, "top": ["ZM-051", "ZM-001", "ZM-002"]},
    ),
    inventory=state.inventory,
    faults=state.faults,
)
