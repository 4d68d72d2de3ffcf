import http.client
import json
import os
import signal
import socket
import ssl
import sys
import tracemalloc
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from benchmarks.rooms.server import running_server
from tests.webapp.devices import Device
from webapp.certificate import ensure_certificate
from webapp.home import lock_data_directory
from webapp.server import serving
from webapp.services import services
from zoomin.cli import main
from zoomin.commands import serve

STREAMS = 40


def get(port, path, context=None):
    connection = (
        http.client.HTTPSConnection("127.0.0.1", port, context=context, timeout=60)
        if context
        else http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    )
    connection.request("GET", path, headers={"Connection": "close"})
    return connection.getresponse()


def refusal(capsys, *arguments):
    assert main(["serve", "--no-browser", *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    return line


@pytest.fixture
def few_streams(monkeypatch):
    """Still several times the threads that the server starts with."""
    for module in ("webapp.rooms.limits", "webapp.server"):
        monkeypatch.setattr(f"{module}.MAX_STREAMS", STREAMS)
    monkeypatch.setattr("webapp.server.SPARE_THREADS", 2)


def test_a_full_house_of_streams_starves_nobody_and_the_next_is_refused_politely(few_streams, app, live):
    port, events = urlsplit(live).port, f"/api/rooms/{Device(app).host(start=True).code}/events"
    streams = [get(port, events) for _ in range(STREAMS)]
    assert {stream.status for stream in streams} == {200}
    assert get(port, "/").status == 200
    refused = get(port, events)
    assert refused.status == 503
    assert b"zoomin is full" in refused.read()
    for stream in streams:
        stream.close()


def test_lan_serves_plain_http_and_https_with_its_own_certificate(app, monkeypatch, capfd):
    monkeypatch.setattr("webapp.server.lan_addresses", lambda: ["192.0.2.1"])
    with serving(app, lan=True) as url:
        network, port = services(app).network, urlsplit(url).port
        secure_port = urlsplit(network.secure_url).port
        assert network.lan_url == f"http://192.0.2.1:{port}"
        assert get(port, "/").status == 200
        with pytest.raises(ssl.SSLCertVerificationError):
            get(secure_port, "/", ssl.create_default_context())
        trusting = ssl.create_default_context(cafile=services(app).home / "certificate.pem")
        with closing(socket.create_connection(("127.0.0.1", secure_port))):  # A phone that stalls.
            assert b"Practise solo" in get(secure_port, "/", trusting).read()
    assert capfd.readouterr().err == ""


def test_a_chosen_address_comes_first_and_the_others_are_offered(app, monkeypatch):
    monkeypatch.setattr("webapp.server.lan_addresses", lambda: ["192.0.2.1", "192.0.2.2"])
    with serving(app, lan=True, address="192.0.2.2"):
        advice = serve._network_help(services(app).network, True)
    assert "http://192.0.2.2:" in advice and advice.endswith("start again with --address 192.0.2.1")


@pytest.mark.parametrize("address", ["localhost", "127.0.0.1", "0.0.0.0", "192.0.2", "192.0.2.1:8000"])
def test_an_address_that_no_phone_could_use_is_refused(capsys, address):
    assert "no address that a phone can reach" in refusal(capsys, "--address", address)


def test_the_certificate_is_kept_until_the_address_changes(tmp_path):
    first = ensure_certificate(tmp_path, ["192.0.2.1"]).read_bytes()
    assert ensure_certificate(tmp_path, ["192.0.2.1"]).read_bytes() == first
    assert ensure_certificate(tmp_path, ["192.0.2.2"]).read_bytes() != first
    (tmp_path / "certificate.pem").write_text("cut off")
    assert b"BEGIN CERTIFICATE" in ensure_certificate(tmp_path, []).read_bytes()


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}: it is in use" in refusal(capsys, "--port", str(port))


@pytest.mark.parametrize("port", ["65536", "-1", "http", "8.5"])
def test_a_port_that_cannot_be_is_refused(capsys, port):
    assert "0 to 65535" in refusal(capsys, f"--port={port}")


def test_a_second_server_on_the_same_data_is_refused(capsys, zoomin_home):
    with lock_data_directory(zoomin_home):
        assert "already serving" in refusal(capsys, "--port", "0")


def test_a_data_directory_that_cannot_be_made_is_named(capsys, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("ZOOMIN_HOME", str(tmp_path / "file" / "home"))
    assert "cannot write to the data directory" in refusal(capsys, "--port", "0")


def test_a_read_only_data_directory_is_named(capsys, monkeypatch):
    def read_only(*_, **__):  # Permissions do not bind root, so the system's refusal is played.
        raise OSError(30, "Read-only file system")

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", read_only)
        assert "(Read-only file system): set ZOOMIN_HOME" in refusal(capsys, "--port", "0")


def test_a_body_that_is_refused_unread_is_never_held_whole_and_spoils_no_later_request(live):
    line = http.client.HTTPConnection("127.0.0.1", urlsplit(live).port, timeout=60)
    megabyte = bytes(10**6)
    tracemalloc.start()
    line.request("POST", "/nowhere", [megabyte] * 20, {"Content-Length": str(20 * 10**6)})
    assert json.load(line.getresponse())["error"]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10**7
    line.request("GET", "/api/profiles")
    assert json.load(line.getresponse())["profiles"] == []
    line.close()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_a_damaged_database_is_reported_and_ctrl_c_ends_cleanly_in_mid_job(zoomin_home, capfd):
    (zoomin_home / "zoomin.sqlite").write_text("not a database")
    with running_server(zoomin_home) as server:  # It is making its first board.
        assert get(server.port, "/about").status == 200
        server.process.send_signal(signal.SIGINT)
        assert "Stopped" in server.process.stdout.read()
        assert server.process.wait() == 0
    (line,) = capfd.readouterr().err.splitlines()
    assert f"kept in {next(zoomin_home.glob('damaged-*'))}" in line
