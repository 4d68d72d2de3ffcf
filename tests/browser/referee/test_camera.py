"""The referee in a real browser, whose camera is a video file."""

import re

import cv2
import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.playing import STILL, shown_card
from tests.browser.referee.fake_camera import fake_camera
from tests.vision.camera import table
from webapp.referee.station import Station
from webapp.rooms.room import Room
from webapp.services import services


@pytest.fixture
def room(app, pass_time, monkeypatch):
    """Opens a solo game. Its clock moves a fifth of a second with each frame, on any machine."""
    see, submit = Station.see, Room.submit

    def see_in_time(*arguments):
        pass_time(0.2)
        see(*arguments)

    def submit_in_time(*arguments):
        reply = submit(*arguments)
        while not reply.done():  # The room holds an input back until no rival's can overtake it.
            pass_time(0.1)
        return reply

    monkeypatch.setattr(Room, "submit", submit_in_time)
    monkeypatch.setattr(Station, "see", see_in_time)
    monkeypatch.setattr("webapp.referee.dealer.COUNT_IN_SECONDS", 1)

    def open_(page, url, **settings):
        made = page.request.post(
            f"{url}/api/rooms", data={"game": "zoom-in", "seats": ["Ana"], "settings": settings}
        )
        page.add_init_script("window.spoken = []; speechSynthesis.speak = ({ text }) => spoken.push(text);")
        page.goto(url + made.json()["url"])
        return services(app).rooms.find(made.json()["code"])

    return open_


def small(frame):
    return cv2.resize(frame, (768, 432), interpolation=cv2.INTER_AREA)


def test_a_whole_turn_is_played_by_pointing(open_page, live, room, tmp_path):
    page = open_page(
        flags=fake_camera(tmp_path, [(small(table.empty_frame()), 1)]), permissions=["camera"], **STILL
    )
    game = room(page, live, seconds=60)

    def point_at(place):
        """A reload reopens the camera by itself, and so starts the new video."""
        fake_camera(tmp_path, [(small(table.pointing_at(*place)), 1)])
        page.reload()

    page.get_by_role("button", name="Play on a printed board").click()
    expect(page.locator("dialog .preview .outline")).to_be_visible()
    expect(page.get_by_role("combobox", name="Camera")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Start the game").click()

    first = shown_card(page, table.pack())  # It turns with nobody touching the screen.
    point_at(table.centre_of(first.id))
    page.wait_for_function("() => spoken.includes('Right!')")
    assert [card.id for card in game.session.state.won[0]] == [first.id]
    point_at(table.far_from(game.session.state.card.id))
    page.wait_for_function("() => spoken.includes('Wrong.')")

    page.get_by_role("button", name="Overrule").click()
    page.wait_for_function("() => document.querySelector('dialog .still img')?.naturalWidth === 768")
    page.get_by_role("button", name=re.compile("Right$")).click()
    expect(page.locator("dialog")).to_be_hidden()
    assert (game.session.state.players[0].found, game.session.state.players[0].misses) == (2, 0)

    page.evaluate("document.querySelector('video').srcObject.getTracks()[0].stop()")
    expect(page.locator(".camera-status")).to_contain_text("unplugged")
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("heading", name="Paused")).to_be_hidden()
    page.get_by_role("button", name="Pass").click()
    page.wait_for_function("() => spoken.includes('Get ready.')")


def test_a_phone_is_the_camera_and_corners_are_dragged_on_the_laptop(open_page, live, room, tmp_path):
    flags = fake_camera(tmp_path, [(small(table.empty_frame()), 1)])
    laptop, phone = open_page(flags=flags), open_page("phone", flags=flags, permissions=["camera"], **STILL)
    game = room(laptop, live)
    key = laptop.request.post(f"{live}/api/rooms/{game.code}/camera/choices", data={}).json()["key"]
    expect(laptop.get_by_role("button", name="Camera", exact=True)).to_be_visible()
    phone.goto(f"{live}/r/{game.code}/camera?key={key}")
    expect(phone.locator(".camera-status")).to_have_text("Point, and hold still.")
    expect(laptop.locator(".camera .outline")).to_be_visible()

    laptop.get_by_role("button", name="Set up").click()
    laptop.get_by_role("button", name="Place corners").click()
    laptop.wait_for_function("() => document.querySelector('.still img').naturalWidth > 0")
    laptop.get_by_label("Top left corner").drag_to(laptop.get_by_label("Bottom right corner"))
    with laptop.expect_request("**/corners*") as sent:
        laptop.route("**/corners*", lambda route: route.fulfill(json={}))
        laptop.get_by_role("button", name="Use these corners").click()
    corners = sent.value.post_data_json["corners"]
    assert corners[0] == pytest.approx(corners[2], abs=0.01)


def test_each_reason_for_having_no_camera_is_told_plainly(laptop, live, room):
    laptop.add_init_script(
        "navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', window.fault));"
    )
    room(laptop, live)
    reasons = {
        "NotAllowedError": "not allowed",
        "NotFoundError": "No camera was found",
        "NotReadableError": "busy",
    }
    button = laptop.get_by_role("button", name="Camera", exact=True)
    for fault, words in reasons.items():
        laptop.evaluate("fault => { window.fault = fault }", fault)
        button.click()
        expect(laptop.locator("dialog .camera-status")).to_contain_text(words)
        button = laptop.get_by_role("button", name="Use this camera")
