import re
import threading

import cv2
import numpy as np
import pytest
import resvg_py

from common.errors import InputError
from tests.webapp.devices import GUEST_ADDRESS, Device
from webapp.errors import Refusal
from webapp.jobs import MAX_WAITING
from webapp.services import services

BROWSER = {"Accept": "text/html"}


@pytest.mark.parametrize("path", ["/", "/join", "/rules", "/rules/zoom-in", "/about", "/secure"])
def test_every_page_credits_the_art(app, path):
    reply = app.test_client().get(path)
    assert reply.status_code == 200
    assert "CC BY-SA 4.0" in reply.text


@pytest.mark.parametrize("path", ["/nowhere", "/rules/chess", "/art/FFFFF.svg", "/art/..%2FLICENSE.svg"])
def test_a_missing_page_says_so(app, path):
    reply = app.test_client().get(path, headers=BROWSER)
    assert (reply.status_code, reply.mimetype) == (404, "text/html")
    assert "not here" in reply.text


def test_the_qr_code_scans(app):
    address = "http://192.0.2.1:8000/r/BCDFG"
    drawing = app.test_client().get("/api/qr.svg", query_string={"text": address}).text
    picture = np.frombuffer(bytes(resvg_py.svg_to_bytes(drawing, width=350)), np.uint8)
    assert cv2.QRCodeDetector().detectAndDecode(cv2.imdecode(picture, cv2.IMREAD_COLOR))[0] == address


@pytest.mark.parametrize(("wanted", "path"), [("/r/BCDFG", "/r/BCDFG"), ("@other.example", "/")])
def test_the_way_to_https_stays_on_this_server(app, wanted, path):
    services(app).network.secure_url = "https://192.0.2.1:8001"
    page = app.test_client().get("/secure", query_string={"next": wanted}).text
    assert f'href="https://192.0.2.1:8001{path}"' in page


def test_home_offers_only_this_devices_unfinished_games_with_names_as_text(app):
    ana = Device(app).host(["<b>Zoë</b>"], start=True)
    assert f"/r/{ana.code}" in ana.http.get("/").text
    assert "&lt;b&gt;Zoë&lt;/b&gt;" in ana.http.get("/").text
    assert ana.code not in Device(app, GUEST_ADDRESS).http.get("/").text
    ana.command("stop")
    assert ana.code not in ana.http.get("/").text


def test_no_number_of_solo_rounds_pushes_a_game_off_the_home_page(app):
    ana = Device(app)
    family = ana.host(["Ana", "Ben"], start=True).code
    solo = [ana.host(start=True).code for _ in range(22)]
    shown, folded = (re.findall(r'"/r/(\w+)"', part) for part in ana.http.get("/").text.split("20 more"))
    assert (len(shown), shown[0]) == (3, family)
    assert sorted(shown[1:] + folded) == sorted(solo)


def test_an_empty_library_makes_one_board_and_shows_progress(app, app_pack, monkeypatch):
    library, client, (begun, go_on) = (
        services(app).library,
        app.test_client(),
        (threading.Event() for _ in "ab"),
    )
    library.delete(library.entries()[0].id)

    def generate(seed, progress):
        progress(0.5, "Painting")
        begun.set()
        go_on.wait()
        return library.add(app_pack)

    monkeypatch.setattr(library, "generate", generate)
    job = client.post("/api/first-board").json["job"]
    begun.wait()
    assert client.post("/api/first-board").json == {"job": job}
    assert client.get(f"/api/jobs/{job}").json.items() >= {"fraction": 0.5, "message": "Painting"}.items()
    refused = client.post("/api/rooms", json={"game": "zoom-in", "seats": ["Ana"], "start": True})
    assert "no board yet" in refused.json["error"]
    go_on.set()
    services(app).jobs.get(job).finished.wait()
    assert [client.post("/api/first-board").json["pack"]] == [entry.id for entry in library.entries()]


def test_closing_stops_a_job_at_its_next_report_and_starts_no_other(app, caplog):
    jobs, begun = services(app).jobs, threading.Event()

    def endless(job):
        begun.set()
        while True:
            job.report(0.5, "Painting")

    started = [jobs.start("first", endless), jobs.start("second", lambda job: 1 / 0)]
    begun.wait()
    assert jobs.close(timeout=60)
    assert {job.message for job in started} == {"zoomin is shutting down."} and not caplog.records


def test_a_page_renews_the_devices_cookie(app):
    http = app.test_client()
    first, again = (http.get("/about").headers["Set-Cookie"].partition(";")[0] for _ in range(2))
    assert first == again


def test_a_failed_job_names_its_cause_and_a_long_queue_is_refused(app):
    jobs, begun, go_on = services(app).jobs, threading.Event(), threading.Event()

    def fail(job):
        begun.set()
        go_on.wait()
        raise InputError("the disk is full")

    failing = jobs.start("first", fail)
    begun.wait()
    queued = [jobs.start("later", lambda job: {"n": 1}) for _ in range(MAX_WAITING)]
    with pytest.raises(Refusal, match="already waiting"):
        jobs.start("too many", fail)
    go_on.set()
    queued[-1].finished.wait()
    assert (failing.state, failing.message) == ("failed", "the disk is full")
    assert (queued[-1].state, queued[-1].result) == ("done", {"n": 1})
