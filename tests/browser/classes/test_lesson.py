"""A lesson, from pasting the register to deleting the class, on a big screen and two tablets."""

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.fitting import misfits
from tests.browser.playing import STILL, button, shown_card, tap_board, tap_card, wrong_point
from webapp.services import services

REGISTER = "No.\tSurname\tFirst name\n1\tOkafor\tBen\n2\tFeatherstone\tWilhelmina\n3\tLee\t<b>Ana</b>\n"
BEN, MINA, ANA = "Ben Okafor", "Wilhelmina Featherstone", "<b>Ana</b> Lee"


def make_class(page, live):
    page.goto(f"{live}/classes")
    page.get_by_label("The class\u2019s name").fill("3B")
    page.get_by_label("Pupils").fill(REGISTER)
    expect(page.locator(".chips li")).to_have_text([BEN, MINA, ANA])
    button(page, "Make the class").dblclick()
    expect(page.locator("tbody th")).to_have_text([BEN, MINA, ANA])


def test_a_lesson(open_page, app, live, app_pack, pass_time):
    screen, first, second = open_page(**STILL), open_page("phone", **STILL), open_page("phone", **STILL)
    faults = []

    def look(page, label, shown, vital):
        expect(page.locator(shown).first).to_be_visible()
        faults.extend(misfits(page, f"lesson-{label}", vital))

    make_class(screen, live)
    button(screen, "Play Everyone finds").click()
    screen.get_by_label("Cards in a round").fill("2")
    screen.keyboard.press("Tab")
    first.goto(screen.url)
    look(first, "names", ".names button", ".names button")
    button(first, BEN).click()
    button(first, f"I am not {BEN}").click()
    button(first, MINA).click()
    expect(screen.get_by_text(f"Still to come: {ANA}, {BEN}.")).to_be_visible()
    button(screen, "Start the game").click()

    second.goto(screen.url)
    button(second, "Tap your name to join in").click()
    expect(button(second, MINA)).to_be_disabled()
    button(second, BEN).click()
    expect(second.locator("dialog")).to_have_count(0)
    button(screen, "First card").click()
    expect(first.get_by_text("Get ready!")).to_be_visible()
    pass_time(4)
    look(
        first, "search", ".current [data-card]", ".viewer, .current, .countdown, .zoom-buttons button, .line"
    )
    tap_card(first, app_pack)
    expect(first.get_by_text("You found it!").first).to_be_visible()
    expect(first.locator(".viewer")).to_be_hidden()
    look(screen, "count", "text=of 2 has found it", ".figure, .current, .screen button")
    tap_board(second, app_pack, *wrong_point(app_pack, shown_card(second, app_pack)))
    expect(second.locator(".locked")).to_be_visible()

    pass_time(60)
    look(screen, "place", ".ring.reveal", ".viewer, .leaders li, .side button")
    expect(screen.locator(".leaders bdi")).to_have_text([MINA])
    expect(screen.locator("#stage")).not_to_contain_text(BEN)
    assert_accessible(screen)
    button(screen, "Next card").click()
    expect(first.get_by_text("Get ready!")).to_be_visible()
    pass_time(4)
    button(screen, "Show the place now").click()
    look(first, "results", ".results", ".viewer, .results h2")
    assert not faults, "\n".join(faults)

    screen.goto(f"{live}/classes/1")
    button(screen, "Rounds").click()
    expect(screen.locator("tbody td:nth-child(2)")).to_have_text(["1", "1", "0"])
    button(screen, "Rounds").click()
    expect(screen.locator("tbody th").first).to_have_text(ANA)
    assert not misfits(screen, "lesson-table")
    assert_accessible(screen)
    screen.emulate_media(media="print")
    expect(screen.locator("nav, #actions, .unprinted").locator("visible=true")).to_have_count(0)


def test_deleting_a_class_asks_first_and_says_what_goes(laptop, app, live):
    make_class(laptop, live)
    button(laptop, "Delete").click()
    expect(laptop.get_by_role("dialog")).to_contain_text("the class, its 3 pupils, and their histories")
    button(laptop, "No, leave it").click()
    assert len(services(app).db.read("SELECT * FROM pupils")) == 3
    button(laptop, "Delete").click()
    button(laptop, "Delete the class").click()
    expect(laptop.get_by_role("heading", name="A new class")).to_be_visible()
    assert not services(app).db.read("SELECT * FROM profiles")
