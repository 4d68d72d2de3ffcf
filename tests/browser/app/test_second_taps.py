"""Presses are doubled, delayed and repeated, on a quick network and a slow one, in every game."""

import re

import pytest
from playwright.sync_api import expect

from games.zoob.rules.cards import CREATION_CARDS
from rules import Strength
from tests.browser.impatient import Impatient
from tests.browser.playing import STILL, button, on_screen, shown_card, wrong_point
from tests.browser.zoob.building import Workshop
from tests.browser.zoob.test_game import SHORT_GAME
from tests.games.zoomies.web.stacking import stack_the_deck
from webapp.services import services


@pytest.fixture
def sit(open_page, live, app):
    def sit(screen, game, seats, seed=1, **settings):
        page = open_page(screen, **STILL)
        body = {"game": game, "seats": seats, "settings": settings}
        made = page.request.post(f"{live}/api/rooms", data=body).json()
        room = services(app).rooms.find(made["code"])
        return Impatient(page, live + made["url"], seed, room), page, room

    return sit


def played(room):
    return " ".join(action.kind for action in room.session.log)


def test_zoom_in(sit, app_pack):
    child, page, room = sit("laptop", "zoom-in", ["Ana", "Ben"])

    def card(right=True):
        page.clock.fast_forward(2000)
        shown = shown_card(page, app_pack)
        point = (shown.places[0].x, shown.places[0].y) if right else wrong_point(app_pack, shown)
        return on_screen(page, app_pack, *point)

    child.press("Add a bot", "Remove Bleep", page.get_by_text("House options"))
    child.press(page.get_by_label("Lock-out"), "Start the game", "Turn the card", "Skip")
    child.press(card(), page.get_by_role("dialog").get_by_role("button", name="Ben"), "Turn the card")
    child.press("Pause", "Resume", "Grid")
    child.press(card(right=False))
    child.press(card(), "Undo", "Take it back", "Redo", "Resume", "Hint", "Pass")
    assert played(room) == (
        "turn skip pause resume found turn pause resume miss found pause undo redo resume hint give_up"
    )
    child.press("Menu", "End the game", "End it", "Play again")
    assert (room.setup.round, room.phase, len(room.setup.seats)) == (2, "playing", 2)


def test_zoomies(sit, live, monkeypatch, pass_time):
    stack_the_deck(monkeypatch, "dog-sock dog-ball cat-ball")
    child, page, room = sit("phone", "zoomies", ["Ana", "Ben"])
    child.press("Put your pet on it")
    page.get_by_role("dialog").get_by_label("Name", exact=True).fill("Rex")
    child.press("Save", "Put your pet on it", "Forget my pet")
    assert page.request.get(f"{live}/api/zoomies/pet").json()["saved"]
    child.press("Forget", page.get_by_label("Quick Zoom"), "Start the game")
    assert not page.request.get(f"{live}/api/zoomies/pet").json()["saved"]
    for name, word in (("Ben", "PACK"), ("Ana", "MINE")):
        child.press(page.get_by_role("button", name="Flip!"))
        calls = page.get_by_role("group", name=f"{name}'s calls")
        pass_time(2)
        child.press(calls.get_by_role("button", name=re.compile(f"^{word}!")))
    assert played(room) == "flip call flip call"


def test_zoob(sit, app):
    services(app).rooms.new_seed = lambda: SHORT_GAME
    child, page, room = sit("phone", "zoob", ["Ana", "Ben"])
    child.press("Start the game")
    for presses in range(1, 8):
        action = room.session.next_bot_action({room.session.state.active: Strength.MEDIUM})
        target = f".target[data-space='{action.data.get('to')}']:enabled"
        child.press(page.locator(target if action.kind == "move" else ".choosing button").first)
        assert len(room.session.log) == presses
    assert {"roll", "move", "take"} <= set(played(room).split())


def test_a_zoob_challenge_is_named_handed_in_and_saved_without_its_loose_piece(sit, live):
    child, page, room = sit("laptop", "zoob-challenge", ["Ana"], card="dog")
    child.press("Start the game", "Draw the card")
    workshop, creation = Workshop(page), CREATION_CARDS["dog"].creation
    workshop.build(creation, leave_out=len(creation.joints) - 1)
    workshop.tap(workshop.tray("peg"))
    page.get_by_label("Name of your creation").fill("Rex")
    page.keyboard.press("Enter")
    child.press("Pause")
    page.reload()
    child.press("Resume")
    expect(page.get_by_label("Name of your creation")).to_have_value("Rex")
    workshop.expect(3, 1)
    child.press("Help", "Close", "Done!", "Save as a challenge", "Save")
    assert played(room) == "draw pause resume scored"

    page.goto(f"{live}/zoob/workshop")
    child.room = None
    child.press("Delete Rex", "Delete it")
    expect(button(page, "Delete Rex")).to_have_count(0)


def test_a_player_is_added_trains_and_is_deleted(open_page, live, app, app_pack):
    page, shared = open_page("laptop", **STILL), services(app)
    child = Impatient(page, f"{live}/train", seed=2)
    child.press("+ Add your name")
    page.get_by_label("Name").fill("Ana")
    child.press("Save")
    page.locator("[data-mode=survival]").dblclick()
    expect(button(page, "Start")).to_be_visible()
    ((code,),) = shared.db.read("SELECT code FROM rooms")
    child.room = room = shared.rooms.find(code)
    page.clock.fast_forward(2000)

    child.press("Start")
    place = shown_card(page, app_pack).places[0]
    child.press(
        on_screen(page, app_pack, place.x, place.y), "Next", "Hint", "Show", "Next", "Pause", "Resume"
    )
    assert played(room) == "turn found next hint give_up next pause resume"

    child.room = None
    page.goto(f"{live}/progress")
    child.press("Rename", "Save", "Another face", "Delete", "Delete for good")
    assert not shared.db.read("SELECT * FROM profiles")


def test_a_tap_just_after_time_is_up_and_a_second_enter_do_nothing(sit, pass_time):
    child, page, room = sit("laptop", "zoom-in", ["Ana", "Ben"], opening=False)
    child.press("Start the game", "Turn the card")
    pass_time(100)
    expect(page.locator(".news")).to_contain_text("Time\u2019s up")
    turn, sent = button(page, "Turn the card").bounding_box(), page.evaluate("spy.sent")
    page.mouse.click(turn["x"] + 20, turn["y"] + 20)
    assert page.evaluate("spy.sent") == sent
    page.clock.fast_forward(600)

    button(page, "Pause").press("Enter")
    expect(button(page, "Resume")).to_be_focused()
    sent = page.evaluate("spy.sent")
    page.keyboard.press("Enter")
    assert page.evaluate("spy.sent") == sent
    page.clock.fast_forward(600)
    page.keyboard.press("Enter")
    expect(button(page, "Pause")).to_be_visible()
    assert played(room) == "turn tick pause resume"
