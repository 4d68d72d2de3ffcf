"""For tests of the trainer: a calendar that stands still, and daily boards that cost nothing to make."""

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
