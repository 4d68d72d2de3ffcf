"""Fuzzing of game records: a spoilt one replays, or is refused as a `BadRecord`."""

import json
import traceback
from random import Random
from typing import Any

from benchmarks.faults.junk import mutated, mutated_bytes
from games import GAMES, replay, start
from rules import BadRecord, Record, Strength
from rules.session import CORE_ACTIONS
from rules.simulation import step

STEPS = 25


def fuzz_records(count: int, seed: int) -> dict[str, Any]:
    """So many records of each game, each from the opening of one of its variants."""
    rng, replayed, failures = Random(seed), 0, []
    for game in GAMES.values():
        words = [
            *game.actions,
            *CORE_ACTIONS,
            *(key for each in game.actions.values() for key in each.fields),
        ]
        words += [key for variant in game.variants for key in variant]
        openings = [_opening(game.name, variant, rng) for variant in game.variants]
        for _ in range(count):
            record = rng.choice(openings)
            text = json.dumps(mutated(record, rng, words)).encode()
            try:
                session = replay(Record.loads(mutated_bytes(text, rng) if rng.random() < 0.1 else text))
                json.dumps(session.view(0), allow_nan=False)
                replayed += 1
            except BadRecord:
                pass
            except Exception:
                failures.append(f"{game.name}: {traceback.format_exc(-2)}")
    return {"records": count * len(GAMES), "replayed": replayed, "failures": failures}


def _opening(name: str, variant: dict[str, Any], rng: Random) -> dict[str, Any]:
    session = start(name, GAMES[name].sample_options(variant["players"]) | variant, rng.getrandbits(32))
    for _ in range(STEPS):
        session = step(session, [Strength.HARD] * session.players) or session
    return session.record.to_json()
