import re

import pytest
from playwright.sync_api import expect

from benchmarks.practice.history import invent_history
from games.practice.web.modes import FIRST_OFFERS
from tests.browser.accessibility import assert_accessible
from tests.browser.playing import STILL, button, find_card, shown_card, tap_board, tap_card, wrong_point
from webapp.services import services


@pytest.fixture
def begin(open_page, live):
    def begin_(mode, screen, **options):
        page = open_page(screen, **STILL, **options)
        page.goto(f"{live}/train")
        if mode not in FIRST_OFFERS:
            page.get_by_text("More ways to train").click()
        page.locator(f"[data-mode={mode}]").click()
        if mode != "round":
            button(page, "Start").click()
        return page

    return begin_


def answer(page, pack, pass_time, times=1, how=tap_card):
    """Answer so many cards, and let each one's place be shown for as long as it is."""
    for _ in range(times):
        expect(button(page, "Show")).to_be_enabled()
        how(page, pack)
        expect(button(page, "Next")).to_be_enabled()
        expect(page.locator(".surface .ring:not(.wrong, .pending)").first).to_be_attached()
        pass_time(4)


def give_up(page, pack):
    page.keyboard.press("s")


def results(page):
    return page.get_by_role("region", name="Results")


def test_a_sprint_with_a_wrong_tap_and_every_hint(begin, app_pack, pass_time):
    page = begin("sprint", "phone", color_scheme="dark")
    answer(page, app_pack, pass_time)
    expect(button(page, "Hint")).to_be_enabled()
    card = shown_card(page, app_pack)
    expect(page.locator(".current .zone")).to_have_text("?")
    tap_board(page, app_pack, *wrong_point(app_pack, card))
    expect(page.get_by_role("img", name="Tries left: 2")).to_be_visible()
    lit = []
    for left in (2, 1, 0):
        button(page, "Hint").click()
        expect(page.get_by_role("img", name=f"Hints left: {left}")).to_be_visible()
        lit.append(page.locator(".spotlight").get_attribute("d"))
    assert len(set(lit)) == 3 and ["a" in outline for outline in lit] == [False, True, True]
    expect(page.locator(".current .zone")).to_have_text(str(card.zone))
    assert_accessible(page)
    pass_time(180)
    expect(results(page)).to_contain_text("with 1 wrong answer and 3 hints")
    expect(results(page)).to_contain_text("too early to tell")
    expect(results(page).locator(f"[data-card='{card.id}']")).to_be_visible()
    assert_accessible(page)


def test_survival_by_keyboard_pauses_when_the_page_is_left(open_page, live, app_pack, pass_time):
    page = open_page("laptop", **STILL)
    page.goto(f"{live}/train")
    page.get_by_text("More ways to train").press("Enter")
    page.keyboard.press("Tab")
    page.locator("[data-mode=survival]").press("Enter")
    expect(button(page, "Start")).to_be_focused()
    page.keyboard.press("Enter")
    answer(page, app_pack, pass_time, 2, give_up)
    page.reload()
    expect(button(page, "Show")).to_be_enabled()
    url = page.url
    page.goto(f"{live}/about")
    page.goto(url)
    expect(button(page, "Resume")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("img", name="Lives: 1")).to_be_visible()
    answer(page, app_pack, pass_time, 1, give_up)
    expect(results(page).get_by_role("heading", name="0 points!")).to_be_focused()


def test_a_late_tap_on_next_costs_no_life(begin, app_pack, pass_time):
    page = begin("survival", "phone")
    expect(page.locator(".standing .player")).to_have_text("Me")
    tap_card(page, app_pack)
    expect(button(page, "Next")).to_be_enabled()
    aim = button(page, "Next").bounding_box()
    pass_time(1)
    expect(button(page, "Show")).to_be_enabled()
    assert button(page, "Next").bounding_box() == aim and button(page, "Next").is_disabled()


@pytest.mark.parametrize("mode", ["untimed", "zones"])
def test_an_upright_phone_shows_the_whole_board(begin, app_pack, mode):
    page = begin(mode, "phone")
    shown_card(page, app_pack)
    expect(page.locator(".surface > img[style]")).to_be_in_viewport(ratio=0.99)


def test_the_daily_board_can_be_shared(begin, app_pack, pass_time, daily_boards_made, pass_days):
    page = begin("daily", "laptop", permissions=["clipboard-read", "clipboard-write"])
    answer(page, app_pack, pass_time, 1, give_up)
    answer(page, app_pack, pass_time, 2)
    pass_time(1000)
    button(page, "Copy result").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("zoomin, Daily board 2030-03-01: ")
    assert page.evaluate("navigator.clipboard.readText()").endswith(" ❌✅✅" + "❌" * 7)
    button(page, "Play again").click()
    button(page, "Start").click()
    shown_card(page, app_pack)
    pass_time(1000)
    button(page, "Copy result").click()
    assert "2030-03-01 (not a first try): " in page.evaluate("navigator.clipboard.readText()")
    page.get_by_role("link", name="Other modes").click()
    expect(page.locator("[data-mode=daily]")).to_contain_text("Played today")
    expect(page.locator("[data-mode]:visible")).to_have_count(3)


def test_a_lesson_says_when_to_come_back(begin, app_pack, pass_time):
    page = begin("learn", "laptop")
    answer(page, app_pack, pass_time, 2)
    pass_time(1000)
    expect(results(page)).to_contain_text("Lesson done!")
    expect(results(page)).to_contain_text("cards begun, next due tomorrow")
    page.get_by_role("link", name="Other modes").click()
    expect(page.locator("[data-mode=learn]")).to_contain_text("6 of 24 cards begun, next due tomorrow")


def test_a_yellow_card_with_no_rule_of_its_own_has_no_worth(live, laptop):
    laptop.goto(f"{live}/about")
    face = laptop.evaluate("""async () => {
        const { cardFace } = await import("/static/js/card.js");
        const face = cardFace({ cards: {} }, { id: 1, colour: "yellow", zone: 3 });
        return [face.textContent, face.ariaLabel];
    }""")
    assert face == ["3", "Card (yellow, zone 3)"]


def test_a_zone_drill(begin, app_pack, pass_time):
    def tap_zone(page, pack):
        left, top, right, bottom = pack.grid.boxes(pack.width, pack.height)[shown_card(page, pack).zone]
        tap_board(page, pack, (left + right) / 2, (top + bottom) / 2)

    page = begin("zones", "laptop")
    expect(page.locator(".zone-number").first).to_be_visible()
    answer(page, app_pack, pass_time, 2, tap_zone)
    pass_time(1000)
    expect(results(page)).to_contain_text("2 of 12 right!")


def test_a_small_child_wins_stars_with_no_clock(begin, app_pack, pass_time):
    page = begin("untimed", "phone")
    shown_card(page, app_pack)
    expect(page.locator(".countdown")).to_be_hidden()
    pass_time(600)
    answer(page, app_pack, pass_time, 8)
    expect(results(page).locator(".stars img")).to_have_count(8)


def test_a_timed_round_has_closer_hints_and_ends_with_a_report(begin, app_pack, pass_time):
    page = begin("round", "laptop")
    button(page, "Turn the card").click()
    find_card(page, app_pack)
    for outline in ("H[^a]*Z.*H[^a]*Z$", "a"):
        button(page, "Hint").click()
        expect(page.locator(".spotlight")).to_have_attribute("d", re.compile(outline))
    pass_time(90)
    button(page, "Finish").click()
    button(page, "End it").click()
    expect(page.get_by_text("too early to tell")).to_be_visible()


def test_a_profile_from_its_name_to_its_deletion(open_page, live, app, app_pack):
    def assert_looks_right():
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    page, shared, name = open_page("phone", **STILL), services(app), "<b>Zoë</b>"
    page.goto(f"{live}/train")
    button(page, "+ Add your name").click()
    page.get_by_label("Name").fill(name)
    button(page, "Save").click()
    expect(button(page, name)).to_have_attribute("aria-pressed", "true")
    assert_looks_right()

    invent_history(shared.db, 1, shared.library.default(), app_pack.cards, attempts=400, days=5, seed=0)
    page.get_by_role("link", name="Progress").click()
    expect(page.locator(".answer b")).to_contain_text("Faster by about")
    expect(page.locator(".chart polygon")).to_be_visible()
    assert_looks_right()
    page.set_viewport_size({"width": 1366, "height": 768})
    page.emulate_media(color_scheme="dark")
    assert_looks_right()
    page.get_by_text("As a table").click()
    expect(page.locator("details tbody tr")).to_have_count(7)

    with page.expect_download() as download:
        page.get_by_role("link", name="Attempts as CSV").click()
    assert download.value.path().read_text(encoding="utf-8-sig").count(name) == 400
    button(page, "Delete").click()
    button(page, "Delete for good").click()
    expect(page.get_by_role("link", name="Start training")).to_be_visible()
    expect(button(page, name)).to_be_hidden()
