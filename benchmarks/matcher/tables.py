"""The results as tables and plots."""

from collections.abc import Callable, Iterator
from typing import Any

from benchmarks.matcher import works
from benchmarks.matcher.contenders import CONTENDERS, Zoomin
from benchmarks.matcher.results import Results, Rows
from benchmarks.matcher.trials import median_seconds, select
from benchmarks.report import Plot, Table, duration, share

SPEED_WORKS = (works.UPRIGHT, works.TURNED, works.ANY)
START_WORDS = {
    "find_exact": "`zoomin find` with an exact crop",
    "find_upright": "`zoomin find --angle 0 --scale 1` with an upright card",
    "find_turned": "`zoomin find` with a card at any angle and size",
    "match_template": "a three-line `cv2.matchTemplate` script",
    "match_template_grey": "the same in grey",
    "read": "a script that only reads the two pictures with OpenCV",
}


def tables(results: Results) -> list[Table]:
    everything = [
        _table("Your cards", ["Card", "Found at", "Time"], results.your_cards, _your_card),
        *_card_tables(results),
        _table("Every copy", ["Picture", "Copies", "Extras", "A card"], results.copies, _copies),
        _table("A deck, with preparation", ["Cards", "Right", "Time"], results.decks, _deck),
        _table("Memory", _ALONE_COLUMNS, results.memory, _alone, _ALONE_NOTE),
        _table("Board size", _ALONE_COLUMNS, results.scaling, _alone, _ALONE_NOTE),
        Table(
            "Starting",
            ["What", "Time"],
            [[START_WORDS[key], duration(seconds)] for key, seconds in (results.start or {}).items()],
        ),
        Table("Against reading alone", ["Work", "zoomin", "Reading", "Ratio"], _floors(results), _FLOOR_NOTE),
    ]
    return [table for table in everything if table.rows]


def plots(results: Results) -> list[Plot]:
    def lines(rows: Rows, x: str, y: str) -> dict[str, list[tuple[float, float]]]:
        points = {name: [(row[x], row[y]) for row in its if row.get(y)] for name, its in rows.items()}
        return {name: line for name, line in points.items() if line}

    everything = []
    for work in SPEED_WORKS:
        times = {
            contender.name: [outcome.seconds for outcome in outcomes if outcome.case.truths]
            for contender in CONTENDERS
            if (outcomes := select(results.outcomes, contender, work))
        }
        everything.append(Plot(f"Time a card: {work.title}", "seconds", "", times, "spread"))
    everything.append(
        Plot("A deck, with preparation", "cards", "seconds", lines(results.decks, "cards", "seconds"))
    )
    for title, figure, unit in (
        ("Time a card", "card_seconds", "seconds"),
        ("Time to prepare", "prepare_seconds", "seconds"),
        ("Peak memory", "peak_mb", "MB"),
    ):
        series = lines(results.scaling, "megapixels", figure)
        everything.append(Plot(f"{title} against board size", "megapixels", unit, series))
    return [plot for plot in everything if plot.series]


def _card_tables(results: Results) -> Iterator[Table]:
    summaries = results.summaries()
    columns = ["Right", "False finds", "Error, px / deg", "Prepare", "A card (10% to 90%)"]
    for work in SPEED_WORKS:
        rows = [
            [name, *_sureness(summary), _error(summary), _median(summary, "prepare_seconds"), _times(summary)]
            for name, summary in summaries.get(work.key, {}).items()
        ]
        yield Table(work.title.capitalize(), ["Matcher", *columns], rows)
    rows = [
        [
            work.title if name == Zoomin.name else "",
            name,
            *_sureness(summary),
            _median(summary, "card_seconds"),
        ]
        for work in works.WORKS
        if work not in SPEED_WORKS
        for name, summary in summaries.get(work.key, {}).items()
    ]
    yield Table("Harder cases", ["Cases", "Matcher", "Right", "False finds", "A card"], rows)


_FLOOR_NOTE = "Reading is decoding the card's JPEG; for a process, starting and reading both pictures."


def _floors(results: Results) -> list[list[str]]:
    rows = []
    for work in works.WORKS:
        ours = [o for o in select(results.outcomes, Zoomin, work) if o.board_name in results.usual_boards]
        if ours and work.key in results.reading:
            rows.append((work.title, median_seconds(ours), results.reading[work.key]))
    start = results.start or {}
    rows += [(START_WORDS[key], start[key], start["read"]) for key in start if key.startswith("find")]
    return [[work, duration(ours), duration(floor), f"{ours / floor:.1f}x"] for work, ours, floor in rows]


def _table(
    title: str, columns: list[str], rows: Rows, cells: Callable[[dict[str, Any]], list[str]], note: str = ""
) -> Table:
    body = [[name, *cells(row)] for name, its in rows.items() for row in its]
    return Table(title, ["Matcher", *columns], body, note)


def _sureness(summary: dict[str, Any]) -> list[str]:
    return [share(summary["right"], summary["present"]), f"{summary['false_finds']}/{summary['cards']}"]


def _error(summary: dict[str, Any]) -> str:
    position, angle = summary["position_error_px"], summary["angle_error_degrees"]
    return f"{position['median']:.2f} / {angle['median']:.2f}" if position else "-"


def _median(summary: dict[str, Any], figure: str) -> str:
    return duration(summary[figure]["median"])


def _times(summary: dict[str, Any]) -> str:
    times = summary["card_seconds"]
    return f"{duration(times['median'])} ({duration(times['p10'])} to {duration(times['p90'])})"


def _your_card(row: dict[str, Any]) -> list[str]:
    place = f"{row['x']:.0f}, {row['y']:.0f}" if row["found"] else "not found"
    return [row["card"], place, duration(row["seconds"])]


def _copies(row: dict[str, Any]) -> list[str]:
    return [row["picture"], f"{row['found']}/{row['copies']}", str(row["extras"]), duration(row["seconds"])]


def _deck(row: dict[str, Any]) -> list[str]:
    return [str(row["cards"]), str(row["right"]), duration(row["seconds"])]


_ALONE_COLUMNS = ["Megapixels", "Prepare", "A card", "Peak memory", "Added by the work"]
_ALONE_NOTE = (
    "Each row is a process of its own. Peers that cannot search for size are given cards of the same size."
)


def _alone(row: dict[str, Any]) -> list[str]:
    if row.get("failed"):
        return [f"{row['megapixels']:g}", "the process died", "-", "-", "-"]
    memory = ["-" if row[key] is None else f"{row[key]:.0f} MB" for key in ("peak_mb", "added_mb")]
    return [
        f"{row['megapixels']:g}",
        duration(row["prepare_seconds"]),
        duration(row["card_seconds"]),
        *memory,
    ]
