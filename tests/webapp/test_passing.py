import os
import time
from dataclasses import replace

import pytest

from tests.webapp.devices import Device
from webapp.packs import passing
from webapp.packs.routes import pack_field
from webapp.services import services


@pytest.fixture
def add(app, app_pack):
    page = replace(app_pack, name="Page", cards=app_pack.cards[:3])
    return lambda: passing.add_passing(services(app).library, page)


def test_a_passing_board_can_be_played_but_is_offered_only_once_it_is_named(app, add):
    device, page = Device(app), add()

    def offered():
        listed = [entry["id"] for entry in device.http.get("/api/library").json["packs"]]
        assert listed == [choice.value for choice in pack_field(services(app)).choices]
        return listed

    assert page not in offered()
    assert device.host(start=True).snapshot["settings"]["pack"] != page
    assert device.host(start=True, pack=page).snapshot["settings"]["pack"] == page
    device.http.post(f"/api/library/{page}/rename", json={"name": "The farm"})
    assert offered()[0] == page


def test_old_and_surplus_passing_boards_go_and_kept_ones_stay(app, add, monkeypatch):
    library = services(app).library
    kept, old = add(), add()
    library.rename(kept, "Mine")
    for pack_id in (kept, old):
        os.utime(library.path(pack_id) / ".passing", (0, time.time() - 8 * 24 * 3600))
    first = add()
    assert [entry.id for entry in passing.passing_entries(library)] == [first]
    monkeypatch.setattr(passing, "MOST", 2)
    add(), add()
    assert len(passing.passing_entries(library)) == 2
    assert library.get(kept).name == "Mine"
