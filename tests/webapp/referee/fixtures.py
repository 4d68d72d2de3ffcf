import pytest


@pytest.fixture
def refereed(app, pass_time, monkeypatch):
    """Starts a game whose first card the camera has just turned."""
    from tests.webapp.devices import Device
    from tests.webapp.referee.scripted import EMPTY, Camera

    def start(seats=("Ana",), **settings):
        camera = Camera(
            Device(app).host(seats, start=True, opening=False, **settings), pass_time, monkeypatch
        )
        assert camera.see(EMPTY)["turns_in"] == 5
        while camera.host.table["phase"] == "ready":
            camera.see(EMPTY)
        return camera

    return start
