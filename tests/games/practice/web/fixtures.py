"""For tests of the trainer: a calendar that stands still, and boards that cost nothing to make."""

from datetime import datetime, timedelta

import pytest


@pytest.fixture
def pass_days(monkeypatch):
    """It is noon on 1 March 2030 until `pass_days(n)` moves the calendar."""
    times = [datetime(2030, 3, 1, 12)]
    monkeypatch.setattr("webapp.players.moments.now", lambda: times[-1].astimezone())
    return lambda days: times.append(times[-1] + timedelta(days))


@pytest.fixture
def daily_boards_made(monkeypatch, app_pack):
    """The seed and theme of each daily board that was asked for. Every one is `app_pack`."""
    made = []
    monkeypatch.setattr(
        "games.practice.web.daily.generate_pack", lambda *recipe, progress: made.append(recipe) or app_pack
    )
    return made


@pytest.fixture(autouse=True)
def fresh_boards_made(request, monkeypatch):
    """The density of each fresh board that any test of the app asked for. Every one is `app_pack`."""
    made = []
    if "app" in request.fixturenames:
        pack = request.getfixturevalue("app_pack")
        monkeypatch.setattr(
            "games.practice.web.fresh.generate_pack",
            lambda seed, theme, density, progress: made.append(density) or pack,
        )
    return made
