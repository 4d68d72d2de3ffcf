"""What each screen is told, and that nothing typed or tapped is lost."""

import re

import pytest
from playwright.sync_api import expect

from games.zoomies.rules import drill
from games.zoomies.rules.cards import Word
from tests.browser.fitting import misfits
from tests.browser.playing import STILL, button, shown_card, tap_card
from tests.webapp.devices import Device
from webapp.services import services


@pytest.fixture
def host(open_page, live, app, monkeypatch):
    # The clock stands still, so no wait would end.
    monkeypatch.setattr("webapp.rooms.fairness.MAX_LAG_MS", 0)

    def host(seats, **settings):
        page = open_page("laptop", allow_errors=["status of 400"], **STILL)
        body = {"game": "zoom-in", "seats": seats, "settings": settings}
        made = page.request.post(f"{live}/api/rooms", data=body).json()
        page.goto(live + made["url"])
        return page, services(app).rooms.find(made["code"])

    return host


def test_a_team_race_between_a_shared_screen_and_a_phone(host, open_page, live, app_pack, pass_time):
    table, room = host(["Ana", "Ben", "Cy"], teams=True, mode="speed-race")
    phone = open_page("phone", **STILL)
    phone.request.post(f"{live}/api/rooms/{room.code}/commands", data={"command": "join", "name": "Di"})
    phone.goto(table.url)
    table.get_by_label("Base time").fill("99")
    button(table, "Start the game").click()
    expect(table.locator("[aria-invalid=true]")).to_be_focused()
    assert room.phase == "lobby"
    table.get_by_label("Base time").fill("9")
    button(table, "Start the game").click()
    expect(phone.get_by_text("You are in Team Moons, with Ben.")).to_be_visible()

    button(table, "Turn the card").click()
    card = shown_card(table, app_pack)
    button(phone, "Hint").tap()
    expect(table.locator("#announcer")).to_contain_text("Di took a hint")
    expect(phone.locator(".spotlight")).to_have_attribute("d", re.compile("."))
    assert not table.locator(".spotlight").get_attribute("d")

    tap_card(table, app_pack)
    expect(phone.get_by_text("Somebody has answered").first).to_be_visible()
    pass_time(60)
    table.reload()
    expect(table.locator(".who .grow")).to_have_text(["AnaTeam Suns", "BenTeam Moons", "CyTeam Suns"])
    table.get_by_role("dialog").get_by_role("button", name="Cy").click()
    expect(phone.locator(".score").first).not_to_have_text("0")
    assert room.session.state.won[0].cards[0].id == card.id

    button(table, "Undo").click()
    expect(table.get_by_role("dialog")).to_contain_text("This takes back Cy\u2019s find.")
    button(table, "Take it back").click()
    expect(phone.locator("#cover")).to_contain_text("The host has taken back Cy\u2019s find.")
    button(table, "Redo").click()
    expect(phone.get_by_text("Brought back: Cy\u2019s find.")).to_be_visible()


def test_a_latecomer_watches_books_a_seat_and_a_freed_one_is_claimed_in_the_lobby(open_page, live, app):
    host = Device(app).host(["Ana", "Ben"], start=True)
    late = open_page("phone", **STILL)
    late.goto(f"{live}/r/{host.code}")
    button(late, "Join the next game").tap()
    late.get_by_label("What is your name?").fill("Cy")
    button(late, "Join").tap()
    expect(late.locator("#watching")).to_contain_text("You play in the next game, as Cy.")
    assert not misfits(late, "watching", ".scores li, .current, .tools button")
    for command in ("stop", "lobby"):
        host.command(command)
    expect(late.get_by_text("You are in!")).to_be_visible()
    host.command("remove", seat=2)
    host.command("hand_over", seat=1, to="free")
    button(late, "I am Ben").tap()
    expect(late.get_by_text("You are in!")).to_be_visible()
    expect(late.locator(".seat input:not([type]):enabled:visible")).to_have_value("Ben")


def test_a_drill_that_cannot_be_saved_is_shown_and_saved_later(open_page, live, app, monkeypatch):
    monkeypatch.setattr(drill, "_MIX", (Word.ZOOMIES,))
    monkeypatch.setattr("games.zoomies.web.practice.OPEN_MS", 600_000)
    monkeypatch.setattr("games.zoomies.web.practice.GUESS_MS", 0)
    phone = open_page("phone", allow_errors=["ERR_FAILED"], **STILL)
    phone.clock.install()
    phone.request.post(f"{live}/api/profiles", data={"name": "Wilhelmina Featherstone"})
    phone.goto(f"{live}/zoomies/practice")
    expect(phone.get_by_text("for Wilhelmina")).to_be_visible()
    assert not misfits(phone, "before-drill")
    button(phone, "Start").tap()
    phone.request.post(f"{live}/api/profiles", data={"name": "Bo"})
    phone.route("**/api/zoomies/practice", lambda route: route.abort(), times=4)
    phone.get_by_role("button", name="ZOOMIES!").tap()
    expect(phone.get_by_text("Not saved yet")).to_be_visible()
    expect(phone.get_by_role("row", name="ZOOMIES!")).to_contain_text("1 of 1")
    assert not misfits(phone, "drill")
    phone.clock.fast_forward(3000)
    expect(phone.get_by_text("Saved for Wilhelmina")).to_be_visible()
    expect(phone.get_by_text("Not saved yet")).to_be_hidden()
    assert services(app).db.read("SELECT count(*) FROM results")[0][0] == 1
