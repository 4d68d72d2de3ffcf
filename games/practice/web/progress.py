"""Computes the figures for the progress page and for a round's summary."""

from collections import defaultdict
from dataclasses import asdict, dataclass, field
from datetime import date, timedelta
from statistics import median

from games.practice.rules.options import SKILLS
from games.practice.web import attempts, learning, zones
from games.practice.web.modes import BESTS
from webapp.inputs import Json
from webapp.players import moments
from webapp.players.results import Section, sections_of, standings_of
from webapp.services import Services
from webapp.storage import Database

RECENT_DAYS = 7  # days of practice, not calendar days

# One pass over an index, and one row for each day and colour: that keeps 100,000 attempts quick.
_BY_DAY = """SELECT day, colour, count(*), sum(found),
    group_concat(CASE WHEN found AND NOT hints THEN ms END)
    FROM attempts WHERE profile = ? AND skill = ? GROUP BY day, colour ORDER BY day"""


@dataclass
class _Day:
    tries: int = 0
    finds: int = 0
    times: dict[str, list[int]] = field(default_factory=dict)

    @property
    def all_times(self) -> list[int]:
        return [ms for times in self.times.values() for ms in times]


def overview(shared: Services, profile: int) -> Json:
    db = shared.db
    days = {skill: _days(db, profile, skill) for skill in SKILLS}
    ratings = attempts.ratings_of(db, profile)
    sections = (_section(db, profile, section) for section in sections_of(shared).values())
    return {
        "today": moments.now().date().isoformat(),
        "streak": _streak({day for by_day in days.values() for day in by_day}),
        "skills": {skill: _skill(days[skill]) | {"rating": ratings[skill].points} for skill in SKILLS},
        "bests": [_section(db, profile, section) for section in BESTS.values()],
        "boards": _boards(shared, profile),
        "sections": [section for section in sections if section["rows"]],
    }


def of_board(shared: Services, profile: int, board: str) -> Json:
    tallies = zones.tallies(shared.db, profile, board)
    return {
        "zones": {skill: [asdict(tally) for tally in each] for skill, each in tallies.items()},
        "learning": learning.status(shared.db, profile, board, shared.library.get(board)),
    }


def of_game(db: Database, profile: int, game: str) -> Json:
    """Return how one round changed the ratings, and how its result compares with earlier ones."""
    ratings = attempts.ratings_of(db, profile)
    moves = db.read(
        "SELECT skill, sum(gain) FROM attempts WHERE game = ? AND +profile = ? GROUP BY skill",
        (game, profile),
    )
    in_another_game = "SELECT 1 FROM attempts WHERE profile = ? AND skill = ? AND game != ? LIMIT 1"
    report: Json = {
        "ratings": [
            {"skill": skill, "rating": ratings[skill].points, "gain": gain}
            | {"is_first": not db.read(in_another_game, (profile, skill, game))}
            for skill, gain in moves
        ],
        "result": None,
    }
    for row in db.read("SELECT * FROM results WHERE game = ? AND +profile = ?", (game, profile)):
        if section := BESTS.get(row["section"]):
            (best,) = db.read(
                f"SELECT {'min' if section.lower_is_better else 'max'}(value) FROM results "
                "WHERE profile = :profile AND section = :section AND kind = :kind AND id < :id",
                dict(row),
            )[0]
            beaten = best is not None and (
                row["value"] < best if section.lower_is_better else row["value"] > best
            )
            report["result"] = {
                "kind": row["kind"],
                "value": row["value"],
                "unit": section.unit,
                "best_before": best,
                "is_best": beaten,
            }
    return report


def _days(db: Database, profile: int, skill: str) -> dict[str, _Day]:
    days: dict[str, _Day] = defaultdict(_Day)
    for day, colour, tries, finds, times in db.read(_BY_DAY, (profile, skill)):
        days[day].tries += tries
        days[day].finds += finds
        if times:
            days[day].times[colour] = list(map(int, times.split(",")))
    return days


def _skill(days: dict[str, _Day]) -> Json:
    recent = list(days.values())[-RECENT_DAYS:]
    recent_times = [ms for day in recent for ms in day.all_times]
    recent_tries = sum(day.tries for day in recent)
    lines: dict[str, list[tuple[str, float, int]]] = defaultdict(list)
    fastest: dict[str, int] = {}
    for name, day in days.items():
        for colour, times in day.times.items():
            lines[colour].append((name, median(times), len(times)))
            fastest[colour] = min(fastest.get(colour, times[0]), min(times))
    return {
        "attempts": sum(day.tries for day in days.values()),
        "median": median(recent_times) if recent_times else None,
        "found": sum(day.finds for day in recent) / recent_tries if recent else None,
        "success": len(recent_times) / recent_tries if recent else None,
        "days": lines,
        "fastest": fastest,
    }


def _streak(days: set[str]) -> int:
    """Return the number of days of practice in a row, ending today or yesterday."""
    last: date = moments.now().date()
    last -= timedelta(last.isoformat() not in days)
    length = 0
    while (last - timedelta(length)).isoformat() in days:
        length += 1
    return length


def _section(db: Database, profile: int, section: Section) -> Json:
    rows = [{"kind": kind, **asdict(each)} for kind, each in standings_of(db, profile, section).items()]
    return asdict(section) | {"rows": rows}


def _boards(shared: Services, profile: int) -> list[Json]:
    """Return the boards that a profile has played and that still exist, the latest first."""
    names = {entry.id: entry.name for entry in shared.library.entries() if not entry.problem}
    names |= {page.id: page.name for page in shared.library.pages()}
    query = "SELECT board FROM attempts WHERE profile = ? GROUP BY board ORDER BY max(id) DESC"
    return [
        {"id": board, "name": names[board]}
        for (board,) in shared.db.read(query, (profile,))
        if board in names
    ]
