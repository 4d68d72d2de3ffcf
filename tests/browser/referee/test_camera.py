"""The referee in a real browser, whose camera is a video file."""

import re

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.playing import STILL, shown_card
from tests.browser.referee.fake_camera import fake_camera
from tests.browser.voices import FAKE_VOICES
from tests.vision.camera import poster, table
from tests.webapp.referee.scripted import EMPTY, NO_BOARD, POSE
from vision.camera.pose import Pose
from vision.camera.watcher import Advice, BoardWatcher, Fingertip, Observation, Side
from webapp.referee.camera_session import CameraSession
from webapp.rooms.room import Room
from webapp.services import services


@pytest.fixture
def room(app, pass_time, monkeypatch):
    """Opens a solo game. Its clock moves a fifth of a second with each frame, on any machine."""
    see, submit = CameraSession.see, Room.submit

    def see_in_time(*arguments):
        pass_time(0.2)
        see(*arguments)

    def submit_in_time(*arguments):
        reply = submit(*arguments)
        while not reply.done():  # The room holds an input back until no rival's can overtake it.
            pass_time(0.1)
        return reply

    monkeypatch.setattr(Room, "submit", submit_in_time)
    monkeypatch.setattr(CameraSession, "see", see_in_time)
    monkeypatch.setattr("webapp.referee.dealer.COUNT_IN_SECONDS", 1)

    def open_(page, url, seats=("Ana",), **settings):
        made = page.request.post(
            f"{url}/api/rooms", data={"game": "zoom-in", "seats": list(seats), "settings": settings}
        )
        page.add_init_script(FAKE_VOICES)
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


def test_the_table_settles_a_race_and_its_clip_is_kept(open_page, live, room, tmp_path, monkeypatch):
    seen = [EMPTY]
    monkeypatch.setattr(BoardWatcher, "look", lambda *_: seen.pop(0) if seen[1:] else seen[0])
    flags = fake_camera(tmp_path, [(small(table.pointing_at(450, 300)), 1)])
    page = open_page("phone", flags=flags, permissions=["camera"], **STILL)
    game = room(page, live, ("Ann", "Ben"), mode="speed-race", timed=False)

    def press(name):
        page.get_by_role("button", name=name).click()

    press("Play on a printed board")
    page.get_by_role("switch", name="Keep clips of disputed calls").check()
    press("Close")
    press("Start the game")
    card = shown_card(page, table.pack())

    seen.append(NO_BOARD)
    expect(page.locator(".camera-status")).to_contain_text("The game waits")
    with page.expect_response("**/sheet*"):
        press("Set up")
    seen.append(EMPTY)
    expect(page.locator("dialog .preview .outline")).to_be_visible()
    assert game.session.paused
    press("Close")
    expect(page.get_by_role("heading", name="Paused")).to_be_hidden()

    x, y = table.far_from(card.id)
    for short in (80, 0):  # A doubtful finger counts only if it is seen to arrive.
        seen.append(Observation(POSE, (Fingertip((384, 216), (x, y + short), (0, -1), Side.BOTTOM, False),)))
    press("Overrule")
    press(re.compile("Right$"))  # Nobody has been named, so nobody gets the card.
    page.get_by_label("Who pointed").select_option(label="Ben")
    seen.append(EMPTY)
    press(re.compile("Right$"))
    expect(page.locator("dialog")).to_be_hidden()
    assert [player.found for player in game.session.state.players] == [0, 1]
    press("Overrule")
    expect(page.locator("dialog")).to_contain_text("The camera said: I can")
    expect(page.locator("dialog")).to_contain_text("The table said: Right, Ben!")

    page.goto(f"{live}/clips")
    with page.expect_response("**/preview.webp"):
        press("Play")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    press("Delete all")
    press("Delete for good")
    expect(page.get_by_text("There are no clips.")).to_be_visible()


def test_the_sheet_judges_the_view_and_a_hover_is_asked_to_touch(
    open_page, live, room, tmp_path, monkeypatch
):
    seen = [EMPTY]
    monkeypatch.setattr(BoardWatcher, "look", lambda *_: seen[-1])
    flags = fake_camera(tmp_path, [(small(table.empty_frame()), 1)])
    page = open_page(flags=flags, permissions=["camera"], **STILL)
    game = room(page, live, timed=False)
    page.get_by_role("button", name="Play on a printed board").click()
    page.wait_for_function(
        "() => [...document.querySelectorAll('.stands img')].every((img) => img.naturalWidth)"
    )
    expect(page.locator(".stands img")).to_have_count(2)
    expect(page.locator("dialog .camera-status")).to_have_text(Advice.SMALL_CARDS)
    seen.append(Observation(Pose(POSE.size, np.diag([0.6, 0.6, 1]))))
    page.wait_for_function("() => spoken.some((words) => words.startsWith('The view is good enough'))")
    page.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Start the game").click()

    x, y = table.centre_of(shown_card(page, table.pack()).id)
    tip = Fingertip((384, 216), (x, y - 120), (0, 1), Side.TOP, True, parallax=(0, 50))
    seen.append(Observation(seen[-1].pose, (tip,)))
    page.wait_for_function("() => spoken.includes('Touch the board.')")
    page.get_by_role("button", name="Overrule").click()
    expect(page.locator("dialog")).to_contain_text("The camera said: Touch the board.")
    assert game.session.state.players[0].misses == 0


def test_the_camera_is_switched_off_only_after_its_last_frame(open_page, live):
    page = open_page()
    page.goto(f"{live}/about")
    order = page.evaluate("""async () => {
        const feed = new (await import("/static/referee/feed.js")).Feed("ABCDE", () => {});
        const order = [];
        window.fetch = async (url, { method }) => {
          if (url.includes("/frames")) await new Promise((resolve) => setTimeout(resolve, 50));
          order.push(url.includes("/frames") ? "frame" : method);
          return Response.json({});
        };
        feed.camera.open = async () => {};
        feed.camera.streamFrames = (send) => Promise.all([send(new Blob()), feed.stop()]);
        await feed.start();
        return order;
    }""")
    assert order == ["POST", "frame", "DELETE"]


def test_a_failure_to_switch_the_camera_off_is_told_and_can_be_tried_again(
    open_page, live, room, tmp_path, monkeypatch
):
    monkeypatch.setattr(BoardWatcher, "look", lambda *_: EMPTY)
    flags = fake_camera(tmp_path, [(small(table.empty_frame()), 1)])
    page = open_page(flags=flags, permissions=["camera"], allow_errors=["ERR_FAILED"], **STILL)
    room(page, live)
    page.get_by_role("button", name="Play on a printed board").click()
    expect(page.locator("dialog .preview .outline")).to_be_visible()
    status, switch = page.locator("dialog .camera-status"), re.compile(r"/camera\?")

    page.route(switch, lambda route: route.abort())
    page.get_by_role("button", name="Turn off").click()
    expect(page.locator(".toast")).to_contain_text("was not switched off")
    expect(status).to_contain_text("the game has not been told")
    page.unroute(switch)
    page.get_by_role("button", name="Turn off").click()
    expect(status).to_have_text("The camera is off.")


def test_the_chosen_camera_is_remembered_and_one_that_is_gone_gives_way(open_page, live):
    page = open_page(flags=["--use-fake-device-for-media-stream=device-count=2"], permissions=["camera"])
    page.goto(f"{live}/about")
    chosen, reopened, last_asked = page.evaluate("""async () => {
        const camera = new (await import("/static/referee/camera.js")).Camera();
        const devices = navigator.mediaDevices, open = devices.getUserMedia.bind(devices);
        let asked;
        devices.getUserMedia = (wish) => open((asked = wish));
        const second = (await devices.enumerateDevices()).filter(({ kind }) => kind === "videoinput")[1];
        await camera.open(second.deviceId);
        await camera.open();
        const { label } = camera.video.srcObject.getVideoTracks()[0];
        localStorage.setItem("zoomin.camera", '"unplugged"');
        await camera.open();
        return [second.label, label, asked.video];
    }""")
    assert (reopened, last_asked.get("facingMode")) == (chosen, "environment")


def test_a_phone_is_the_camera_and_corners_are_dragged_on_the_laptop(open_page, live, room, tmp_path):
    flags = fake_camera(tmp_path, [(small(table.empty_frame()), 1)])
    laptop, phone = open_page(flags=flags), open_page("phone", flags=flags, permissions=["camera"], **STILL)
    game = room(laptop, live)
    key = laptop.request.post(f"{live}/api/rooms/{game.code}/camera/choices", data={}).json()["key"]
    expect(laptop.get_by_role("button", name="Camera", exact=True)).to_be_visible()
    phone.goto(f"{live}/r/{game.code}/camera?key={key}")
    expect(phone.locator(".camera-status")).to_contain_text("The view is good enough")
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


@pytest.mark.slow
def test_a_turn_is_played_from_a_real_clip(open_page, live, app, room, tmp_path, shared_data):
    board = services(app).library.add(poster.pack(shared_data, 400))
    clip = [(small(frame), 0.1) for frame, _ in poster.frames(shared_data, 300, 499, 3)]
    page = open_page(flags=fake_camera(tmp_path, clip[-1:]), permissions=["camera"], **STILL)
    game = room(page, live, seconds=60, pack=board)
    page.get_by_role("button", name="Play on a printed board").click()
    expect(page.locator("dialog .preview .outline")).to_be_visible()
    page.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Start the game").click()
    expect(page.get_by_role("button", name="Pass")).to_be_visible()
    fake_camera(tmp_path, clip)
    page.reload()
    page.wait_for_function("() => spoken.includes('Right!')")
    assert (game.session.state.players[0].found >= 1, game.session.state.players[0].misses) == (True, 0)
