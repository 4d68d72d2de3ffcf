import json
from pathlib import Path

import pytest

from benchmarks.faults.records import fuzz_records
from games import GAMES, replay
from rules import BadRecord, Record
from tests.games.zoom_in.rules.table import Table

RECORDS = Path(__file__).parent / "records"
GOOD = Table("g1 +2 g2").turn().act("miss", 0).find(0, "g1", after=2).run_out().session.record


@pytest.mark.parametrize("name", GAMES)
def test_a_stored_record_still_replays_to_its_outcome(name):
    stored = json.loads((RECORDS / f"{name}.json").read_text(encoding="utf-8"))
    assert replay(Record.from_json(stored["record"])).outcome.to_json() == stored["outcome"]


def changed(**fields):
    return json.dumps(GOOD.to_json() | fields)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not valid JSON"),
        (GOOD.dumps()[:-9], "not valid JSON"),
        (b"\xff\xfe\xfd", "not valid JSON"),
        ('{"seed": 1, "seed": 2}', "repeats a key"),
        ("[" * 200_000, "nested too deeply"),
        ('{"seed": ' + "9" * 5000 + "}", "not valid JSON"),
        ("[]", "must be an object"),
        ("{}", "missing"),
        (changed(extra=1), "unknown field"),
        (changed(game="chess"), "no game 'chess'"),
        (changed(version=99), "version 99"),
        (changed(seed=float("nan")), "seed"),
        (changed(options={"players": float("inf")}), "JSON cannot carry"),
        (changed(options={"deck": json.loads("[" * 50 + "]" * 50)}), "nested too deeply"),
        (changed(options={"players": 2}), "deck is missing"),
        (changed(actions=[{"kind": "turn"}]), "at is missing"),
        (changed(actions=[{"kind": "turn", "at": 0, "seat": 1}]), "breaks the rules"),
        (changed(actions=[{"kind": "tick", "at": 5}]), "breaks the rules"),
        (changed(actions=[0] * 20_001), "limit"),
    ],
    ids=lambda value: ascii(value)[-20:],
)
def test_a_bad_record_names_its_fault(text, cause):
    with pytest.raises(BadRecord, match=cause):
        replay(Record.loads(text))


def test_an_oversized_record_is_refused_unread():
    with pytest.raises(BadRecord, match="characters long"):
        Record.loads(" " * 20_000_001)


def test_a_spoilt_record_of_any_game_replays_or_is_a_bad_record():
    figures = fuzz_records(count=40, seed=0)
    assert figures["failures"] == [] and 0 < figures["replayed"] < figures["records"]
