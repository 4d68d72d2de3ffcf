"""Zoom-in!: a race to find, on one big busy board, the small illustration on a card."""

from games.zoom_in.rules import actions, bot, cards, options, state, view
from rules import Game

_SMALL_PACK = cards.standard_deck()[::17] + cards.standard_deck()[-8:-1]

GAME = Game[state.State](
    name="zoom-in",
    title="Zoom-in!",
    version=1,
    min_players=1,
    max_players=options.MAX_PLAYERS,
    actions=actions.MOVES,
    setup=state.setup,
    apply=actions.apply,
    view=view.view,
    next_deadline=state.next_deadline,
    outcome=state.outcome,
    race=lambda current: current.race.number,
    bot=bot.next_action,
    sample_options=lambda players: {"players": players, "deck": cards.standard_deck()},
    variants=(
        {"players": 1},
        {"players": 3, "base_seconds": [5, 15, 60], "youngest": 2},
        {"players": 2, "fresh_clock": True, "lock_out": False, "hints": False, "starter": 1},
        {"players": 5, "teams": True, "base_seconds": 6},
        {"players": 3, "mode": options.SPEED_RACE},
        {"players": 4, "mode": options.SPEED_RACE, "teams": [0, 0, 0, 1], "timed": False},
        {"players": 2, "deck": _SMALL_PACK, "target": 100},
    ),
    inventory=state.inventory,
    faults=state.faults,
)
