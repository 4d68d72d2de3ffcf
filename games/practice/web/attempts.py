"""Stores every attempt at a card, and updates the ratings."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from boards.pack import Card
from games.practice.rules.options import SEARCH, SKILLS
from games.practice.rules.rating import COLOUR_RATINGS, Rating, gains
from games.practice.rules.state import skill_tested
from games.practice.web import learning
from webapp.players import moments
from webapp.storage import Database

CUT_OFF = "cut-off"
"""The skill stored for a new card that the end of a round cut off. Only the trend reads such attempts."""
ROUND = "round"
"""The mode name of solo Zoom-in!, which shows an unfound card's place only when the game is over."""
_RATINGS = "SELECT skill, points, count FROM profile_ratings WHERE profile = ?"


@dataclass(frozen=True)
class Attempt:
    profile: int
    game: str
    step: int
    mode: str
    board: str
    card: Card
    found: bool
    ms: int
    limit_ms: int
    misses: int
    hints: int
    handicap: int
    """The handicap of the card's zone, so that practising weak zones does not lower the rating."""
    cut_off: bool = False
    """Whether the end of the round cut the search off. That is no failure, and changes no rating."""


def ratings_of(db: Database, profile: int) -> dict[str, Rating]:
    return _ratings(db.read(_RATINGS, (profile,)))


def card_ratings(db: Database, board: str) -> dict[int, int]:
    """Return the ratings of a board's cards that anybody has tried. The others go by their colour."""
    rows = db.read("SELECT card, points FROM card_ratings WHERE board = ?", (board,))
    return {row["card"]: row["points"] for row in rows}


def known_cards(db: Database, profile: int, board: str) -> set[int]:
    theirs = "WHERE profile = :profile AND board = :board"
    query = f"SELECT card FROM attempts {theirs} UNION SELECT card FROM cards_turned {theirs}"
    return {row["card"] for row in db.read(query, {"profile": profile, "board": board})}


def note_turned(sql: sqlite3.Connection, profile: int, board: str, card: int, game: str) -> None:
    """Record that a card was seen, so that it is not new next time, even if this round cuts it off."""
    sql.execute("INSERT OR IGNORE INTO cards_turned VALUES (?, ?, ?, ?)", (profile, board, card, game))


def record(sql: sqlite3.Connection, attempt: Attempt) -> None:
    card, now = attempt.card, moments.now()
    row = vars(attempt) | {"card": card.id, "name": card.name, "colour": card.colour, "zone": card.zone}
    known, earlier_ms = _earlier_sightings(sql, row)
    row |= {
        "skill": skill_tested(attempt.mode, known),
        "time": now.isoformat(),
        "day": now.date().isoformat(),
    }
    del row["handicap"], row["cut_off"]
    if attempt.cut_off:
        if row["skill"] == SEARCH:
            _insert(sql, row | {"skill": CUT_OFF, "gain": 0, "card_gain": 0})
        return
    unaided = attempt.found and not attempt.hints and attempt.ms <= attempt.limit_ms
    player, rated = _both_ratings(sql, row)
    rated = replace(rated, points=rated.points + attempt.handicap)
    row["gain"], row["card_gain"] = gains(player, rated, attempt.limit_ms, unaided)
    _move_ratings(sql, row, 1)
    row["ms"] = earlier_ms + attempt.ms
    if attempt.mode == "learn":
        grade = learning.grade(attempt.ms if unaided else None, known)
        row["schedule"] = learning.reschedule(sql, attempt.profile, attempt.board, card.id, grade)
    _insert(sql, row)


def take_back(sql: sqlite3.Connection, game: str, after_step: int) -> None:
    """Delete a game's attempts after this step, and reverse their changes to the ratings."""
    for row in sql.execute(
        "DELETE FROM attempts WHERE game = ? AND step > ? RETURNING *", (game, after_step)
    ).fetchall():
        if row["skill"] != CUT_OFF:
            _move_ratings(sql, dict(row), -1)


def _insert(sql: sqlite3.Connection, row: dict[str, Any]) -> None:
    sql.execute(f"INSERT INTO attempts ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)


def _earlier_sightings(sql: sqlite3.Connection, row: dict[str, Any]) -> tuple[bool, int]:
    """Return whether the player has seen the card before, and the time already spent on it in this round."""
    theirs = "WHERE profile = :profile AND board = :board AND card = :card"
    same_card = f"FROM attempts {theirs}"
    still_open = f"game = :game AND mode = '{ROUND}' AND NOT found"
    known = sql.execute(
        f"SELECT 1 {same_card} AND NOT ({still_open}) "
        f"UNION ALL SELECT 1 FROM cards_turned {theirs} AND first_game != :game LIMIT 1",
        row,
    ).fetchone()
    last = sql.execute(f"SELECT ms * ({still_open}) {same_card} ORDER BY id DESC LIMIT 1", row).fetchone()
    return bool(known), last[0] if last else 0


def _ratings(rows: Iterable[sqlite3.Row]) -> dict[str, Rating]:
    """Return a rating for every skill. One that has not been tried starts at the searching rating."""
    tried = {skill: Rating(points, count) for skill, points, count in rows}
    return dict.fromkeys(SKILLS, Rating(tried.get(SEARCH, Rating()).points)) | tried


def _both_ratings(sql: sqlite3.Connection, row: dict[str, Any]) -> tuple[Rating, Rating]:
    """Return the player's rating and the card's, creating their rows if they are missing."""
    player = _ratings(sql.execute(_RATINGS, (row["profile"],)))[row["skill"]]
    first = row | {"player": player.points, "by_colour": COLOUR_RATINGS[row["colour"]]}
    sql.execute("INSERT OR IGNORE INTO profile_ratings VALUES (:profile, :skill, :player, 0)", first)
    sql.execute("INSERT OR IGNORE INTO card_ratings VALUES (:board, :card, :by_colour, 0)", first)
    card = sql.execute("SELECT points, count FROM card_ratings WHERE board = :board AND card = :card", row)
    return player, Rating(*card.fetchone())


def _move_ratings(sql: sqlite3.Connection, row: dict[str, Any], sign: int) -> None:
    move = f"SET count = count + {sign}, points = points + {sign} *"
    sql.execute(f"UPDATE profile_ratings {move} :gain WHERE profile = :profile AND skill = :skill", row)
    sql.execute(f"UPDATE card_ratings {move} :card_gain WHERE board = :board AND card = :card", row)
