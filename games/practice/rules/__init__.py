"""Solo practice on a Zoom-in! board: one card at a time, chosen and timed to suit the player."""

from games.practice.rules import actions, bot, options, state, view
from games.zoom_in.rules.cards import standard_deck
from rules import Game

_ALIKE = [card | {"zones": [1, 4, 4]} for card in standard_deck()[::40]]

GAME = Game[state.State](
    name="practice",
    title="Practice",
    version=1,
    min_players=1,
    max_players=1,
    actions=actions.MOVES,
    setup=state.setup,
    apply=actions.apply,
    view=view.view,
    next_deadline=state.next_deadline,
    outcome=state.outcome,
    race=lambda current: current.race.number,
    bot=bot.next_action,
    sample_options=lambda players: {"players": players, "deck": standard_deck()},
    variants=(
        *({"players": 1, "mode": mode, "deck": standard_deck()[::15]} for mode in options.MODES),
        {"players": 1, "mode": "untimed", "hint_ms": 15_000, "deck": standard_deck()[::15]},
        {"players": 1, "deck": standard_deck()[:1], "ratings": {"search": {"points": 400, "count": 50}}},
        *(
            {"players": 1, "mode": mode, "reshuffles": False, "deck": _ALIKE}
            for mode in ("sprint", "untimed")
        ),
    ),
    inventory=state.inventory,
    faults=state.faults,
)
