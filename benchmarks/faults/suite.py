"""The `faults` suite. docs/benchmarks.md says what each part does."""

import tempfile
from pathlib import Path
from typing import Any

from benchmarks import report
from benchmarks.faults import accidents
from benchmarks.faults.records import fuzz_records
from benchmarks.faults.routes import fuzz_routes
from benchmarks.faults.size import measure_size
from benchmarks.rooms.server import plain_pack
from benchmarks.suites import Options, progress_bar

PARTS = {
    "kills": "Killed at random moments",
    "disk": "A disk that fills",
    "sleep": "Asleep in mid-turn",
    "routes": "Spoilt requests",
    "records": "Spoilt game records",
    "size": "Ten times the size",
}
SHOWN_FAILURES = 5


def run(options: Options) -> report.Report:
    """`--count` is the number of kills, of full disks, of requests to a route, or of records of a game."""
    figures: dict[str, Any] = {}
    for part in options.parts(tuple(PARTS)):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            figures[part] = _measure(part, Path(folder), options)
    tried = {part: each for part, each in figures.items() if part != "size"}
    tables = [_faults_table(tried)] if tried else []
    tables += [_size_table(figures["size"])] if "size" in figures else []
    return report.Report("Faults", figures, tables, note="Every server here is this suite's own.")


def _measure(part: str, folder: Path, options: Options) -> Any:
    if part == "routes":
        pack, count = plain_pack(columns=4, rows=3), options.cases(quick=4, full=100)
        with progress_bar("routes", 1) as bar:
            return fuzz_routes(pack, count, options.seed, announce=bar.set_description_str)
    if part == "records":
        return fuzz_records(options.cases(quick=200, full=5000), options.seed)
    if part == "size":
        usual = 1 if options.full else 0.05
        return [
            measure_size(folder / str(times), usual * times, options.seed, plain_pack()) for times in (1, 10)
        ]
    with (folder / "stderr").open("ab+") as errors:
        house = accidents.Household(folder / "home", errors, options.seed, plain_pack())
        if part == "disk":
            return accidents.full_disk(house, options.cases(quick=3, full=30))
        if part == "sleep":
            return accidents.sleep(house)
        count = options.cases(quick=5, full=200)
        with progress_bar("kills", count) as bar:
            return accidents.kills(house, count, bar.update)


def _faults_table(figures: dict[str, Any]) -> report.Table:
    rows, failures = [], []
    for part, each in figures.items():
        if each is None:
            rows.append([PARTS[part], report.NOT_MEASURED, "-"])
            continue
        counts = (
            f"{key.replace('_', ' ')} {n:,}" for key, n in each.items() if isinstance(n, int | float) and n
        )
        rows.append([PARTS[part], ", ".join(counts), str(len(each["failures"]))])
        failures += each["failures"]
    return report.Table("Faults", ["Fault", "Tried", "Failures"], rows, " ".join(failures[:SHOWN_FAILURES]))


def _size_table(runs: list[dict[str, Any]]) -> report.Table:
    rows = [
        *([name.capitalize(), *(f"{run['sizes'][name]:,}" for run in runs)] for name in runs[0]["sizes"]),
        *([name, *(report.duration(run["seconds"][name]) for run in runs)] for name in runs[0]["seconds"]),
        ["The server's peak memory", *(f"{run['peak_memory_mb']} MB" for run in runs)],
    ]
    return report.Table(PARTS["size"], ["", "Once", "Ten times"], rows, "One request each, over loopback.")
