"""Stores the challenges that players have made up. Everybody who uses this zoomin can play them."""

import json
import math

from common.errors import InputError
from games.zoob.rules.builds import TOUCHING, Build, read_build
from games.zoob.rules.cards import CARDS, Card
from games.zoob.web import judge
from webapp.errors import Refusal
from webapp.storage import Database

MIGRATIONS = [
    """CREATE TABLE zoob_challenges (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, build TEXT NOT NULL, device TEXT NOT NULL
    )"""
]
MOST_KEPT = 100
FEWEST_PIECES, MOST_PIECES = 2, 20
_CARD_ID = "'own-' || id"


def cards(db: Database, made_on: str | None = None) -> dict[str, Card]:
    """Return the saved challenges, the newest first. With `made_on`, return only that device's."""
    query = (
        f"SELECT {_CARD_ID}, build FROM zoob_challenges WHERE device = coalesce(?, device) ORDER BY id DESC"
    )
    return {row[0]: Card.of(row[0], read_build(json.loads(row[1]))) for row in db.read(query, (made_on,))}


def save(db: Database, device: str, build: Build) -> str:
    """Validate and save a challenge, and return its card's id."""
    if not build.name:
        raise InputError("a challenge needs a name")
    if not FEWEST_PIECES <= len(build.pieces) <= MOST_PIECES:
        raise InputError(f"a challenge has {FEWEST_PIECES} to {MOST_PIECES} pieces, not {len(build.pieces)}")
    if not judge.is_connected(build):
        raise InputError(
            "a challenge must be all joined into one: snap on the loose pieces, or put them back"
        )
    if any(math.dist(build.place_of(a), build.place_of(b)) >= TOUCHING for a, b in build.joints):
        raise InputError("the two ports of a joint must touch, or the card's picture would not show it")
    with db.write() as sql:
        kept = [row[0] for row in sql.execute("SELECT name FROM zoob_challenges")]
        if build.name.casefold() in map(str.casefold, [*kept, *(card.name for card in CARDS.values())]):
            raise InputError(f"there is already a card called {build.name}: choose another name")
        if len(kept) >= MOST_KEPT:
            raise Refusal(f"zoomin keeps {MOST_KEPT} challenges. Delete one first.", 409)
        row = (build.name, json.dumps(build.to_json()), device)
        return f"own-{sql.execute('INSERT INTO zoob_challenges VALUES (NULL, ?, ?, ?)', row).lastrowid}"


def delete(db: Database, card_id: str) -> None:
    with db.write() as sql:
        sql.execute(f"DELETE FROM zoob_challenges WHERE {_CARD_ID} = ?", (card_id,))
