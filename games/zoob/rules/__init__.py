"""ZOOB The Game: collect the pieces that your secret card lists, reach FINISH, and be first to build it."""

from games.zoob.rules import bot, building, state, turns, view
from rules import Action, ActionSpec, Events, Game, Sender

_ACTIONS = {
    "roll": (turns.roll, ActionSpec(Sender.PLAYER)),
    "move": (turns.move, ActionSpec(Sender.PLAYER, ("to",))),
    "take": (turns.take, ActionSpec(Sender.PLAYER, ("kind", "friend"))),
    "swap": (turns.swap, ActionSpec(Sender.PLAYER, ("kind", "friend", "give"))),
    "end_turn": (turns.end_turn, ActionSpec(Sender.PLAYER)),
    "built": (building.built, ActionSpec(Sender.REFEREE, ("build",))),
    "misbuilt": (building.misbuilt, ActionSpec(Sender.REFEREE, ("wrong", "missing"))),
    "done": (building.done, ActionSpec(Sender.PLAYER, ("name",))),
    "confirm": (building.confirm, ActionSpec(Sender.PLAYER, ("builder", "right"), verdict=True)),
}


def _apply(current: state.State, action: Action) -> tuple[state.State, Events]:
    return _ACTIONS[action.kind][0](current, action)


GAME = Game[state.State](
    name="zoob",
    title="ZOOB The Game",
    version=1,
    min_players=state.MIN_PLAYERS,
    max_players=state.MAX_PLAYERS,
    actions={kind: move for kind, (_, move) in _ACTIONS.items()},
    setup=state.setup,
    apply=_apply,
    view=view.view,
    next_deadline=lambda _: None,
    outcome=state.outcome,
    race=lambda _: 0,
    bot=bot.next_action,
    sample_options=lambda players: {"players": players},
    variants=({"players": 3, "real_pieces": True, "starter": 2},),
    inventory=state.inventory,
    faults=state.faults,
    dealt=lambda current: [player.card.id for player in current.players],
)
