import errno
import io

import pytest
from werkzeug.datastructures import FileStorage

from common.errors import InputError
from tests.webapp.library.test_routes import finish
from webapp.library import uploads
from webapp.library.intake import INVITATION_SECONDS, UploadManager
from webapp.services import services

INVITATION = "/api/library/phone/import"


@pytest.fixture
def owner(app):
    services(app).network.lan_url = "http://192.0.2.1:8000"
    return app.test_client()


@pytest.fixture
def send(app, owner):
    """`send(board=b"...")`, from an invited phone."""
    phone = app.test_client()
    phone.environ_base["REMOTE_ADDR"] = "192.0.2.7"
    path = owner.post(INVITATION).json["link"].removeprefix("http://192.0.2.1:8000")
    assert phone.get(path).status_code == 200
    assert phone.post(f"/api{path}é").status_code == 404
    return lambda **files: phone.post(
        f"/api{path}", data={field: (io.BytesIO(data), "IMG.jpg") for field, data in files.items()}
    )


def stored(home):
    return sorted(file.read_bytes() for file in (home / "uploads").rglob("*") if file.is_file())


def test_a_phones_files_outlive_a_failure_and_serve_one_import(
    app, owner, send, app_pack, zoomin_home, monkeypatch
):
    seen = []

    def import_game(board, cards, **_):
        seen.append([file.read_bytes() for file in (board, *cards)])
        assert send(cards=b"late").status_code == 409
        if len(seen) == 1:
            raise InputError("the board is blurred")
        return app_pack

    monkeypatch.setattr("boards.importing.importer.import_game", import_game)
    send(board=b"blurred", cards=b"one", pack=b"not asked for")
    assert send(cards=b"two").json == {"received": {"board": 1, "cards": 2, "parts": 0}}
    assert finish(app, owner.post("/api/library/import", data={"phone": "on"})).state == "failed"
    send(board=b"sharp")
    assert finish(app, owner.post("/api/library/import", data={"phone": "on"})).state == "done"
    assert seen == [[b"blurred", b"one", b"two"], [b"sharp", b"one", b"two"]]
    assert (send(cards=b"more").status_code, stored(zoomin_home)) == (404, [])


def test_an_invitation_runs_out(send, app_clock, zoomin_home):
    send(cards=b"one")
    app_clock.seconds += INVITATION_SECONDS + 1
    assert (send(cards=b"two").status_code, stored(zoomin_home)) == (404, [])


@pytest.mark.parametrize(("limit", "value"), [("MAX_UPLOAD_MEGABYTES", 1), ("MAX_UPLOAD_FILES", 1)])
def test_the_limits_count_all_that_was_sent(limit, value, send, zoomin_home, monkeypatch):
    monkeypatch.setattr(uploads, limit, value)
    assert [send(cards=bytes(600_000)).status_code for _ in range(2)] == [200, 413]
    assert len(stored(zoomin_home)) == 1


def test_a_full_disk_loses_only_the_file_that_met_it(send, zoomin_home, monkeypatch):
    def save(_, path):
        path.write_bytes(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    send(board=b"first")
    monkeypatch.setattr(FileStorage, "save", save)
    refused = send(board=b"second")
    assert (refused.status_code, "No space" in refused.json["error"]) == (507, True)
    assert stored(zoomin_home) == [b"first"]


def test_what_a_killed_server_left_is_removed_at_the_start(app, send, zoomin_home):
    send(cards=b"one")
    (zoomin_home / "packs" / ".unfinished-1" / "cards").mkdir(parents=True)
    UploadManager(zoomin_home / "uploads", float)
    services(app).library.clean_up()
    assert (stored(zoomin_home), len(list((zoomin_home / "packs").iterdir()))) == ([], 1)
