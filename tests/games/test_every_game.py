"""Seeded random play holds every registered game, in every variant, to the same invariants."""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest

from games import GAMES, replay, start
from rules import Action, BadOptions, IllegalAction, Record, Strength
from rules.session import CORE_ACTIONS
from rules.simulation import step

SEEDS = 2
MEDDLED_STEPS = 100  # then the bots are left to finish
JUNK = [None, True, -1, 0, 1, 2, 17, 1.5, "", "x", [], [0, 1], [[]], {}, {"a": 1}]

TABLES = [
    pytest.param(game, variant, id=f"{game.name}-{number}")
    for game in GAMES.values()
    for number, variant in enumerate(
        [{"players": game.min_players}, {"players": min(game.max_players, 6)}, *game.variants]
    )
]


def meddle(session, strengths, rng):
    """An action that nobody planned: a bot's, early or from another seat, or any kind with any data."""
    seat = rng.choice([None, *range(session.players)])
    at = session.at + rng.choice([0, 1, 300, 1000, 4000, 20_000])
    if session.paused and rng.random() < 0.5:
        return Action("resume", at)
    planned = session.next_bot_action(dict(enumerate(strengths)))
    if planned and rng.random() < 0.5:
        return replace(planned, at=at, seat=rng.choice([seat, planned.seat]))
    kind = rng.choice([*session.game.actions, *session.game.actions, *CORE_ACTIONS])
    data = {name: rng.choice(JUNK) for name in session.action_spec(kind).fields if rng.random() < 0.8}
    return Action(kind, at, seat, data)


def check(session, everything):
    game = session.game
    assert Counter(game.inventory(session.state)) == everything
    assert list(game.faults(session.state)) == []
    assert (session.next_deadline() or session.at) >= session.at
    hash(session.state)  # only what is frozen all the way down has one


def assert_plain_json(value):
    assert json.loads(json.dumps(value, allow_nan=False)) == value


@pytest.mark.parametrize(("game", "variant"), TABLES)
def test_random_play(game, variant):
    accepted = refused = 0
    for seed in range(SEEDS):
        rng = random.Random(seed)
        session = start(game.name, game.sample_options(variant["players"]) | variant, seed)
        strengths = [rng.choice(list(Strength)) for _ in range(session.players)]
        everything = Counter(game.inventory(session.state))
        assert everything

        for _ in range(MEDDLED_STEPS):
            if rng.random() < 0.3:
                session = step(session, strengths) or session
            else:
                before = (hash(session.state), session.view(None), len(session.log))
                try:
                    session, events = session.apply(meddle(session, strengths, rng))
                    accepted += 1
                    assert_plain_json(list(events))
                except IllegalAction as error:
                    refused += 1
                    assert (hash(session.state), session.view(None), len(session.log)) == before
                    assert error.code and "\n" not in str(error)
            check(session, everything)
            assert_plain_json(session.view(rng.choice([None, *range(session.players)])))

        if session.paused:
            session, _ = session.apply(Action("resume", session.at))
        while following := step(session, strengths):
            session = following
            check(session, everything)

        assert session.outcome, f"seed {seed} never ended"
        assert session.outcome.winners and len(session.outcome.scores) == session.players
        assert replay(Record.loads(session.record.dumps())) == session
    assert accepted and refused


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_too_few_or_too_many_players_are_refused(game):
    for players in [game.min_players - 1, game.max_players + 1]:
        with pytest.raises(BadOptions, match=f"from {game.min_players} to {game.max_players}"):
            start(game.name, game.sample_options(game.min_players) | {"players": players}, 0)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_junk_in_any_option_starts_a_game_or_is_refused(game):
    refused = 0
    for variant in ({"players": game.min_players}, *game.variants):
        options = game.sample_options(variant["players"]) | variant
        for name in options:
            for junk in JUNK:
                try:
                    start(game.name, options | {name: junk}, 0)
                except BadOptions:
                    refused += 1
    assert refused


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_game_takes_the_name_of_a_core_action(game):
    assert not game.actions.keys() & CORE_ACTIONS.keys()
