import io
import json
import threading
import time
import zipfile
from urllib.parse import unquote

import pytest

from boards.library import UNDO_SECONDS, Library
from boards.pack import pack_to_zip
from webapp.services import services


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def pack_id(app, pack_to_review):
    return services(app).library.add(pack_to_review)


def finish(app, response):
    assert response.status_code == 200, response.json
    job = services(app).jobs.get(response.json["job"])
    job.finished.wait()
    return job


def names(client):
    return sorted(pack["name"] for pack in client.get("/api/library").json["packs"])


def test_guests_are_kept_out_of_every_route(app, client, pack_id):
    client.environ_base["REMOTE_ADDR"] = "192.0.2.7"
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith(("/library", "/api/library"))]
    assert len(rules) > 15
    for rule in rules:
        url = rule.build(
            {"pack_id": pack_id, "card_id": 3, "token": "x", "form": "import"}, append_unknown=False
        )[1]
        method = (rule.methods - {"HEAD", "OPTIONS"}).pop()
        assert client.open(url, method=method).status_code == 403, url


def test_a_pack_is_renamed_exported_and_opened_again(app, client, pack_id):
    name = 'Zoë’s "<b>" 猫'
    assert client.post(f"/api/library/{pack_id}/rename", json={"name": name}).status_code == 200
    assert "<b>&#34;" not in client.get(f"/library/{pack_id}").text
    exported = client.get(f"/library/{pack_id}/export")
    assert ".zoomin.zip" in exported.headers["Content-Disposition"]
    job = finish(
        app, client.post("/api/library/open", data={"pack": (io.BytesIO(exported.data), "../x.zip")})
    )
    assert services(app).library.get(job.result["pack"]) == services(app).library.get(pack_id)
    assert names(client).count(name) == 2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda files: files.pop("cards/001.png"), "missing"),
        (lambda files: files.update({"pack.json": json.dumps({"format": 99})}), "newer format"),
        (lambda files: files.update({"../out": "x"}), "outside"),
    ],
)
def test_a_bad_pack_file_is_explained_and_adds_nothing(change, message, app, client, app_pack):
    with zipfile.ZipFile(io.BytesIO(pack_to_zip(app_pack))) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    change(files)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    job = finish(
        app, client.post("/api/library/open", data={"pack": (io.BytesIO(buffer.getvalue()), "a.zip")})
    )
    assert (job.state, message in job.message, len(names(client))) == ("failed", True, 1)


def test_uploads_are_named_in_messages_and_removed_afterwards(app, client, zoomin_home):
    uploads = zoomin_home / "uploads"
    data = {"picture": (io.BytesIO(b"words"), "../../notes.txt")}
    job = finish(app, client.post("/api/library/from-picture", data=data))
    assert job.message.startswith("notes.txt is not a picture")
    assert list(uploads.iterdir()) == []


def test_the_generator_gets_the_form(app, client, monkeypatch):
    asked = []
    monkeypatch.setattr(services(app).library, "generate", lambda *given: asked.append(given[:3]) or "new")
    job = finish(
        app, client.post("/api/library/generate", json={"theme": "space", "density": "easy", "seed": 7})
    )
    assert (asked, job.result) == ([(7, "space", "easy")], {"pack": "new"})


def test_undo_takes_back_the_last_edit_only(app, client, pack_id):
    library, url = services(app).library, f"/api/library/{pack_id}/edit"
    client.post(url, json={"action": "confirm", "card": 3})
    confirmed = library.get(pack_id)
    assert len(client.post(url, json={"action": "drop", "card": 1}).json["cards"]) == 23
    assert client.post(url, json={"action": "undo"}).status_code == 200
    assert library.get(pack_id) == confirmed
    assert client.post(url, json={"action": "undo"}).status_code == 409


def test_an_edit_is_refused_while_photographs_are_added(app, client, pack_id, monkeypatch):
    begun, may_end = threading.Event(), threading.Event()

    def add_cards(pack, *_):
        begun.set()
        may_end.wait()
        return pack

    monkeypatch.setattr("boards.importing.importer.add_cards", add_cards)
    adding = client.post(f"/api/library/{pack_id}/photographs", data={"cards": (io.BytesIO(b"x"), "a.jpg")})
    begun.wait()
    refused = client.post(f"/api/library/{pack_id}/edit", json={"action": "drop", "card": 1})
    may_end.set()
    assert (refused.status_code, finish(app, adding).state) == (409, "done")
    assert client.post(f"/api/library/{pack_id}/edit", json={"action": "drop", "card": 1}).status_code == 200


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("edit", {"action": "paint"}),
        ("edit", {"action": "move", "card": 1, "x": 1e6, "y": 0}),
        ("edit", {"action": "move", "card": 99, "x": 1, "y": 1}),
        ("edit", {"action": "colour", "card": 1, "colour": "yellow", "yellow": "+9"}),
        ("edit", {"action": "grid", "columns": 0, "rows": 4}),
        ("edit", {"action": "grid", "columns": 2, "rows": 1, "numbering": "1,1"}),
        ("edit", {"action": "box", "left": "0"}),
        ("rename", {"name": " "}),
        ("print", {"paper": "papyrus"}),
        ("photographs", {}),
    ],
)
def test_a_bad_request_changes_nothing(path, body, app, client, pack_id, pack_to_review):
    response = client.post(f"/api/library/{pack_id}/{path}", json=body)
    assert (response.status_code, bool(response.json["error"])) == (400, True)
    assert services(app).library.get(pack_id) == pack_to_review


def test_a_download_keeps_the_marks_of_its_name(client, pack_id):
    client.post(f"/api/library/{pack_id}/rename", json={"name": "मेरा बोर्ड"})
    header = client.get(f"/library/{pack_id}/export").headers["Content-Disposition"]
    assert "मेरा बोर्ड.zoomin.zip" in unquote(header)


def test_asking_twice_is_as_asking_once(client, pack_id):
    url = f"/api/library/{pack_id}"
    for _ in range(2):
        assert len(client.post(f"{url}/edit", json={"action": "drop", "card": 1}).json["cards"]) == 23
    assert len(client.post(f"{url}/edit", json={"action": "undo"}).json["cards"]) == 24
    assert [client.delete(url).status_code for _ in range(2)] == [200, 200]
    deleted = client.get("/api/library").json["deleted"]
    assert [(pack["id"], pack["days_left"]) for pack in deleted] == [(pack_id, 30)]
    assert [client.post(f"{url}/restore", json={}).status_code for _ in range(2)] == [200, 200]
    assert client.get("/api/library").json["deleted"] == []


def test_photographs_stay_out_of_an_export_and_go_when_their_board_has(app, client, pack_id):
    library = services(app).library
    library.keep_photographs(pack_id, {"abc": b"a kitchen table"})
    file = library.photograph(pack_id, "abc")
    assert client.get(f"/library/{pack_id}/photographs/abc").data == b"a kitchen table"
    assert not file.is_relative_to(library.path(pack_id))
    with zipfile.ZipFile(io.BytesIO(client.get(f"/library/{pack_id}/export").data)) as archive:
        assert b"a kitchen table" not in map(archive.read, archive.namelist())
    folder = library.path(pack_id)
    library.delete(pack_id)
    library.clean_up()
    assert file.exists()
    Library(folder.parent, clock=lambda: time.time() + UNDO_SECONDS + 60).expire()
    assert not file.exists()
