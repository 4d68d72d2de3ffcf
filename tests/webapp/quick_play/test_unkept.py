"""Unkept pages and deleted boards: who sees them, and that they really go."""

import errno
import os
import shutil
import threading
import time
from contextlib import closing
from dataclasses import replace

import pytest

from games.app import create_app
from tests.webapp.devices import GUEST_ADDRESS, Device
from webapp import periodic
from webapp.packs import erasing
from webapp.packs.routes import pack_field
from webapp.services import services

DAY = 24 * 3600


@pytest.fixture
def library(app):
    return services(app).library


@pytest.fixture
def add(library, app_pack):
    page = replace(app_pack, name="Page", cards=app_pack.cards[:3])

    def add(days_old=0, taker="owner"):
        pack_id = library.add_page(page, taker)
        age(library.path(pack_id) / "pack.json", days_old)
        return pack_id

    return add


def age(path, days):
    os.utime(path, (0, time.time() - days * DAY))


def pages(library):
    return [page.id for page in library.pages()]


def pictures(home):
    return {file for file in home.rglob("*") if file.suffix in (".jpg", ".png", ".zip", ".mp4")}


def restart(app, home):
    services(app).close()
    return closing(services(create_app(home)))


@pytest.mark.parametrize("name", ["The farm", "Page"])
def test_a_page_can_be_played_but_is_offered_only_once_it_is_kept(app, library, add, name):
    device, page = Device(app), add()

    def offered():
        listed = [entry["id"] for entry in device.http.get("/api/library").json["packs"]]
        assert listed == [choice.value for choice in pack_field(services(app)).choices]
        return listed

    assert page not in offered()
    assert device.host(start=True, pack=page).snapshot["settings"]["pack"] == page
    device.http.post(f"/api/library/{page}/rename", json={"name": name})
    assert offered()[0] == page and pages(library) == []
    assert device.http.delete(f"/api/page/{page}").status_code == 409


def test_a_page_is_nobodys_default_even_in_an_empty_library(app, library, add, app_pack, monkeypatch):
    page = add()
    library.delete(library.entries()[0].id)
    assert pack_field(services(app)).default is None
    monkeypatch.setattr("boards.library.generate_pack", lambda *_: app_pack)
    assert library.default() != page


def test_a_full_disk_neither_keeps_a_page_nor_leaves_a_refused_one(
    app, library, add, zoomin_home, monkeypatch
):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    page = add()
    before = pictures(zoomin_home)
    monkeypatch.setattr(os, "fsync", full)
    assert Device(app).http.post(f"/api/library/{page}/rename", json={"name": "Mine"}).status_code == 507
    with pytest.raises(ValueError, match="No space"):
        add()
    assert pages(library) == [page] and len(library.entries()) == 1 and pictures(zoomin_home) == before


def test_deleting_a_page_leaves_no_picture_and_no_round(app, add, zoomin_home):
    before, page = pictures(zoomin_home), add()
    device = Device(app).host(start=True, pack=page)
    board = device.http.get(f"/api/packs/{page}?room={device.code}").json["url"]
    assert device.http.get(board).headers["Cache-Control"] == "no-store"
    for _ in range(2):
        assert device.http.delete(f"/api/page/{page}").status_code == 200
    assert pictures(zoomin_home) == before and device.room is None
    assert device.http.get(board).status_code == 400


def test_every_page_is_listed_for_the_owner_and_a_guest_has_only_their_own(app, library, add):
    guest = Device(app, GUEST_ADDRESS).host()
    own, others = add(taker=guest.room.setup.host), [add() for _ in range(13)]
    assert all(page in Device(app).http.get("/page").text for page in (own, *others))
    assert [page for page in (own, *others) if page in guest.http.get("/page").text] == [own]
    assert guest.http.delete(f"/api/page/{others[0]}").status_code == 403
    assert guest.http.delete(f"/api/page/{own}").status_code == 200
    assert set(pages(library)) == set(others)


def test_a_deleted_board_can_be_erased_at_once_and_a_kept_one_cannot(app, library, zoomin_home):
    device, board = Device(app).host(start=True), library.entries()[0].id
    library.keep_photographs(board, {"ab": b"photograph"})
    device.http.delete(f"/api/library/deleted/{board}")
    assert library.entries() and device.room
    library.delete(board)
    device.http.delete(f"/api/library/deleted/{board}")
    assert pictures(zoomin_home) == set() and device.room is None


def test_a_start_erases_what_is_overdue_and_what_a_kill_left(app, library, add, app_pack, zoomin_home):
    fresh = add(6)
    before, old, deleted = pictures(zoomin_home), add(8), library.add(app_pack)
    Device(app).host(start=True, pack=old).command("stop")
    library.keep_photographs(deleted, {"ab": b"photograph"})
    library.delete(deleted)
    age(zoomin_home / "packs" / ".deleted" / deleted, 31)
    for leftover in ("footage.partial", "packs/.pages/owner/.unfinished-1", "packs/.deleted/half-erased"):
        (zoomin_home / leftover).mkdir()
        (zoomin_home / leftover / "board.jpg").touch()
    with restart(app, zoomin_home) as shared:
        assert pages(shared.library) == [fresh] and pictures(zoomin_home) == before


def test_pages_expire_while_the_server_runs(app, zoomin_home, add, monkeypatch):
    page, done = add(), threading.Event()
    monkeypatch.setattr(periodic, "EVERY_SECONDS", 0.01)
    with restart(app, zoomin_home) as shared:
        monkeypatch.setattr(shared.library, "_erase", lambda folder: folder.name == page and done.set())
        age(shared.library.path(page) / "pack.json", 8)
        assert done.wait(60)


def test_an_old_page_stays_listed_only_while_a_round_on_it_is_live(app, library, add, zoomin_home):
    shared, before, page = services(app), pictures(zoomin_home), add(8)
    Device(app).host(start=True, pack=page)
    erasing.expire(shared)
    assert pages(library) == [page]
    with shared.db.write() as sql:
        sql.execute("UPDATE rooms SET touched = touched - ?", (15 * DAY,))
    erasing.expire(shared)
    assert pictures(zoomin_home) == before


def test_surplus_pages_go(library, add, monkeypatch):
    monkeypatch.setattr("boards.library.MAX_PAGES", 2)
    newest = [add(days) for days in (1, 2, 3)][:2]
    library.expire()
    assert pages(library) == newest


def test_the_first_releases_pages_stay_kept_or_unkept(library, app_pack):
    unkept, renamed, kept_by_its_name = ids = [library.add(app_pack) for _ in range(3)]
    for folder in map(library.path, ids):
        shutil.copyfile(folder / "pack.json", folder / ".passing")
    library.rename(renamed, "Mine")
    age(library.path(kept_by_its_name) / ".passing", 1)
    library.clean_up()
    assert pages(library) == [unkept] and library.get(unkept) == app_pack
    assert {renamed, kept_by_its_name} < {entry.id for entry in library.entries()}
