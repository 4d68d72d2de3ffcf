"""A bot that plans its route, steals sensibly, and takes a child's time over everything.

It reads its own card and what is public, never another's card. Its pace is chosen, not measured on people.
"""

import math
from dataclasses import dataclass
from functools import cache
from statistics import fmean

from games.zoob.rules import board
from games.zoob.rules.cards import Card
from games.zoob.rules.invention import invention
from games.zoob.rules.pieces import Pile, without
from games.zoob.rules.state import MOVE, ROLL, State, offer_at
from rules import SECOND, Action, Bot, Json, Strength


@dataclass(frozen=True, slots=True)
class Skill:
    seconds_a_joint: float
    careless_share: float  # the share of its moves that are random


SKILLS = {Strength.EASY: Skill(30, 0.3), Strength.MEDIUM: Skill(20, 0.0), Strength.HARD: Skill(11, 0.0)}
ROLL_MS, MOVE_MS, TAKE_MS, BARGAIN_MS, CONFIRM_MS = 4000, 7000, 4000, 8000, 60_000
SPREAD = 0.25  # the standard deviation of a building time's logarithm

# What a landing is worth, in pieces that the card needs.
SPARE, HARM, SAFETY, PROSPECT = 0.15, 0.25, 0.1, 0.5

Choice = tuple[float, str, Json]
_END_TURN: Choice = (0, "end_turn", {})


def next_action(state: State, bot: Bot) -> Action | None:
    plans = [*_confirmations(state, bot)]
    if state.players[bot.seat].building:
        plans += _handing_in(state, bot)
    elif state.active == bot.seat:
        plans.append(_turn(state, bot))
    return min(plans, key=lambda plan: plan.at, default=None)


def building_time(bot: Bot, joints: int, tries: int = 0) -> int:
    median = SKILLS[bot.strength].seconds_a_joint * SECOND * joints
    return round(bot.rng("build", tries).lognormvariate(math.log(median), SPREAD))


def _turn(state: State, bot: Bot) -> Action:
    seat = bot.seat
    if state.step == ROLL:
        return Action("roll", state.since + ROLL_MS, seat)
    if state.step == MOVE:
        return Action("move", state.since + MOVE_MS, seat, {"to": _destination(state, bot)})
    _, kind, data = _best_choice(state, seat, state.players[seat].space)
    return Action(kind, state.since + (BARGAIN_MS if "friend" in data else TAKE_MS), seat, data)


def _destination(state: State, bot: Bot) -> int:
    spaces, lacks = list(state.routes(bot.seat)), state.players[bot.seat].lacks
    rng = bot.rng("move", state.turn)
    rng.shuffle(spaces)
    if not lacks:
        return min(spaces, key=lambda space: _turns_to_finish()[space] - SAFETY * state.spaces[space].safe)
    if rng.random() < SKILLS[bot.strength].careless_share:
        return spaces[0]

    boxed = frozenset(state.box)

    def worth(space: int) -> float:
        gain, _, data = _best_choice(state, bot.seat, space)
        still = without(lacks, (data.get("kind", ""),))
        in_box = boxed.intersection(still)
        ahead = (
            _chance_of_wanted_piece(state.side, space, in_box)
            if still
            else 1 / max(_turns_to_finish()[space], 1)
        )
        return gain + PROSPECT * ahead + SAFETY * state.spaces[space].safe

    return max(spaces, key=worth)


def _best_choice(state: State, seat: int, space: int) -> Choice:
    """Return the best thing to do on a space, with its value.

    The bot takes what it needs, from whoever holds most. It swaps away a spare, or the most plentiful piece.
    """
    player, offer = state.players[seat], offer_at(state, seat, space)
    lacks = player.lacks

    def gain(kind: str) -> float:
        return 1 + 0.3 / (1 + state.box.count(kind)) if kind in lacks else SPARE

    choices = [_END_TURN, *((gain(kind), "take", {"kind": kind}) for kind in offer.kinds)]
    give = _easiest_to_give(player.hand, player.card, state.box) if offer.swap else None
    for friend in sorted(offer.friends, key=lambda other: (other - seat) % len(state.players)):
        hand = state.players[friend].hand
        harm = HARM * len(hand) / len(player.card.pieces)
        for kind in dict.fromkeys(hand):
            data = {"kind": kind, "friend": friend}
            if give is None:
                choices.append((gain(kind) + harm, "take", data))
            elif kind in lacks:
                cost = gain(give) + (player.hand.count(give) <= player.card.pieces.count(give))
                choices.append((gain(kind) - cost + harm / 2, "swap", data | {"give": give}))
    return max(choices, key=lambda choice: choice[0])


def _easiest_to_give(hand: Pile, card: Card, box: Pile) -> str:
    return max(without(hand, card.pieces) or hand, key=box.count)


@cache
def _chance_of_wanted_piece(side: str, space: int, wanted: frozenset[str]) -> float:
    """Return the probability that the next roll can reach a space that gives a wanted piece."""
    useful = {*wanted, board.TAKE, *([board.FREE] if wanted else [])}
    return fmean(
        any(board.SIDES[side][to].kind in useful for to in board.routes(space, roll)) for roll in board.DIE
    )


@cache
def _turns_to_finish() -> list[float]:
    """Return the mean turns to FINISH from each space, with all pieces in hand, by value iteration."""
    turns = [0.0] * len(board.NEIGHBOURS)
    for _ in range(12):
        turns = [
            1 + fmean(min(turns[to] for to in board.routes(space, roll, True)) for roll in board.DIE)
            for space in range(len(turns))
        ]
        turns[board.FINISH_SPACE] = 0
    return turns


def _handing_in(state: State, bot: Bot) -> list[Action]:
    player = state.players[bot.seat]
    if player.building_since is None or player.done_at is not None:
        return []
    build = player.card.creation or invention(player.card.pieces)
    at = player.building_since + building_time(bot, len(build.joints), player.tries)
    if state.real_pieces:
        return [Action("done", at, bot.seat, {"name": build.name})]
    return [Action("built", at, bot.seat, {"build": build.to_json()})]


def _confirmations(state: State, bot: Bot) -> list[Action]:
    """Confirm others' real builds after a wait.

    A bot cannot see the table, so people get time to look first.
    """
    return [
        Action("confirm", player.done_at + CONFIRM_MS, bot.seat, {"builder": seat})
        for seat, player in enumerate(state.players)
        if player.done_at is not None and seat != bot.seat
    ]
