import contextlib
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import GAMES, BadRecord, Record, replay
from tests.games.zoom_in.table import Table

RECORDS = Path(__file__).parent.parent / "records"
GOOD = Table("g1 +2 g2").turn().act("miss", 0).find(0, "g1", after=2).run_out().session.record

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=4,
)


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


def places(value):
    """Every (container, key) in a JSON value."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@settings(max_examples=150)
@given(st.integers(0, len(list(places(GOOD.to_json()))) - 1), JSON)
def test_any_value_anywhere_in_a_record_replays_or_is_a_bad_record(place, junk):
    document = GOOD.to_json()
    container, key = list(places(document))[place]
    container[key] = junk
    with contextlib.suppress(BadRecord):
        session = replay(Record.loads(json.dumps(document)))
        assert replay(Record.loads(session.record.dumps())) == session
