"""A bot that calls as people do: after a skewed delay, and now and then with the wrong word.

The figures are chosen to give a fair game at each strength; they are not measured on people.
"""

import math
from dataclasses import dataclass
from random import Random

from games.zoomies.rules.cards import VET, Word
from games.zoomies.rules.state import GLANCE, State
from games.zoomies.rules.turn import FLIGHT, Turn
from rules import Action, Bot, Strength


@dataclass(frozen=True, slots=True)
class Skill:
    thinking_ms: int  # the median, on top of the reflex
    slip_share: float  # the share of cards on which it says the wrong word
    miss_share: float  # the share of matches that it misses


SKILLS = {
    Strength.EASY: Skill(1400, 0.08, 0.20),
    Strength.MEDIUM: Skill(800, 0.05, 0.08),
    Strength.HARD: Skill(450, 0.02, 0.02),
}
REFLEX = FLIGHT // 2 + 200  # ms: the face shows half-way through the flip, and nobody is quicker than this
SPREAD = 0.35  # the standard deviation of the thinking time's logarithm
SLOWNESS = {Word.PACK: 1.0, Word.MINE: 1.1, Word.ZOOMIES: 1.35, Word.NAME: 0.9}
SLIP_SPEED_UP = 0.8  # a slip comes sooner than a considered call
TRAP_SLIP_FACTOR = 4  # how many times likelier a slip is on a ZOOMIES! or a VET!
PATIENCE = 3200  # ms after the landing, before a Flipper takes silence for the answer


def next_action(state: State, bot: Bot) -> Action | None:
    turn, race, plans = state.turn, state.race, []
    if turn and bot.seat in race.seats:
        word, delay = _reaction(turn, SKILLS[bot.strength], bot.rng("call", race.number))
        # Somebody who has heard the winner keeps quiet, unless their own word was already on its way.
        heard = turn.winning_call and turn.winning_call.at + REFLEX < turn.at + delay
        if word and not heard and not turn.counted:
            at = max(turn.at + delay, race.opens)
            plans.append(Action("call", at, bot.seat, {"word": word.value}, race.number))
    if bot.seat == state.flipper and state.flips_from is not None:
        at = state.changed_at + GLANCE
        if turn and not turn.settled:
            at = max(at, turn.lands + PATIENCE)
        plans.append(Action("flip", at, bot.seat, race=race.number))
    return min(plans, key=lambda plan: plan.at, default=None)


def _reaction(turn: Turn, skill: Skill, rng: Random) -> tuple[Word | None, int]:
    """Return the word that the bot calls, or None, and how many ms after the flip."""
    right, thinking = turn.right, rng.lognormvariate(math.log(skill.thinking_ms), SPREAD)
    tempted = right == Word.ZOOMIES or turn.card == VET
    proneness = TRAP_SLIP_FACTOR if tempted else 1 if right or turn.card.badge == turn.anchor.badge else 0.4
    if rng.random() < skill.slip_share * proneness:
        slip = rng.choice([word for word in (Word.PACK, Word.MINE) if word != right])
        return slip, REFLEX + round(thinking * SLIP_SPEED_UP)
    if right is None or rng.random() < skill.miss_share:
        return None, 0
    return right, REFLEX + round(thinking * SLOWNESS[right])
