"""ZOOMIES! in a real browser."""

import re
import time

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from scipy.io import wavfile

from benchmarks.zoomies.tables import plain_view
from games.zoomies import drill
from games.zoomies.cards import Word
from tests.browser.accessibility import assert_accessible
from tests.browser.playing import STILL, button
from tests.browser.referee.fake_camera import fake_camera
from tests.games.zoomies.table import ids
from tests.webapp.zoomies.sounds import VOICE, needs_a_voice, track
from tests.webapp.zoomies.stacking import stack_the_deck
from webapp.zoomies.voice.sound import RATE


@pytest.fixture
def app_clock():
    return time.monotonic


def open_room(page, live, seats, start=True, **settings):
    body = {"game": "zoomies", "seats": seats, "settings": settings, "start": start}
    page.goto(live + page.request.post(f"{live}/api/rooms", data=body).json()["url"])


def call(page, word):
    return page.get_by_role("button", name=re.compile(f"^{word}!"))


def flip(page, card):
    page.get_by_role("button", name="Flip!").click()
    expect(page.locator(".zm-pair").get_by_alt_text(card)).to_be_attached()


def test_round_one_screen_with_keys(laptop, live, monkeypatch):
    stack_the_deck(monkeypatch, "dog-sock dog-ball vet cat-ball")
    open_room(laptop, live, ["Ana", "<b>Ben", "Cy"])
    glance = laptop.locator(".zm-glance")
    expect(laptop.get_by_role("button", name="Flip!")).to_be_enabled()
    laptop.keyboard.press("Space")
    expect(laptop.get_by_alt_text("dog with ball")).to_be_attached()
    for key, words in [("2", "The loot differs"), ("h", "<b>Ben"), ("a", "behind")]:
        laptop.keyboard.press(key)
        expect(glance).to_contain_text(words)
    expect(glance).to_contain_text("first by")
    assert_accessible(laptop)
    flip(laptop, "VET!")
    expect(glance).to_contain_text("everybody kept it")
    flip(laptop, "cat with ball")
    expect(laptop.get_by_role("group", name="Cy's calls")).to_contain_text("Sitting out")


def test_a_phone_each_to_the_end_with_the_hosts_pet(laptop, phone, live, monkeypatch, tmp_path):
    stack_the_deck(monkeypatch, "dog-sock pet dog-ball dog-box dog-roll")
    open_room(laptop, live, ["Ana"], start=False, quick=True)
    Image.effect_mandelbrot((600, 300), (-2, -1, 1, 1), 30).save(tmp_path / "pet.tiff")
    button(laptop, "Put your pet on it").click()
    form = laptop.get_by_role("dialog")
    form.get_by_label("Name", exact=True).fill("Zoë")
    form.get_by_label("Photograph", exact=True).set_input_files(tmp_path / "pet.tiff")
    form.get_by_label("Zoom").fill("2")
    form.get_by_role("group").press("ArrowLeft")
    button(laptop, "Save").click()
    expect(laptop.get_by_alt_text("The YOUR PET card: Zoë")).to_be_visible()
    phone.goto(laptop.url)
    phone.get_by_label("What is your name?").fill("Ben")
    button(phone, "Join").tap()
    button(laptop, "Start the game").click()
    turns = [
        ("YOUR PET", "Zoë"),
        ("dog with ball", "PACK"),
        ("dog with box", "PACK"),
        ("dog with toilet", "PACK"),
    ]
    for number, (card, word) in enumerate(turns):
        flip([laptop, phone][number % 2], card)
        expect(phone.locator(".zm-pair").get_by_alt_text(card)).to_be_attached()
        call(phone, word).tap()
        expect(laptop.locator(".zm-scores")).to_contain_text(f"{number + 2}/5")
    expect(phone.get_by_role("heading", name="Ben wins!")).to_be_visible()


def test_practice(open_page, live, monkeypatch):
    monkeypatch.setattr(drill, "_MIX", (Word.ZOOMIES,))
    monkeypatch.setattr("webapp.zoomies.practice.OPEN_MS", 600_000)
    phone = open_page("phone", **STILL)
    phone.goto(f"{live}/zoomies/practice")
    button(phone, "Start").tap()
    expect(phone.locator(".zm-pair img")).to_have_count(3)
    call(phone, "ZOOMIES").tap()
    expect(phone.get_by_role("heading", name="1 of 1 right")).to_be_visible()
    phone.get_by_role("link", name="Progress").tap()
    expect(phone.get_by_text("ZOOMIES! reaction times")).to_be_visible()


def test_with_no_microphone_the_buttons_remain(phone, live, monkeypatch):
    monkeypatch.setattr("webapp.zoomies.game.can_listen", lambda: True)
    stack_the_deck(monkeypatch, "dog-sock cat-sock")
    phone.add_init_script(
        "navigator.mediaDevices.getUserMedia = () => Promise.reject({name: 'NotFoundError'})"
    )
    start_against_a_silent_guest(phone, live)
    button(phone, "Shout").tap()
    expect(phone.get_by_text("No microphone was found. The buttons still work.")).to_be_visible()
    flip(phone, "cat with sock")
    call(phone, "MINE").tap()
    expect(phone.locator(".zm-glance .right")).to_contain_text("Ana")


def start_against_a_silent_guest(page, live):
    open_room(page, live, ["Ana"], start=False)
    guest = page.context.browser.new_context()
    commands = page.url.replace("/r/", "/api/rooms/") + "/commands"
    guest.request.post(commands, data={"command": "join", "name": "Ben"})
    guest.close()
    button(page, "Start the game").click()


@needs_a_voice
def test_a_shout_wins_the_card_and_the_table_overrules(open_page, live, monkeypatch, tmp_path):
    stack_the_deck(monkeypatch, "dog-sock dog-sock!")
    shout = track(2500, (VOICE.say("Zoomies!"), 1000, 0.3))
    wavfile.write(tmp_path / "shout.wav", RATE, (shout * 32767).astype(np.int16))
    flags = [
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={tmp_path / 'shout.wav'}",
    ]
    phone = open_page("phone", flags=flags, permissions=["microphone"])
    start_against_a_silent_guest(phone, live)
    button(phone, "Shout").tap()
    phone.get_by_role("button", name="Flip!").tap()
    expect(phone.locator(".zm-glance .right")).to_contain_text("AnaZOOMIES!")
    button(phone, "Shout").tap()
    button(phone, "Not Ana?").tap()
    phone.get_by_role("dialog").get_by_role("button", name="Ben").tap()
    expect(phone.locator(".zm-glance .right")).to_contain_text("Ben")


def test_real_cards_under_the_webcam(open_page, live, tmp_path):
    flags = fake_camera(tmp_path, [(plain_view(*ids("dog-sock cat-sock")), 0.2)])
    laptop = open_page("laptop", flags=flags, permissions=["camera"])
    open_room(laptop, live, ["Ana", "Ben"], cards="real")
    expect(laptop.get_by_text("Not sure which card was turned last")).to_be_visible()
    button(laptop, "ZM-011").click()
    expect(laptop.locator(".zm-pair").get_by_alt_text("cat with sock")).to_be_attached()
    button(laptop, "What is the call?").click()
    expect(laptop.get_by_text("The call: MINE!")).to_be_visible()
    laptop.keyboard.press("j")
    expect(laptop.locator(".zm-glance .right")).to_contain_text("Ben")
