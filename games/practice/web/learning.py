"""Schedules cards by spaced repetition. A card's schedule is stored with its latest attempt in Learn mode."""

import sqlite3
from datetime import UTC, date, timedelta

import fsrs

from boards.pack import Card, Pack
from rules import SECOND, Chance
from webapp.inputs import Json
from webapp.players import moments
from webapp.storage import Database

LESSON_CARDS, NEW_CARDS = 15, 6
# A find that takes longer than these was searched for, not remembered.
GRADES = ((3 * SECOND, fsrs.Rating.Easy), (6 * SECOND, fsrs.Rating.Good), (12 * SECOND, fsrs.Rating.Hard))
# The round itself repeats a forgotten card, so the scheduler thinks in whole days.
_SCHEDULER = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
_SCHEDULED = (
    "FROM attempts INDEXED BY attempts_scheduled WHERE profile = ? AND board = ? AND schedule IS NOT NULL"
)


def grade(unaided_ms: int | None, known: bool) -> fsrs.Rating:
    """Return the FSRS grade of an attempt.

    A card that was never seen before cannot be Easy, since that is luck.
    """
    grades = GRADES if known else GRADES[1:]
    return next(
        (mark for ms, mark in grades if unaided_ms is not None and unaided_ms <= ms), fsrs.Rating.Again
    )


def reschedule(sql: sqlite3.Connection, profile: int, board: str, card: int, mark: fsrs.Rating) -> str:
    query = f"SELECT schedule {_SCHEDULED} AND card = ? ORDER BY id DESC LIMIT 1"
    row = sql.execute(query, (profile, board, card)).fetchone()
    before = fsrs.Card.from_json(row[0]) if row else fsrs.Card(card_id=card)
    # fsrs counts spans of 24 hours. Putting every review at noon makes it count calendar days.
    noon = moments.now().replace(hour=12, minute=0, second=0)
    if before.last_review:
        days = (noon.date() - before.last_review.astimezone().date()).days
        before.last_review = noon.astimezone(UTC) - timedelta(days)
    return _SCHEDULER.review_card(before, mark, noon.astimezone(UTC))[0].to_json()


def lesson(db: Database, profile: int, board: str, pack: Pack) -> list[Card]:
    """Return a lesson's cards: those that are due, oldest first, then a few new ones.

    With neither, return those due soonest.
    """
    due_on = _due_days(db, profile, board, pack)
    begun = [pack.card(card) for card in sorted(due_on, key=due_on.__getitem__)]
    due = [card for card in begun if due_on[card.id] <= moments.now().date()]
    new = [card for card in Chance(profile).shuffled(pack.cards)[0] if card.id not in due_on]
    return (due + new[:NEW_CARDS] or begun)[:LESSON_CARDS]


def status(db: Database, profile: int, board: str, pack: Pack) -> Json:
    days, today = _due_days(db, profile, board, pack).values(), moments.now().date()
    return {
        "cards": len(pack.cards),
        "begun": len(days),
        "due": sum(day <= today for day in days),
        "next_in_days": max(0, (min(days) - today).days) if days else None,
    }


def _due_days(db: Database, profile: int, board: str, pack: Pack) -> dict[int, date]:
    """Return the day on which each card is due. Whole days let a morning's lesson follow an evening's."""
    query = f"SELECT card, schedule FROM attempts WHERE id IN (SELECT max(id) {_SCHEDULED} GROUP BY card)"
    in_pack = {card.id for card in pack.cards}
    return {
        card: fsrs.Card.from_json(schedule).due.astimezone().date()
        for card, schedule in db.read(query, (profile, board))
        if card in in_pack
    }
