"""Practice's side of `webapp.players.history`: it stores other games' searches, and sums up a player."""

from collections import Counter
from collections.abc import Mapping, Sequence

from games.practice.web import attempts
from webapp.packs.in_play import pack_of
from webapp.players import moments
from webapp.players.history import Search, Summary
from webapp.rooms.room import Room, Step
from webapp.storage import Database


class HistoryKeeper:
    def record(self, room: Room, step: Step, mode: str, searches: Sequence[Search]) -> None:
        board, game = room.setup.settings["pack"], moments.game_id(room, step.after)
        where = {"game": game, "step": len(step.after.log), "mode": mode, "board": board}
        with room.resources.db.write() as sql:
            sql.execute("REPLACE INTO board_names VALUES (?, ?)", (board, pack_of(room).name))
            for search in searches:
                # A player may be deleted in the middle of a round.
                if sql.execute("SELECT 1 FROM profiles WHERE id = ?", (search.profile,)).fetchone():
                    attempts.record(sql, attempts.Attempt(**vars(search), **where, handicap=0))

    def summary(self, db: Database, profile: int) -> Summary:
        return Summary(
            db.read("SELECT count(DISTINCT game) FROM attempts WHERE profile = ?", (profile,))[0][0]
        )

    def times_seen(self, db: Database, profiles: Sequence[int], board: str) -> Mapping[int, int]:
        return Counter(card for profile in profiles for card in attempts.known_cards(db, profile, board))
