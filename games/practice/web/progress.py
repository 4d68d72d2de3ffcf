"""Computes the figures for the progress page and for a round's summary, and puts them into words."""

from dataclasses import asdict, astuple
from datetime import date, timedelta
from typing import TYPE_CHECKING

from games.practice.rules.options import MEMORY, SEARCH, SKILLS
from games.practice.web.modes import BESTS
from games.practice.web.searches import SHORTEST_MS, first_searches
from webapp.inputs import Json
from webapp.players import moments
from webapp.players.history import Summary
from webapp.players.results import Section, sections_of, standings_of
from webapp.resources import Resources
from webapp.services import Services
from webapp.storage import Database

if TYPE_CHECKING:
    from games.practice.web.trend import Trend

RECENT = 100  # attempts


def overview(shared: Services, profile: int, days: int | None = None) -> Json:
    """Return the progress page's figures. The trend covers so many days, or else all."""
    db, today = shared.db, moments.now().date()
    trend = _trend(shared, profile, (today - timedelta(days - 1)).isoformat() if days else "")
    played = {day for (day,) in db.read("SELECT DISTINCT day FROM attempts WHERE profile = ?", (profile,))}
    skills = {skill: _skill(db, profile, skill) for skill in SKILLS}
    skills[SEARCH]["typical_ms"] = trend.typical_ms
    sections = (_section(db, profile, section) for section in sections_of(shared).values())
    return {
        "days": (today - date.fromisoformat(min(played))).days + 1 if played else 0,
        "streak": _streak(played),
        "trend": asdict(trend) | dict(zip(("label", "sentence"), _words(trend), strict=True)),
        "skills": skills,
        "bests": [_section(db, profile, section) for section in BESTS.values()],
        "sections": [section for section in sections if section["rows"]],
    }


def summary(shared: Resources, profile: int) -> Summary:
    trend = _trend(shared, profile)
    ((rounds,),) = shared.db.read("SELECT count(DISTINCT game) FROM attempts WHERE profile = ?", (profile,))
    change = 1 - trend.ratio.value if trend.ratio and trend.verdict != "unclear" else None
    return Summary(rounds, trend.typical_ms, trend.verdict, change, *_words(trend))


def of_game(shared: Resources, profile: int, game: str) -> Json:
    """Return what one round added to the history, and how its result compares with earlier ones."""
    db, query = shared.db, "SELECT skill FROM attempts WHERE game = ? AND +profile = ?"
    skills = [skill for (skill,) in db.read(query, (game, profile)) if skill in SKILLS]
    report: Json = {
        "cards": len(skills),
        "known": skills.count(MEMORY),
        "progress": summary(shared, profile).sentence if SEARCH in skills else None,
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


def _trend(shared: Resources, profile: int, since: str = "") -> "Trend":
    # Imported late, so that SciPy does not slow the start of the server and of every command.
    from games.practice.web.trend import trend_of

    return trend_of(first_searches(shared, profile, since))


def _words(trend: "Trend") -> tuple[str, str]:
    """Return a trend's verdict as a label, and as a sentence."""
    from games.practice.web.trend import FEWEST_FINDS, FEWEST_ROUNDS

    if trend.ratio is None:
        needed = f"{FEWEST_ROUNDS} rounds, and {FEWEST_FINDS} new cards found without a hint"
        return (
            "Too early to tell",
            f"It is too early to tell whether searching has got faster. That takes {needed}.",
        )
    if trend.verdict == "unclear":
        return "No clear change", "There is no clear change in speed: any difference so far could be chance."
    about, *limits = (max(1, round(100 * abs(1 - each))) for each in astuple(trend.ratio))
    way = "less" if trend.verdict == "faster" else "more"
    return (
        f"{trend.verdict.capitalize()} by about {about}%",
        f"Searching has got {trend.verdict}: a new card takes about {about}% {way} time than at first "
        f"(very likely between {min(limits)}% and {max(limits)}%).",
    )


def _skill(db: Database, profile: int, skill: str) -> Json:
    from games.practice.web.trend import typical_ms

    theirs, player = "FROM attempts WHERE profile = ? AND skill = ?", (profile, skill)
    query = f"SELECT colour, count(*), min(iif(found AND NOT hints, ms, NULL)) {theirs} GROUP BY colour"
    colours = db.read(query, player)
    recent = db.read(f"SELECT ms, found, hints {theirs} ORDER BY day DESC, id DESC LIMIT {RECENT}", player)
    return {
        "attempts": sum(count for _, count, _ in colours),
        "fastest": {colour: ms for colour, _, ms in colours if ms is not None},
        "found": sum(row["found"] for row in recent) / len(recent) if recent else None,
        "typical_ms": typical_ms(
            [(max(ms, SHORTEST_MS), found and not hints) for ms, found, hints in recent]
        ),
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
