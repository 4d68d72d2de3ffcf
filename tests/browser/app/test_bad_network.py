"""What a slow or lost network must not lose. `test_second_taps.py` delays and fails each single press."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import STILL, button, shown_card
from webapp.services import services


@pytest.fixture
def page(open_page, live):
    """A phone with two players, of whom Ben is the current one."""
    page = open_page("phone", allow_errors=["net::ERR_", "status of 507"], **STILL)
    for name in ("Ana", "Ben"):
        page.request.post(f"{live}/api/profiles", data={"name": name})
    return page


def hold(page, pattern):
    """Return a list of the requests that now wait for the test."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def first_of(page, held):
    while not held:
        page.wait_for_timeout(20)
    return held.pop(0)


def test_a_round_that_is_cut_off_hides_its_board_and_carries_on_where_it_was(
    page, live, app, app_pack, pass_time
):
    page.clock.install()
    with page.expect_response("**/echo"):
        page.goto(live + page.request.post(f"{live}/api/practice", data={"mode": "survival"}).json()["url"])
    button(page, "Start").tap()
    card, room = shown_card(page, app_pack), services(app).rooms.find(page.url[-5:])

    page.route("**/api/rooms/**", lambda route: route.abort())
    page.wait_for_event("requestfailed")
    page.clock.run_for(6000)
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    expect(page.locator(".viewer")).to_be_hidden()
    pass_time(600)
    page.unroute("**/api/rooms/**")
    page.clock.run_for(4000)
    button(page, "Resume").tap()
    assert shown_card(page, app_pack) == card
    assert not room.session.state.done


def test_a_mode_waits_for_the_player_who_was_chosen_before_it(page, live):
    page.goto(f"{live}/train")
    held = hold(page, "**/api/profiles/1")
    button(page, "Ana").tap()
    page.locator("[data-mode=sprint]").tap()
    first_of(page, held).continue_()
    expect(page.locator(".standing .player")).to_have_text("Ana")


def test_start_training_keeps_whose_progress_it_was(page, live):
    page.goto(f"{live}/progress")
    button(page, "Ana").tap()
    held = hold(page, "**/api/profiles/1")
    page.get_by_role("link", name="Start training").tap()
    choice = first_of(page, held)
    assert page.url.endswith("/progress")
    choice.continue_()
    page.wait_for_url("**/train")
    expect(button(page, "Ana")).to_have_attribute("aria-pressed", "true")


def test_progress_that_cannot_be_fetched_is_not_shown_as_none(page, live):
    page.clock.install()
    page.route("**/api/profiles/*/progress", lambda route: route.abort())
    page.goto(f"{live}/progress")
    invitation = page.get_by_role("link", name="Start training")
    expect(page.get_by_text("Trying again")).to_be_visible()
    expect(invitation).to_be_hidden()
    page.route(
        "**/api/profiles/*/progress", lambda route: route.fulfill(status=507, json={"error": "Broken."})
    )
    page.clock.fast_forward(3000)
    expect(page.get_by_text("Broken.")).to_be_visible()
    expect(invitation).to_be_hidden()
    page.unroute_all()
    button(page, "Try again").tap()
    expect(invitation).to_be_visible()


def test_a_pet_is_not_saved_while_its_photograph_is_on_its_way(page, live):
    page.goto(live + page.request.post(f"{live}/api/rooms", data={"game": "zoomies"}).json()["url"])
    button(page, "Put your pet on it").tap()
    held = hold(page, "**/api/zoomies/photo")
    page.locator("input[type=file]").set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"x"}
    )
    expect(page.get_by_text("Sending the photograph")).to_be_visible()
    expect(button(page, "Save")).to_be_disabled()
    first_of(page, held).abort()
    expect(page.get_by_role("dialog").get_by_text("cannot be reached")).to_be_visible()
    expect(button(page, "Save")).to_be_enabled()
