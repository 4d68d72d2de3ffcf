"""One button, from the home page to a round."""

import base64
import re
import time

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from boards.from_picture.hands import finger_mask
from tests.boards.from_picture.test_deck import meadow
from tests.browser.accessibility import assert_accessible
from tests.browser.playing import STILL, button, shown_card, tap_card
from tests.browser.referee.fake_camera import fake_camera, show_instead
from webapp.services import services


@pytest.fixture
def app_clock():
    return time.monotonic


def newest_page(app):
    library = services(app).library
    return library.get(library.pages()[0].id)


@pytest.mark.slow
def test_a_page_under_the_camera_is_refereed_and_turning_it_offers_the_next(
    app, app_pack, open_page, live, tmp_path
):
    first, second = (np.asarray(meadow(app_pack, range(start, start + 8))[0]) for start in (0, 11))
    page = open_page(flags=fake_camera(tmp_path, [(first, 1)]), permissions=["camera"], **STILL)
    page.goto(live)
    page.get_by_role("link", name="Play this page").click()
    page.wait_for_url(re.compile("/r/"))
    before = newest_page(app)
    shown_card(page, before)
    expect(page.locator(".camera .outline")).to_be_visible()

    show_instead(page, second)
    expect(page.locator("#messages").get_by_text("A new page!")).to_be_visible()
    fake_camera(tmp_path, [(second, 1)])
    button(page, "Play this page").click()
    page.wait_for_url(re.compile("/page$"))
    page.wait_for_url(re.compile("/r/"))
    assert newest_page(app).board != before.board
    shown_card(page, newest_page(app))


def test_with_no_camera_a_picture_is_played_on_the_screen_and_kept(app, app_pack, open_page, live, tmp_path):
    meadow(app_pack, range(8))[0].save(tmp_path / "page.jpg")
    page = open_page("phone", **STILL)
    page.add_init_script("Object.defineProperty(navigator, 'mediaDevices', {})")
    page.goto(f"{live}/page")
    assert_accessible(page)
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a picture").click()
    chooser.value.set_files(tmp_path / "page.jpg")
    page.wait_for_url(re.compile("/r/"))
    tap_card(page, newest_page(app))
    expect(page.locator(".scores")).to_contain_text(re.compile(r"Card 2 of"))

    button(page, "This page").click()
    button(page, "Keep this page").click()
    page.get_by_label("Its name").fill("The <meadow>")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Review its cards").click()
    expect(page.get_by_role("heading", name="The <meadow>")).to_be_visible()
    assert services(app).library.pages() == []


def test_the_count_can_be_stopped_and_the_page_taken_again_and_deleted(
    app, app_pack, open_page, live, tmp_path
):
    library, frame = services(app).library, np.asarray(meadow(app_pack, range(8))[0])
    # The last frames of a round may arrive after its room has gone.
    page = open_page(
        flags=fake_camera(tmp_path, [(frame, 1)]),
        permissions=["camera"],
        allow_errors=["/api/rooms/"],
        **STILL,
    )
    page.goto(f"{live}/page")
    expect(page.locator("#view .count")).to_be_visible()
    button(page, "Stop").click()
    expect(page.locator("#status")).to_contain_text("No picture was taken")
    assert library.pages() == []

    button(page, "Try the camera again").click()
    page.wait_for_url(re.compile("/r/"))
    (first,) = library.pages()
    button(page, "Take it again").click()
    page.wait_for_url(re.compile("again="))
    page.wait_for_url(re.compile("/r/"))
    (second,) = library.pages()
    assert second != first

    button(page, "Delete").click()
    button(page, "Delete it").click()
    expect(page.locator("#status")).to_have_text("The page has been deleted.")
    assert library.pages() == []


def test_the_round_waits_behind_the_pages_dialogs_and_then_goes_on(app, app_pack, open_page, live):
    pack = services(app).library.add_page(app_pack, "owner")
    page = open_page("phone", **STILL)
    made = page.request.post(f"{live}/api/practice", data={"mode": "sprint", "pack": pack}).json()
    page.goto(f"{live}{made['url']}?page=screen")
    shown_card(page, app_pack)
    cover = page.locator("#cover h2")

    button(page, "This page").click()
    button(page, "Delete").click()
    expect(button(page, "Delete it")).to_be_visible()
    # The camera ends a pause of its own in this way, once it sees the page.
    with page.expect_request(lambda sent: "/actions" in sent.url and '"pause"' in sent.post_data):
        page.request.post(f"{live}/api/rooms/{made['code']}/actions", data={"kind": "resume"})
    expect(cover).to_have_text("Paused")
    button(page, "No, leave it").click()
    expect(cover).to_be_hidden()

    button(page, "This page").click()
    expect(cover).to_have_text("Paused")
    button(page, "Close").click()
    expect(cover).to_be_hidden()

    def pause_first(route):
        page.request.post(route.request.url, data={"kind": "pause"})
        route.continue_()

    page.route("**/actions", pause_first, times=1)
    button(page, "This page").click()
    expect(button(page, "Take it again").last).to_be_visible()


def test_a_page_is_deleted_from_played_lately(app, app_pack, open_page, live):
    services(app).library.add_page(app_pack, "owner")
    page = open_page("phone", **STILL)
    page.add_init_script("Object.defineProperty(navigator, 'mediaDevices', {})")
    page.goto(f"{live}/page")
    assert_accessible(page)
    button(page, "Delete").click()
    button(page, "Delete it").click()
    expect(page.locator("#lately")).to_have_count(0)
    assert services(app).library.pages() == []


@pytest.mark.slow
def test_a_real_poster_is_taken_without_the_hand_that_points_at_it(
    app, shared_data, open_page, live, tmp_path, monkeypatch
):
    # This poster has little to find but its words.
    monkeypatch.setattr("boards.from_picture.deck.without_print_or_scenery", lambda _, things: things)
    clip, frames = cv2.VideoCapture(str(shared_data / "footage" / "poster" / "clip.mp4")), []
    for number in range(60):
        frame = clip.read()[1]
        if number % 3 == 0:
            frames.append(
                (cv2.resize(frame, (854, 480), interpolation=cv2.INTER_AREA)[..., ::-1].copy(), 0.1)
            )
    # The hand comes and goes, however slowly a busy machine looks at the frames.
    flags = fake_camera(tmp_path, [*frames, *reversed(frames), (frames[0][0], 3)])
    page = open_page(flags=flags, permissions=["camera"], **STILL)
    page.goto(f"{live}/page")
    page.wait_for_url(re.compile("/r/"))
    poster = newest_page(app)
    shown_card(page, poster)
    expect(page.locator(".camera .outline")).to_be_visible()
    assert len(poster.cards) >= 4 and finger_mask(poster.board.pixels).mean() < 0.02 * 255


@pytest.mark.slow
def test_a_real_book_that_is_dropped_on_the_page_is_played(app, shared_data, open_page, live):
    photo = (shared_data / "footage" / "book-1" / "1.jpg").read_bytes()
    page = open_page(**STILL)
    page.add_init_script("Object.defineProperty(navigator, 'mediaDevices', {})")
    page.goto(f"{live}/page")
    expect(button(page, "Try the camera again")).to_be_visible()
    page.evaluate(
        """(photo) => {
          const dataTransfer = new DataTransfer();
          const bytes = Uint8Array.from(atob(photo), (letter) => letter.charCodeAt(0));
          dataTransfer.items.add(new File([bytes], "book.jpg"));
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        base64.b64encode(photo).decode(),
    )
    page.wait_for_url(re.compile("/r/"))
    book = newest_page(app)
    assert max(card.picture.height for card in book.cards) > 400, "the lamb is one card"
    tap_card(page, book)
    # The deck's size decides between an untimed round and a sprint.
    expect(page.locator(".scores")).to_contain_text(re.compile(r"Card 2 of|[1-3] point"))
