"""A room listener that records solo players' attempts and results in their profiles."""

from collections.abc import Iterator
from typing import Any

from games.practice.rules.options import MEMORY
from games.practice.rules.rating import LONGEST_MS
from games.practice.web import attempts, board_facts
from games.practice.web.attempts import CUT_OFF, ROUND, Attempt
from games.practice.web.game import Practice
from games.practice.web.modes import BESTS, KNOWN_CARDS, NEW_CARDS, is_solo_round, mode_of
from rules import Session
from webapp.inputs import Json
from webapp.packs.in_play import pack_of
from webapp.players import moments, profiles
from webapp.players.results import Result, record_in_room
from webapp.rooms.room import Room, Step

ENDINGS = ("found", "not_found", "skipped")
REAL_RULES = {
    "speed_race": False,
    "base_seconds": (15,),
    "target": 15,
    "fresh_clock": False,
    "lock_out": True,
}


class CirclesShown(dict[int, int]):
    """How many circle hints each card has had in solo Zoom-in!, whose rules know only the zone hint."""


def record_step(room: Room, step: Step) -> None:
    kinds, game = {event["type"] for event in step.events}, moments.game_id(room, step.after)
    if "undone" in kinds:
        with room.resources.db.write() as sql:
            attempts.take_back(sql, game, step.after.undone_steps[-1].start)
    if not (is_solo_round(room) or room.game.name == Practice.rules.name):
        return
    if not kinds.isdisjoint((*ENDINGS, "card_turned")) and (profile := profiles.of_seat(room, 0)):
        board = room.setup.settings["pack"]
        with room.resources.db.write() as sql:
            board_facts.note(sql, board, pack_of(room))
            for attempt in _attempts(room, step, profile.id, game):
                attempts.record(sql, attempt)
            for event in step.events:
                if event["type"] == "card_turned":
                    attempts.note_turned(sql, profile.id, board, event["card"]["id"], game)
    ended = "game_over" in kinds or ("stopped" in kinds and _counts_unfinished(room, step.after))
    if ended and (result := _result(room, step.after, game)):
        record_in_room(room, step, 0, result)


def _counts_unfinished(room: Room, session: Session[Any]) -> bool:
    """Return whether a stopped round has a result. Points count, but a time would be too short."""
    section = BESTS.get(mode_of(room))
    return section is not None and not section.lower_is_better and session.state.score > 0


def _attempts(room: Room, step: Step, profile: int, game: str) -> Iterator[Attempt]:
    cards = {card.id: card for card in pack_of(room).cards}
    for event in step.events:
        if event["type"] in ENDINGS and event["card"] in cards:
            facts = (_round_details if is_solo_round(room) else _practice_details)(room, step, event)
            yield Attempt(
                profile,
                game,
                len(step.after.log),
                mode_of(room),
                room.setup.settings["pack"],
                cards[event["card"]],
                event["type"] == "found",
                facts["took_ms"],
                **{key: facts[key] for key in ("limit_ms", "misses", "hints", "handicap")},
                cut_off=event.get("end") == "round-over",
            )


def _practice_details(room: Room, step: Step, event: Json) -> Json:
    return event | {"handicap": step.after.state.done[-1].card.handicap}


def _round_details(room: Room, step: Step, event: Json) -> Json:
    """Return the details of a Zoom-in! attempt, in the form that practice's events have."""
    state, player = step.before.state, step.before.state.players[0]
    took_ms = event.get("took_ms", event["at"] - state.turned_at)
    hinted = any(card.id == event["card"] for card in state.hinted)
    return {
        "took_ms": took_ms,
        "limit_ms": took_ms + state.clock.left(event["at"]) if state.clock else LONGEST_MS,
        "misses": player.streak if player.streak_cards == frozenset(state.answerable) else 0,
        "hints": 1 + room.cache.get_or_create(CirclesShown).get(event["card"], 0) if hinted else 0,
        "handicap": 0,
    }


def _result(room: Room, session: Session[Any], game: str) -> Result | None:
    """Return a round's entry for the personal bests, or None."""
    mode, state = mode_of(room), session.state
    if mode not in BESTS:
        return None
    if mode == ROUND:
        if any(getattr(state.options, name) != usual for name, usual in REAL_RULES.items()):
            return None
        value = state.turn
    else:
        value = state.total_ms if mode == "daily" else state.score
    with room.resources.db.write() as sql:
        query = "SELECT avg(skill = ?) FROM attempts WHERE game = ? AND skill != ?"
        known = sql.execute(query, (MEMORY, game, CUT_OFF)).fetchone()[0] or 0
    # One known card makes a daily result a repeat, since the daily board compares first tries.
    return Result(mode, KNOWN_CARDS if known > (0 if mode == "daily" else 0.5) else NEW_CARDS, value)
