"""Practice's side of `webapp.players.history`: it stores other games' searches, and sums up a player."""

from collections import Counter
from collections.abc import Mapping, Sequence

from games.practice.web import attempts, board_facts, progress
from webapp.packs.in_play import pack_of
from webapp.players import moments
from webapp.players.history import Search, Summary
from webapp.resources import Resources
from webapp.rooms.room import Room, Step
from webapp.storage import Database


class HistoryKeeper:
    def record(self, room: Room, step: Step, mode: str, searches: Sequence[Search]) -> None:
        board, game = room.setup.settings["pack"], moments.game_id(room, step.after)
        where = {"game": game, "step": len(step.after.log), "mode": mode, "board": board}
        with room.resources.db.write() as sql:
            board_facts.note(sql, board, pack_of(room))
            for search in searches:
                # A player may be deleted in the middle of a round.
                if sql.execute("SELECT 1 FROM profiles WHERE id = ?", (search.profile,)).fetchone():
                    attempts.record(sql, attempts.Attempt(**vars(search), **where, handicap=0))

    def summary(self, shared: Resources, profile: int) -> Summary:
        return progress.summary(shared, profile)

    def times_seen(self, db: Database, profiles: Sequence[int], board: str) -> Mapping[int, int]:
        return Counter(card for profile in profiles for card in attempts.known_cards(db, profile, board))
