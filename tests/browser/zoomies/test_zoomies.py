"""ZOOMIES! in a real browser."""

import re
import time

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from scipy.io import wavfile

from benchmarks.zoomies.tables import plain_view
from boards.importing.pdf import open_pdf, render_page
from games.zoomies.rules import drill
from games.zoomies.rules.cards import Word
from games.zoomies.voice.sound import RATE
from tests.browser.accessibility import assert_accessible
from tests.browser.playing import STILL, button
from tests.browser.referee.fake_camera import fake_camera
from tests.games.zoomies.rules.table import ids
from tests.games.zoomies.web.sounds import VOICE, needs_a_voice, track
from tests.games.zoomies.web.stacking import stack_the_deck


@pytest.fixture
def app_clock():
    return time.monotonic


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    for pause in ("turn.FLIGHT", "state.SHORTEST_LOOK", "state.TWO_COUNT", "state.LAST_GLANCE"):
        monkeypatch.setattr(f"games.zoomies.rules.{pause}", 50)


@pytest.fixture(scope="module")
def devices(tmp_path_factory):
    """Flags for one Chromium, whose camera sees two cards and whose microphone hears ZOOMIES!."""
    folder = tmp_path_factory.mktemp("devices")
    flags = fake_camera(folder, [(plain_view(*ids("dog-sock cat-sock")), 0.1)])
    if VOICE.installed:
        shout = track(1800, (VOICE.say("Zoomies!"), 700, 0.3))
        wavfile.write(folder / "shout.wav", RATE, (shout * 32767).astype(np.int16))
        flags.append(f"--use-file-for-fake-audio-capture={folder / 'shout.wav'}")
    return flags


def open_room(page, live, seats, start=True, **settings):
    body = {"game": "zoomies", "seats": seats, "settings": settings, "start": start}
    page.goto(live + page.request.post(f"{live}/api/rooms", data=body).json()["url"])


def call(page, word):
    return page.get_by_role("button", name=re.compile(f"^{word}!"))


def flip(page, card):
    page.get_by_role("button", name="Flip!").click()
    expect(page.locator(".zm-pair").get_by_alt_text(card)).to_be_attached()


def test_round_one_screen_with_keys(open_page, live, monkeypatch):
    laptop = open_page("laptop", **STILL)
    stack_the_deck(monkeypatch, "dog-sock dog-ball vet cat-ball")
    open_room(laptop, live, ["Ana", "<b>Ben", "Cy"])
    glance = laptop.locator(".zm-glance")
    expect(laptop.get_by_role("button", name="Flip!")).to_be_enabled()
    laptop.keyboard.press("Space")
    expect(laptop.get_by_alt_text("dog with ball")).to_be_attached()
    for key, words in [("j", "The loot differs"), ("1", "<b>Ben"), ("a", "behind")]:
        laptop.keyboard.press(key)
        expect(glance).to_contain_text(words)
    expect(glance).to_contain_text("first by")
    expect(glance.locator("li").first).to_contain_text("<b>Ben")
    ana, ben, cy = (
        laptop.get_by_role("group", name=f"{name}'s calls").bounding_box() for name in ("Ana", "<b>Ben", "Cy")
    )
    assert ben["y"] < ana["y"] and ben["x"] == ana["x"] < cy["x"], "the seats go clockwise"
    assert_accessible(laptop)
    flip(laptop, "VET!")
    expect(glance).to_contain_text("everybody kept it")
    flip(laptop, "cat with ball")
    expect(laptop.get_by_role("group", name="Cy's calls")).to_contain_text("Sitting out")


def test_a_phone_each_to_the_end_with_no_microphone(open_page, live, monkeypatch):
    laptop, phone = open_page("laptop", **STILL), open_page("phone", **STILL)
    monkeypatch.setattr("games.zoomies.web.game.can_listen", lambda: True)
    monkeypatch.setattr("games.zoomies.rules.options.QUICK_TARGET", 3)
    stack_the_deck(monkeypatch, "dog-sock pet dog-ball")
    phone.add_init_script(
        "navigator.mediaDevices.getUserMedia = () => Promise.reject({name: 'NotFoundError'})"
    )
    open_room(laptop, live, ["Ana"], start=False, quick=True)
    button(laptop, "Put your pet on it").click()
    laptop.get_by_role("dialog").get_by_label("Name", exact=True).fill("Zoë")
    button(laptop, "Save").click()
    expect(laptop.get_by_alt_text("The YOUR PET card: Zoë")).to_be_visible()
    phone.goto(laptop.url)
    phone.get_by_label("What is your name?").fill("Ben")
    button(phone, "Join").tap()
    button(laptop, "Start the game").click()
    button(phone, "Shout").tap()
    expect(phone.get_by_text("No microphone was found. The buttons still work.")).to_be_visible()
    for number, (card, word) in enumerate([("YOUR PET", "Zoë"), ("dog with ball", "PACK")]):
        flip([laptop, phone][number % 2], card)
        expect(phone.locator(".zm-pair").get_by_alt_text(card)).to_be_attached()
        call(phone, word).tap()
        expect(laptop.locator(".zm-scores")).to_contain_text(f"{number + 2}/3")
    expect(phone.get_by_role("heading", name="Ben wins!")).to_be_visible()


def test_the_cropped_photograph_is_on_the_downloaded_card(open_page, live, monkeypatch, tmp_path):
    monkeypatch.setattr("games.zoomies.art.printing.IDS", ["ZM-052"])
    photo = np.zeros((100, 400, 3), np.uint8)
    photo[:, :100, 1] = photo[:, 100:, 2] = 255
    Image.fromarray(photo).save(tmp_path / "pet.tiff")
    phone = open_page("phone", **STILL, device_scale_factor=1)
    phone.route(re.compile(r"ZM-0(?!52)"), lambda route: route.fulfill(status=204))
    phone.goto(f"{live}/zoomies")
    button(phone, "Put your pet on it").tap()
    phone.locator("input[type=file]").set_input_files(tmp_path / "pet.tiff")
    phone.get_by_label("Zoom", exact=True).fill("2")
    for _ in range(20):
        phone.get_by_role("dialog").get_by_role("group").press("Shift+ArrowLeft")
    button(phone, "Save").tap()
    expect(phone.get_by_role("dialog")).to_be_hidden()
    phone.get_by_label("Letter").check()
    with phone.expect_download() as download:
        button(phone, "Download the PDF").tap()
    with open_pdf(download.value.path().read_bytes(), "zoomies.pdf") as pdf:
        page = render_page(pdf, 0, dpi=20)[..., :3].astype(int)
    green, blue = ((np.abs(page - colour).max(axis=2) < 30).sum() for colour in ((0, 255, 0), (0, 0, 255)))
    assert page.shape[:2] == pytest.approx((220, 170), abs=1)
    assert (green > 1000, blue) == (True, 0)


def test_practice(open_page, live, monkeypatch):
    monkeypatch.setattr(drill, "_MIX", (Word.ZOOMIES,))
    monkeypatch.setattr("games.zoomies.web.practice.OPEN_MS", 600_000)
    monkeypatch.setattr("games.zoomies.web.practice.GUESS_MS", 0)
    phone = open_page("phone", **STILL)
    phone.goto(f"{live}/zoomies/practice")
    button(phone, "Start").tap()
    expect(phone.locator(".zm-pair img")).to_have_count(3)
    call(phone, "ZOOMIES").tap()
    expect(phone.get_by_role("heading", name="1 of 1 right")).to_be_visible()
    phone.get_by_role("link", name="Progress").tap()
    expect(phone.get_by_text("ZOOMIES! reaction times")).to_be_visible()


def start_against_a_silent_guest(page, live):
    open_room(page, live, ["Ana"], start=False)
    guest = page.context.browser.new_context()
    commands = page.url.replace("/r/", "/api/rooms/") + "/commands"
    guest.request.post(commands, data={"command": "join", "name": "Ben"})
    guest.close()
    button(page, "Start the game").click()


@needs_a_voice
def test_a_shout_wins_the_card_and_the_table_overrules(open_page, live, monkeypatch, devices):
    stack_the_deck(monkeypatch, "dog-sock dog-sock!")
    phone = open_page("phone", flags=devices, permissions=["microphone"], **STILL)
    start_against_a_silent_guest(phone, live)
    phone.get_by_role("button", name="Flip!").tap()
    button(phone, "Shout").tap()
    expect(phone.locator(".zm-glance .right")).to_contain_text("AnaZOOMIES!")
    button(phone, "Shout").tap()
    button(phone, "Not Ana?").tap()
    phone.get_by_role("dialog").get_by_role("button", name="Ben").tap()
    expect(phone.locator(".zm-glance .right")).to_contain_text("Ben")


def test_real_cards_under_the_webcam(open_page, live, devices):
    laptop = open_page("laptop", flags=devices, permissions=["camera"], **STILL)
    open_room(laptop, live, ["Ana", "Ben"], cards="real")
    expect(laptop.get_by_text("Not sure which card was turned last")).to_be_visible()
    expect(laptop.locator(".preview .outline")).to_have_count(2)
    button(laptop, "ZM-011").click()
    expect(laptop.locator(".zm-pair").get_by_alt_text("cat with sock")).to_be_attached()
    button(laptop, "What is the call?").click()
    expect(laptop.get_by_text("The call: MINE!")).to_be_visible()
    laptop.keyboard.press("j")
    expect(laptop.locator(".zm-glance .right")).to_contain_text("Ben")


def test_the_camera_is_switched_off_only_after_its_last_frame(laptop, live):
    laptop.goto(f"{live}/about")
    order = laptop.evaluate("""async () => {
        const { Camera } = await import("/static/referee/camera.js");
        const { realCards } = await import("/static/zoomies/real_cards.js");
        const cards = realCards({
          url: "/api/rooms/ABCDE", isHost: true, snapshot: { phase: "playing" }, view: { table: {} },
        });
        const order = [];
        Camera.prototype.open = async () => {};
        Camera.prototype.streamFrames = (send) => Promise.all([send(new Blob()), cards.destroy()]);
        return new Promise((done) => {
          window.fetch = async (url, { method }) => {
            if (method === "POST") await new Promise((resolve) => setTimeout(resolve, 50));
            if (order.push(method) === 2) done(order);
            return Response.json({});
          };
          cards.update();
        });
    }""")
    assert order == ["POST", "DELETE"]
