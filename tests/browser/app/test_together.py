import time

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.playing import STILL, button, find_card, shown_card, tap_board, tap_card, wrong_point
from webapp.services import services

NAME = "<b>Zoë</b>"


def open_lobby(open_page, live, start):
    host = open_page("laptop", **STILL)
    host.goto(live)
    host.locator(".hero").get_by_role("button", name=start).click()
    expect(host.locator(".room-code")).to_be_visible()
    return host


def join(open_page, live, host, name, **options):
    guest = open_page("phone", **STILL, **options)
    guest.goto(f"{live}/join")
    guest.get_by_label("five letters").fill(host.locator(".room-code").inner_text().lower())
    guest.keyboard.press("Enter")
    guest.get_by_label("What is your name?").fill(name)
    guest.keyboard.press("Enter")
    expect(guest.get_by_text("You are in!")).to_be_visible()
    return guest


def test_two_clicks_start_a_game_round_one_screen(open_page, live, app_pack, pass_time):
    page = open_lobby(open_page, live, "Round one screen")
    button(page, "Start the game").click()
    button(page, "Turn the card").click()
    tap_card(page, app_pack)
    expect(page.get_by_role("dialog", name="Who pointed?")).to_be_visible()
    page.keyboard.press("2")
    expect(page.locator(".curtain h2")).to_have_text("Player 2’s turn")
    assert_accessible(page)

    button(page, "Turn the card").click()
    card = find_card(page, app_pack)
    expect(page.locator(".pile img")).to_have_count(1)
    button(page, "Undo").click()
    button(page, "Take it back").click()
    button(page, "Resume").click()
    expect(page.locator(".pile img")).to_have_count(0)
    assert shown_card(page, app_pack) == card

    button(page, "Pass").click()
    expect(page.locator(".curtain h2")).to_have_text("Player 1’s turn")
    button(page, "Menu").click()
    button(page, "End the game").click()
    button(page, "End it").click()
    expect(page.locator(f".ending [data-card='{card.id}']")).to_be_visible()


class TestInRealTime:
    @pytest.fixture
    def app_clock(self):
        return time.monotonic

    def test_a_laptop_and_two_phones_play_a_speed_race_and_a_rematch(self, open_page, live, app, app_pack):
        services(app).network.lan_url = live
        host = open_lobby(open_page, live, "A phone each")
        expect(button(host, "Waiting for 1 more")).to_be_disabled()
        host.get_by_role("radio", name="Speed Race").check()
        host.get_by_label("Timer").uncheck()
        host.get_by_text("House options").click()
        host.get_by_label("Points to win").fill("1")
        zoe = join(open_page, live, host, NAME)
        ben = join(open_page, live, host, "Ben", allow_errors=["ERR_INTERNET_DISCONNECTED", "ERR_NETWORK"])
        assert_accessible(host)
        button(host, "Start the game").click()

        button(zoe, "Turn the card").tap()
        tap_board(ben, app_pack, *wrong_point(app_pack, shown_card(ben, app_pack)))
        expect(host.locator("#announcer")).to_contain_text("Wrong, Ben")
        ben.context.set_offline(True)
        zoe.reload()
        find_card(zoe, app_pack)
        ben.context.set_offline(False)
        for page in (host, zoe, ben):
            expect(page.locator(".results h2")).to_have_text(f"{NAME} wins!")
        expect(button(ben, "Play again")).to_have_count(0)

        button(host, "Play again").click()
        expect(ben.locator(".score")).to_have_text(["0", "0"])
        button(host, "Pause").click()
        expect(ben.get_by_text("The host will resume")).to_be_visible()
        expect(ben.locator(".viewer")).to_be_hidden()


def test_the_computer_takes_over_from_a_host_who_lost_the_cookie(open_page, live):
    page = open_lobby(open_page, live, "Round one screen")
    page.context.clear_cookies()
    page.reload()
    button(page, "Take over as host").click()
    expect(button(page, "Start the game")).to_be_enabled()


def test_a_page_times_its_answer_from_when_it_showed_the_card(open_page, live, app, app_pack, pass_time):
    """What makes races fair: 200 ms on the way must not count as the player's time."""
    page = open_lobby(open_page, live, "Round one screen")
    page.get_by_role("radio", name="Speed Race").check()
    page.get_by_label("Timer").uncheck()
    button(page, "Remove Player 2").click()
    button(page, "Start the game").click()
    button(page, "Turn the card").click()
    shown_card(page, app_pack)
    room, made = services(app).rooms.find(page.url[-5:]), []
    room.expect_delay(room.setup.host, 300)

    def delay(route):
        made.append(route.request.post_data_json["at"])
        pass_time((made[0] + 200) / 1000)
        route.continue_()

    page.route("**/actions", delay)
    find_card(page, app_pack)
    assert 0 < made[0] == room.session.log[-1].at == room.now() - 200
