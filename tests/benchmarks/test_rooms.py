from concurrent.futures import ThreadPoolExecutor

from benchmarks.rooms.suite import measure, measure_class
from tests.webapp.devices import server_in_this_process


def test_every_screen_hears_every_action_and_a_restart_loses_none(monkeypatch, _shared_compilation):
    monkeypatch.setattr("benchmarks.rooms.suite.running_server", server_in_this_process)
    # After a browser test, Playwright's event loop has the main thread.
    with ThreadPoolExecutor(1) as thread:
        figures = thread.submit(measure, rooms=2, actions=8, seed=0, pause=0.01, settle=0).result()
    assert figures["to_every_screen_ms"]["count"] == 16
    assert figures["screens_that_differ"] == 0
    assert figures["rooms_intact_after_kill"] == 2


def test_thirty_devices_that_tap_at_once_each_get_a_verdict_and_a_history(monkeypatch, _shared_compilation):
    monkeypatch.setattr("benchmarks.rooms.suite.running_server", server_in_this_process)
    monkeypatch.setattr("games.everyone.rules.actions.COUNT_IN_MS", 1)
    with ThreadPoolExecutor(1) as thread:
        figures = thread.submit(measure_class, cards=1, seed=0, spread=0, settle=0).result()
    assert figures["verdict_ms"]["count"] > figures["recorded"] == figures["searches"] == 30
