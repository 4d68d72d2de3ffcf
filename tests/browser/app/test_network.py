"""A game whose guests are not on loopback: two network namespaces of the test's own, and a cable between."""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.chromium import find_chromium
from tests.browser.conftest import FLAGS, PATIENCE_MS, SCREENS
from tests.browser.playing import STILL, button, find_card

COMPUTER, PHONES = "192.168.77.1", "192.168.77.2"
HOLD = ("sh", "-c", "echo made; exec cat")  # It ends, and its namespace with it, when its input closes.


@pytest.fixture
def network():
    """Two prefixes: one runs a command on the computer, the other on the phones."""
    if missing := [tool for tool in ("ip", "nsenter", "unshare") if not shutil.which(tool)]:
        pytest.skip(f"making a network needs Linux's {missing[0]}")
    with ExitStack() as stack:

        def namespace(*command):
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            holder = stack.enter_context(subprocess.Popen([*command, *HOLD], text=True, **pipes))
            if not holder.stdout.readline():
                pytest.skip(f"no network namespace can be made here: {holder.stderr.read().strip()}")
            return holder.pid, [
                "nsenter",
                f"--target={holder.pid}",
                "--user",
                "--net",
                "--preserve-credentials",
            ]

        _, computer = namespace("unshare", "--user", "--map-root-user", "--net")
        far_end, phones = namespace(*computer, "unshare", "--net")
        cable = f"ip link add lan0 type veth peer name lan1 netns {far_end}"
        if (
            laid := subprocess.run([*computer, *cable.split()], capture_output=True, text=True, check=False)
        ).returncode:
            pytest.skip(f"no virtual cable can be made here: {laid.stderr.strip()}")
        for inside, address, end in ((computer, COMPUTER, "lan0"), (phones, PHONES, "lan1")):
            script = f"address add {address}/24 dev {end}\nlink set {end} up\nlink set lo up\n"
            subprocess.run([*inside, "ip", "-batch", "-"], input=script, text=True, check=True)
        yield computer, phones


@pytest.fixture
def server(network, stocked_home, zoomin_home):
    shutil.copytree(stocked_home, zoomin_home, dirs_exist_ok=True)
    command = [*network[0], sys.executable, "-m", "zoomin", "serve", "--lan", "--no-browser"]
    environment = os.environ | {"PYTHONUNBUFFERED": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            assert any("http://" in line for line in process.stdout), "the server did not start"
            yield
        finally:
            process.kill()


@pytest.fixture
def browser_in(launch_browser, tmp_path):
    with ExitStack() as stack:

        def launch(inside):
            wrapper = tmp_path / inside[1]
            wrapper.write_text(f'#!/bin/sh\nexec {shlex.join([*inside, find_chromium()])} "$@"\n')
            wrapper.chmod(0o755)
            browser = launch_browser().browser_type.launch(
                executable_path=wrapper, args=[*FLAGS, "--no-proxy-server"]
            )
            stack.callback(browser.close)
            return browser

        yield launch


def open_at(browser, screen, url):
    page = browser.new_page(**SCREENS[screen], **STILL, ignore_https_errors=True)
    page.set_default_timeout(PATIENCE_MS)
    page.goto(url)
    return page


def test_guests_join_by_the_qr_code_and_by_https_and_play_to_the_end(network, server, browser_in, app_pack):
    computer, phones = map(browser_in, network)
    host = open_at(computer, "laptop", "http://127.0.0.1:8000")
    host.locator(".hero").get_by_role("button", name="A phone each").click()
    host.locator("img.qr").evaluate(
        "(image) => { image.style.cssText = 'width: 400px; border: 0'; return image.decode(); }"
    )
    shot = cv2.imdecode(np.frombuffer(host.locator("img.qr").screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    scanned = cv2.QRCodeDetector().detectAndDecode(np.pad(shot, 40, constant_values=255))[0]
    path = f"/r/{host.locator('.room-code').inner_text()}"
    assert scanned == f"http://{COMPUTER}:8000{path}"

    secure = f"https://{COMPUTER}:8001{path}"
    zoe, ben = (open_at(phones, "phone", url) for url in (scanned, secure))
    assert [page.evaluate("isSecureContext") for page in (zoe, ben)] == [False, True]
    for page, name in ((zoe, "Zoe"), (ben, "Ben")):
        page.get_by_label("What is your name?").fill(name)
        button(page, "Join").tap()
        expect(page.get_by_text("You are in!")).to_be_visible()
        expect(button(page, "Take over as host")).to_have_count(0)
    asks_for_library = "fetch('/api/library').then((reply) => reply.status)"
    assert [page.evaluate(asks_for_library) for page in (host, zoe, ben)] == [200, 403, 403]

    host.get_by_role("radio", name="Speed Race").check()
    host.get_by_label("Timer").uncheck()
    host.get_by_text("House options").click()
    host.get_by_label("Points to win").fill("1")
    button(host, "Start the game").click()
    button(zoe, "Turn the card").tap()
    expect(zoe.locator(".current [data-card]")).to_be_visible()
    zoe.goto(secure)  # Her seat carries over.
    find_card(zoe, app_pack)
    for page in (host, zoe, ben):
        expect(page.locator(".results h2")).to_have_text("Zoe wins!")
