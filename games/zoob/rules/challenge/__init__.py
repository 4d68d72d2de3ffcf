"""ZOOB's challenge mode: draw a card, build it against the clock, and get a score."""

from games.zoob.rules.bot import building_time
from games.zoob.rules.cards import CREATION_CARDS
from games.zoob.rules.challenge import state
from rules import SECOND, Action, ActionSpec, Bot, Game, Sender


def _bot(current: state.State, bot: Bot) -> Action | None:
    began = current.began[bot.seat]
    if began is None:
        return Action("draw", SECOND, bot.seat)
    if current.results[bot.seat]:
        return None
    at = began + building_time(bot, len(current.creation.joints))
    return Action("scored", at, bot.seat, {"build": current.creation.to_json(), "wrong": [], "missing": []})


GAME = Game[state.State](
    name="zoob-challenge",
    title="ZOOB Challenge",
    version=1,
    min_players=1,
    max_players=state.MAX_PLAYERS,
    actions={
        "draw": ActionSpec(Sender.PLAYER),
        "scored": ActionSpec(Sender.REFEREE, ("build", "wrong", "missing")),
    },
    setup=state.setup,
    apply=state.apply,
    view=state.view,
    next_deadline=lambda _: None,
    outcome=state.outcome,
    race=lambda _: 0,
    bot=_bot,
    sample_options=lambda players: {"players": players},
    variants=({"players": 2, "card": "own-1", "creation": CREATION_CARDS["dog"].to_json()["creation"]},),
    inventory=state.inventory,
    faults=state.faults,
)
