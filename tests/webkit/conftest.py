"""WebKitGTK, which has the engine of every browser on an iPhone, in a window as narrow as a phone."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

PATIENCE_SECONDS = 60
NOTE_ERRORS = """
sessionStorage.errors ??= "";
addEventListener("error", ({ message }) => (sessionStorage.errors += `${message}; `));
addEventListener("unhandledrejection", ({ reason }) => (sessionStorage.errors += `${reason}; `));
"""


@pytest.fixture(scope="session")
def display():
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip(
            "no WebKit: `apt install xvfb webkitgtk-webdriver`, or webkit2gtk-driver on older systems"
        )
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE) as screen:
        yield f":{int(screen.stdout.readline())}"
        screen.terminate()


@pytest.fixture(scope="session")
def webkit(display):
    webdriver = pytest.importorskip("selenium.webdriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    environment = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
    with webdriver.WebKitGTK(options, service) as driver:
        driver.set_window_size(390, 844)  # It stays a little wider, for its toolbar.
        yield driver


@pytest.fixture
def phone(webkit, app, live):
    """Any uncaught error fails the test. This driver shows no console, so the pages note them themselves."""
    app.add_url_rule("/errors.js", "errors", lambda: (NOTE_ERRORS, {"Content-Type": "text/javascript"}))

    @app.after_request
    def add_script(response):
        if response.mimetype == "text/html":
            response.data = response.data.replace(b"<head>", b'<head><script src="/errors.js"></script>')
        return response

    yield Phone(webkit, live)
    errors = webkit.execute_script("return sessionStorage.errors")
    webkit.get("about:blank")
    assert errors == ""


class Phone:
    def __init__(self, driver, origin):
        self.driver, self.origin = driver, origin

    def open(self, path):
        self.driver.get(self.origin + path)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def wait(self, condition):
        from selenium.common import WebDriverException
        from selenium.webdriver.support.wait import WebDriverWait

        waiting = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, [WebDriverException])
        return waiting.until(lambda _: condition())

    def find(self, selector, text=""):
        """The first visible match, once there is one."""
        script = """return [...document.querySelectorAll(arguments[0])]
            .find((each) => each.getClientRects().length && each.textContent.includes(arguments[1]))"""
        return self.wait(lambda: self.run(script, selector, text))

    def press(self, text="", selector="button:enabled"):
        def click():
            control = self.find(selector, text)
            self.run("arguments[0].scrollIntoView({ block: 'nearest' })", control)
            control.click()
            return True

        self.wait(click)

    def tap(self, x, y):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        self.wait(lambda: not self.run("return document.querySelector('.shield')"))
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()

    def open_room(self, game, seats, **settings):
        self.open("/about")
        script = """const headers = { "Content-Type": "application/json" };
            return fetch("/api/rooms", { method: "POST", headers, body: JSON.stringify(arguments[0]) })
                .then((reply) => reply.json())"""
        made = self.run(script, {"game": game, "seats": seats, "settings": settings, "start": True})
        self.open(made["url"])
        return made["code"]
