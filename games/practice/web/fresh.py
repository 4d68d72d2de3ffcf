"""Keeps a player who has not chosen a board supplied with cards that they have never seen.

Fresh boards are made in the background, one ahead of need. They are the library's spares, so they are not
listed, and all players share them.
"""

import math
import secrets
import threading
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from statistics import fmean

from boards.generator import DEFAULT_DENSITY, DENSITIES, THEMES, generate_pack
from boards.library import Entry
from common.errors import InputError
from games.practice.web import attempts, board_facts, daily
from games.practice.web.attempts import ROUND
from games.practice.web.modes import LITTLE, mode_of
from webapp.errors import Refusal
from webapp.inputs import Json
from webapp.jobs import Job
from webapp.packs import erasing
from webapp.packs.in_play import copy_board
from webapp.referee.settings import has_camera
from webapp.rooms.room import Room
from webapp.services import Services
from webapp.storage import Database

FEWEST_CARDS = {"sprint": 20, "survival": 20, ROUND: 20, LITTLE: 8}
"""The modes that move on to fresh boards, and the fewest new cards that a round of each starts with."""
RECENT_ROUNDS, MARGIN = 5, 1.3  # A round needs this many times the cards of the longest recent one.
RESERVE = 1 / 3  # It also needs this share of the board, in case it is far longer than any before.
LADDER = ("sparse", "light", "easy", "normal")
STEP_UP, STEP_DOWN = (16, 0.8), (8, 0.4)  # over so many cards, the share found without a hint
KEPT = 3  # of each density, besides each player's latest
SEEDS = range(10**5, 10**7)  # Apart from the seeds of the library's boards, and of the daily ones.
_lock = threading.Lock()


def board_for(shared: Services, profile: int, mode: str) -> str | Job:
    """Return a board with enough new cards for a round, or the job that is making one."""
    density, _ = _densities(shared.db, profile, mode)
    return next(iter(_ready(shared, profile, mode, density)), None) or _make_one(shared, density)


def move_on(shared: Services, room: Room) -> None:
    """Give a round that is starting a board with enough new cards, and have the next board made.

    `private["fresh"]` is the board that zoomin chose. Any other board is the player's choice, and stays.
    """
    setup, mode = room.setup, mode_of(room)
    if "fresh" not in setup.private:
        return
    private = {key: value for key, value in setup.private.items() if key not in ("fresh", "leave_out")}
    board, profile = setup.settings.get("pack"), private.get("profile")
    if board != setup.private["fresh"] or mode not in FEWEST_CARDS or not profile or has_camera(setup):
        room.change(replace(setup, private=private))
        return
    density, last_density = _densities(shared.db, profile, mode)
    ready = _ready(shared, profile, mode, density)
    # Until the next step's board is made, new cards on the last step are better than repeats.
    if usable := ready or _ready(shared, profile, mode, last_density):
        board = usable[0]
        private["leave_out"] = sorted(attempts.known_cards(shared.db, profile, board))
    room.change(replace(setup, settings=setup.settings | {"pack": board}, private=private | {"fresh": board}))
    copy_board(room)
    with suppress(Refusal):  # If too many jobs are waiting, the next round asks again.
        if len(ready) < 2:
            _make_one(shared, density)
        for fuller in LADDER[LADDER.index(density) + 1 :][:1]:
            if not _ready(shared, profile, mode, fuller):
                _make_one(shared, fuller)


def cards_needed(db: Database, profile: int, mode: str, card_count: int) -> int:
    """Return how many of a board's cards must be new for this player's next round not to run out."""
    if mode == LITTLE:
        return FEWEST_CARDS[mode]
    rounds = """SELECT count(*) FROM (SELECT id, game FROM attempts WHERE profile = ? AND mode = ?
        ORDER BY id DESC LIMIT 500) GROUP BY game ORDER BY max(id) DESC LIMIT ?"""
    longest = max((cards for (cards,) in db.read(rounds, (profile, mode, RECENT_ROUNDS))), default=0)
    return max(FEWEST_CARDS[mode], math.ceil(MARGIN * longest), round(RESERVE * card_count))


def _densities(db: Database, profile: int, mode: str) -> tuple[str, str]:
    """Return the densities of the next round and the last. Little finders steps up or down with the child."""
    if mode != LITTLE:
        return DEFAULT_DENSITY, DEFAULT_DENSITY
    latest = db.read(
        """SELECT density, found AND NOT hints AS unaided FROM attempts JOIN board_facts USING (board)
        WHERE profile = ? AND mode = ? AND is_spare ORDER BY id DESC LIMIT ?""",
        (profile, mode, STEP_UP[0]),
    )
    if not latest or (density := latest[0]["density"]) not in LADDER:
        return LADDER[0], LADDER[0]
    run = [row["unaided"] for row in takewhile(lambda row: row["density"] == density, latest)]
    up = len(run) >= STEP_UP[0] and fmean(run) >= STEP_UP[1]
    down = len(run) >= STEP_DOWN[0] and fmean(run[: STEP_DOWN[0]]) < STEP_DOWN[1]
    return LADDER[min(max(LADDER.index(density) + up - down, 0), len(LADDER) - 1)], density


def _ready(shared: Services, profile: int, mode: str, density: str) -> list[str]:
    """Return the boards with enough new cards: the library's newest, and then spares, the most used first."""

    def needed(entry: Entry) -> int:
        return cards_needed(shared.db, profile, mode, entry.card_count)

    def unseen(entry: Entry) -> int:
        return entry.card_count - len(attempts.known_cards(shared.db, profile, entry.id))

    own = [] if mode == LITTLE else [entry for entry in shared.library.entries() if not entry.problem][:1]
    spares = sorted((entry for entry in shared.library.spares(density) if not entry.problem), key=unseen)
    own = [entry for entry in own if unseen(entry) >= needed(entry) and _suits_a_round(shared, entry.id)]
    spares = [entry for entry in spares if unseen(entry) >= min(needed(entry), entry.card_count)]
    return [entry.id for entry in own + spares]


def _suits_a_round(shared: Services, board: str) -> bool:
    """Return whether a library board may be dealt unasked: it is no puzzle, small child's board or daily."""
    try:
        pack = shared.library.get(board)
    except InputError:
        return False
    density = board_facts.density(pack)
    return not (pack.puzzle or (density and DENSITIES[density].little) or daily.day_of(shared, board))


def _make_one(shared: Services, density: str) -> Job:
    def make(job: Job) -> Json:
        pack = generate_pack(secrets.choice(SEEDS), secrets.choice(list(THEMES)), density, job.report)
        board = shared.library.add_spare(pack, density)
        with shared.db.write() as sql:
            board_facts.note(sql, board, pack, spare_density=density)
        _erase_old(shared, density)
        return {"pack": board}

    title = f"Making a fresh {density} board"
    with _lock:
        return shared.jobs.unfinished(title) or shared.jobs.start(title, make)


def _erase_old(shared: Services, density: str) -> None:
    """Erase all but the newest spares. Each player's latest stays, since Play again starts from it."""
    latest = """SELECT json_extract(setup, '$.private.fresh') AS board, max(touched) FROM rooms
        WHERE json_valid(setup) AND board NOT NULL GROUP BY json_extract(setup, '$.private.profile')"""
    in_use = {row["board"] for row in shared.db.read(latest)}
    for entry in shared.library.spares(density)[KEPT:]:
        if entry.id not in in_use:
            shared.library.erase(entry.id)
    erasing.expire(shared)
