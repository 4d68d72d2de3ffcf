import shutil
import sqlite3
from contextlib import closing

import pytest
from flask import Blueprint

from benchmarks.faults import accidents, routes, size
from benchmarks.rooms.server import plain_pack
from tests.webapp.devices import server_in_this_process
from webapp import factory
from webapp.inputs import json_body
from webapp.plugins import Plugin

pytestmark = pytest.mark.usefixtures("_shared_compilation")

# These draw a PDF or load a model, so only `zoomin bench faults` sends them nonsense.
SLOW = (
    *("zoob.printed", "zoomies_deck.pdf", "library.print_pdf", "referee.see"),
    *("zoomies_table.frame", "zoomies_table.sound", "zoomies_practice.sound"),
)


def test_no_spoilt_request_to_any_route_is_a_server_error():
    figures = routes.fuzz_routes(plain_pack(4, 3), count=2, seed=0, slow=SLOW)
    assert figures["failures"] == [], "\n".join(figures["failures"])
    assert len(figures["never_accepted"]) < 0.15 * figures["routes"], "too many stop at the first guard"


def test_the_fuzzer_finds_the_fault_of_a_route_that_it_has_never_heard_of(monkeypatch):
    blueprint = Blueprint("careless", __name__)
    blueprint.post("/careless")(lambda: {"twice": json_body()["number"] * 2})
    monkeypatch.setattr(factory, "OWN_PLUGINS", [*factory.OWN_PLUGINS, Plugin([blueprint])])
    everything = routes.every_route
    monkeypatch.setattr(
        routes, "every_route", lambda app: [r for r in everything(app) if "careless" in r[0].rule]
    )
    assert "KeyError" in routes.fuzz_routes(plain_pack(2, 2), count=2, seed=0)["failures"][0]


@pytest.fixture
def house(tmp_path):
    with (tmp_path / "stderr").open("ab+") as errors:
        yield accidents.Household(tmp_path / "home", errors, seed=0, pack=plain_pack(4, 3))


def test_a_kill_loses_nothing_that_was_acknowledged_and_a_loss_would_show(house, monkeypatch):
    with house.server(), house.at_work():
        for worker in house.workers:
            house.wait_for(worker, steps=3)
    monkeypatch.setattr(accidents, "running_server", server_in_this_process)
    with house.server():
        assert house.figures()["failures"] == []

    with closing(sqlite3.connect(house.home / "zoomin.sqlite", isolation_level=None)) as db:
        db.execute("DELETE FROM attempts")
    for pack in (house.home / "packs").iterdir():
        if pack.name != house.board:
            shutil.rmtree(pack)
    with house.server():
        assert {failure.split()[1] for failure in house.failures} == {"history", "pack"}


def test_every_request_of_the_size_benchmark_is_answered(tmp_path, monkeypatch):
    monkeypatch.setattr(size, "running_server", server_in_this_process)
    figures = size.measure_size(tmp_path, times=0.003, seed=0, pack=plain_pack(4, 3))
    assert figures["sizes"]["attempts"] == 300 and len(figures["seconds"]) == 10
