import pytest

from tests.games.practice.web.trainee import Trainee


@pytest.fixture
def ana(app, app_pack, pass_time, pass_days):
    """Somebody at the computer that runs zoomin."""
    return Trainee(app, app_pack, pass_time)
