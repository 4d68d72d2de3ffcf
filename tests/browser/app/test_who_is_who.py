"""The right player gets the credit, and a seat moves only with the table's knowledge."""

import pytest
from playwright.sync_api import expect

from games.zoomies.rules import drill
from games.zoomies.rules.cards import Word
from tests.browser.playing import STILL, button, shown_card, tap_board, tap_card, wrong_point
from tests.browser.zoob.test_game import start_building
from tests.webapp.devices import Device
from webapp.services import services


@pytest.fixture
def sit(open_page, live, app, monkeypatch):
    """`sit(screen, game, seats)` opens a room. `sit.guest(room, name)` adds a phone to it."""
    monkeypatch.setattr(
        "webapp.rooms.fairness.MAX_LAG_MS", 0
    )  # The clock stands still, so no wait would end.

    def sit(screen, game, seats, **settings):
        page = open_page(screen, **STILL)
        body = {"game": game, "seats": seats, "settings": settings}
        made = page.request.post(f"{live}/api/rooms", data=body).json()
        page.goto(live + made["url"])
        return page, services(app).rooms.find(made["code"])

    def guest(room, name):
        page = open_page("phone", **STILL)
        page.request.post(f"{live}/api/rooms/{room.code}/commands", data={"command": "join", "name": name})
        page.goto(f"{live}/r/{room.code}")
        return page

    sit.guest = guest
    return sit


def answer(page, question, name):
    page.get_by_role("dialog", name=question).get_by_role("button", name=name).click()


def test_team_mates_at_one_screen_get_their_own_hints_and_finds(sit, app_pack, pass_time):
    page, room = sit("phone", "zoom-in", ["Ana", "Ben", "Cy", "Di"], teams=True, opening=False)
    button(page, "Start the game").click()
    button(page, "Turn the card").click()
    tap_card(page, app_pack)
    answer(page, "Who pointed?", "Cy")
    expect(page.locator("#announcer")).to_contain_text("Cy found it")
    button(page, "Hint").click()
    answer(page, "Who takes the hint?", "Cy")
    expect(page.locator("#announcer")).to_contain_text("Look in zone")
    assert [(each.found, each.hints) for each in room.session.state.players[::2]] == [(0, 0), (1, 1)]

    button(page, "Menu").click()
    for reply in ("No, leave it", "End it"):
        button(page, "End the game").click()
        expect(page.get_by_role("dialog", name="End the game?")).to_be_visible()
        pass_time(600)
        assert room.session.state.searching
        button(page, reply).click()
        if reply != "End it":
            expect(page.locator("#cover")).to_be_hidden()
            button(page, "Menu").click()
    expect(button(page, "Play again")).to_be_visible()


def test_an_answer_named_behind_end_the_game_does_not_restart_the_clock(sit, app_pack):
    host, room = sit("laptop", "zoom-in", [], mode="speed-race")
    guest = sit.guest(room, "Ana")
    button(guest, "Add a player on this screen").click()
    expect(host.locator(".seat")).to_have_count(2)
    button(host, "Start the game").click()
    button(guest, "Turn the card").click()
    tap_board(guest, app_pack, *wrong_point(app_pack, shown_card(guest, app_pack)))
    expect(host.locator("#cover")).to_contain_text("Somebody has answered")
    button(host, "End the game").click()
    answer(guest, "Who pointed?", "Ana")
    expect(guest.locator("#cover")).to_contain_text("Paused")
    button(host, "No, leave it").click()
    expect(guest.locator("#cover")).to_be_hidden()


def test_a_zoob_seat_moves_to_the_host_with_a_warning_and_goes_back(sit):
    host, room = sit("laptop", "zoob", [])
    ana, ben = sit.guest(room, "Ana"), sit.guest(room, "Ben")
    button(host, "Start the game").click()
    expect(ben.locator(".own-card")).to_be_visible()
    button(host, "Menu").click()
    place = host.get_by_label("Where Ben plays")
    place.select_option(label="This screen")
    button(host, "No, leave it").click()
    expect(place).to_have_value("own")
    assert room.setup.seats_of(room.setup.host) == []

    place.select_option(label="This screen")
    expect(host.get_by_text("will be able to show Ben\u2019s secret card")).to_be_visible()
    button(host, "Move the seat").click()
    for told in (ana.locator("#toasts"), ben.locator("#watching")):
        expect(told).to_contain_text(
            "Ben now plays on the host\u2019s screen, which can show their secret card."
        )
    expect(host.locator(".own-card .card-back")).to_be_visible()

    start_building(room, 1, "dog")
    room.run_once(None, lambda: None)
    expect(host.locator(".workshops .own-card .card-back")).to_be_attached()
    place.select_option(label="Their own device")
    expect(ben.locator(".workshops .own-card")).to_be_attached()
    expect(host.locator(".own-card")).to_have_count(0)


def test_the_host_sees_and_cancels_a_booking(sit, app):
    host, room = sit("phone", "zoom-in", ["Ana", "Ben"])
    button(host, "Start the game").click()
    expect(button(host, "Turn the card")).to_be_visible()
    for name in ("Cy", "Di"):
        late = Device(app)
        late.code = room.code
        late.command("join_next", name=name)
        expect(host.locator("#toasts")).to_have_text(f"{name} will join the next game.")
    button(host, "Menu").click()
    button(host, "Cancel Cy\u2019s seat").click()
    expect(host.get_by_role("dialog").locator(".booking bdi")).to_have_text(["Di"])
    button(host, "End the game").click()
    button(host, "End it").click()
    expect(host.locator("#watching .booking bdi")).to_have_text(["Di"])


def test_a_phone_each_seats_a_phone_and_tells_a_laptop_that_it_has_no_seat(open_page, live):
    for screen, seats in (("phone", 1), ("laptop", 0)):
        page = open_page(screen, **STILL)
        page.goto(live)
        page.locator(".hero").get_by_role("button", name="A phone each").click()
        expect(button(page, "Add a bot")).to_be_visible()
        expect(page.locator(".seat")).to_have_count(seats)
        expect(page.get_by_text("Nobody plays on this screen")).to_have_count(1 - seats)


def test_a_guess_in_a_drill_is_shown_as_it_is_stored(open_page, live, app, monkeypatch):
    monkeypatch.setattr(drill, "_MIX", (Word.ZOOMIES,))
    for name in ("OPEN_MS", "GUESS_MS"):
        monkeypatch.setattr(f"games.zoomies.web.practice.{name}", 600_000)
    page = open_page("phone", **STILL)
    page.goto(f"{live}/zoomies/practice")
    button(page, "Start").tap()
    page.get_by_role("button", name="ZOOMIES!").tap()
    expect(page.locator(".zm-glance .false")).to_contain_text("a guess")
    expect(page.get_by_text("Saved for")).to_be_visible()
    expect(page.get_by_role("heading", name="0 of 1 right")).to_be_visible()
    assert [row["value"] for row in services(app).db.read("SELECT value FROM results")] == [None]
