"""Presses are doubled, delayed and repeated, on a quick network and a slow one, in every game.

Each test fails if a control was on show and was never pressed, so a new control needs a press here.
"""

import re

import pytest
from playwright.sync_api import expect

from games.zoob.rules.cards import CREATION_CARDS
from games.zoomies.rules import drill
from games.zoomies.rules.cards import Word
from rules import Strength
from tests.browser.impatient import Impatient
from tests.browser.playing import STILL, button, on_screen, shown_card, wrong_point
from tests.browser.zoob.building import Workshop
from tests.browser.zoob.test_game import SHORT_GAME, start_building
from tests.games.zoob.rules.table import Table
from tests.games.zoomies.web.stacking import stack_the_deck
from tests.webapp.devices import Device
from webapp.services import services

pytestmark = pytest.mark.slow

DOG = CREATION_CARDS["dog"].creation
# What every room has, whatever its game. `test_the_room` presses these.
ROOM = {
    *("Mute", "Menu", "Close", "No, leave it", "End the game", "End it", "Close the room", "Close it"),
    *("Add a player on this screen", "Add a bot", ".seat .plain", "House options", "[type=radio]"),
    *("[type=checkbox]", "Start the game", "Pause", "Resume", "Undo", "Take it back", "Redo"),
    *("Play again", "Change game"),
}
TOOLS = {"Flip", "Pull apart", "Put back", "Show all", "Help"}  # A challenge's test presses the workshop's.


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


def change(room, session):
    with room.lock:
        room.session = session
    room.run_once(None, lambda: None)


def in_dialog(page, name):
    return page.get_by_role("dialog").last.get_by_role("button", name=name)


def test_the_room(sit, app):
    child, page, room = sit("phone", "zoom-in", ["Ana", "Ben"])
    child.press("Mute", "Add a bot", "Remove Bleep", "Add a player on this screen")
    child.press(page.get_by_text("House options"), page.get_by_label("Lock-out"))
    child.press(*(page.get_by_role("radio", name=mode) for mode in ("Speed Race", "Take turns")))
    child.press("Start the game")
    child.press("Choose who starts", in_dialog(page, "Ben"), "Turn the card", "Pass", "Menu", "Close")
    child.press("Undo", "No, leave it", "Undo", "Take it back", "Redo", "Resume", "Pause", "End the game")
    assert played(room) == "name_starter turn give_up pause resume pause undo redo resume pause"
    child.press("End it", "Play again", "Pause", "End the game", "End it", "Change game", "Menu")
    assert (room.setup.round, room.phase, len(room.setup.seats)) == (2, "lobby", 3)
    child.press("Close the room")
    child.leave("Close it", ".hero")
    assert not services(app).db.read("SELECT * FROM rooms")
    assert child.pressed >= ROOM


def test_a_guest(open_page, live, app):
    host, page = Device(app).host(["Ana"]), open_page("phone", **STILL)
    child = Impatient(page, f"{live}/r/{host.code}", 4, host.room)
    page.get_by_label("What is your name?").fill("Ben")
    child.press("Join")
    assert [seat.name for seat in host.room.setup.seats] == ["Ana", "Ben"]
    host.command("start")
    host.command("hand_over", seat=host.room.setup.seats[1].id, to="free")
    child.press("Join the next game")
    page.get_by_label("What is your name?").fill("Cy")
    child.press(in_dialog(page, "Join"))
    assert len(host.snapshot["waiting"]) == 1
    child.press("Cancel Cy\u2019s seat")
    child.press("I am Ben", "Menu", "Take over as host")
    assert (host.snapshot["waiting"], host.snapshot["host"]) == ([], False)


def test_zoom_in(sit, app_pack, pass_time):
    child, page, room = sit("laptop", "zoom-in", ["Ana", "Ben"])

    def card(right=True):
        page.clock.fast_forward(2000)
        shown = shown_card(page, app_pack)
        point = (shown.places[0].x, shown.places[0].y) if right else wrong_point(app_pack, shown)
        return on_screen(page, app_pack, *point)

    child.press("Start the game", "Choose who starts", "Close", "Turn the card", "Skip")
    child.press(card(), in_dialog(page, "Ben"), "Turn the card", "Pause", "Resume", "Grid")
    child.press(card(right=False))
    pass_time(2)
    child.press(card(), "Hint", "Pass")
    assert played(room) == "turn skip pause resume found turn pause resume miss found hint give_up"
    page.clock.fast_forward(5000)
    child.press("Turn the card", page.locator("button.slot").first, "Menu", "End the game", "End it")
    child.press(page.locator(".ending button.slot").first)
    assert child.unpressed() <= ROOM


def test_solo_practice_from_the_home_page(open_page, live, app):
    page, shared = open_page("phone", **STILL), services(app)
    child = Impatient(page, live, seed=5)
    child.leave(button(page.locator(".hero"), "Practise solo"), ".count-in")
    ((code,),) = shared.db.read("SELECT code FROM rooms")
    child.room = room = shared.rooms.find(code)
    child.press("Wait", "Turn the card", "Grid", "Hint", "Pass")
    page.clock.fast_forward(5000)
    child.press("Finish", "End it", page.locator(".ending button.slot").first)
    assert (played(room), room.phase) == ("turn hint give_up pause", "over")
    assert child.unpressed() <= ROOM


def test_zoomies(sit, live, app, monkeypatch, pass_time):
    stack_the_deck(monkeypatch, "dog-sock dog-ball cat-ball cat-sock")
    child, page, room = sit("phone", "zoomies", ["Ana", "Ben"])
    pickers = []
    page.on("filechooser", lambda picker: pickers.append(picker))
    child.press("Put your pet on it", "Choose a photograph")
    page.get_by_role("dialog").get_by_label("Name", exact=True).fill("Rex")
    child.press("Save", "Put your pet on it", "Forget my pet")
    assert (len(pickers), page.request.get(f"{live}/api/zoomies/pet").json()["saved"]) == (1, True)
    child.press("Forget", page.get_by_label("Quick Zoom"))
    Device(app).join(room, "Cy")
    child.press("Start the game")
    assert not page.request.get(f"{live}/api/zoomies/pet").json()["saved"]
    for name, word in (("Ben", "PACK"), ("Ana", "MINE")):
        child.press(page.get_by_role("button", name="Flip!"))
        calls = page.get_by_role("group", name=f"{name}'s calls")
        pass_time(2)
        child.press(calls.get_by_role("button", name=re.compile(f"^{word}!")))
    pass_time(2)
    child.press("Flip for Cy")
    assert played(room) == "flip call flip call flip"
    assert child.unpressed() <= ROOM


def test_zoomies_with_real_cards_and_no_camera(sit, pass_time):
    child, page, room = sit("laptop", "zoomies", ["Ana", "Ben"], cards="real")
    child.press("Start the game", "Try again")
    for number in ("1", "6"):
        child.press("Help the camera")
        page.get_by_label("The new card is").fill(number)
        child.press("Turn it")
        pass_time(2)
    call = page.get_by_role("group", name="Ana's calls").locator(".pack")
    child.press("What is the call?", call, "Not Ana?", "Nobody")
    child.press("Help the camera", "The deck is empty: count the points")
    assert played(room) == "show show call overrule finish"
    assert child.unpressed() <= ROOM | {"Put your pet on it"}


def test_a_zoomies_drill(open_page, live, app, monkeypatch):
    monkeypatch.setattr(drill, "_MIX", (Word.ZOOMIES,))
    monkeypatch.setattr("games.zoomies.web.practice.OPEN_MS", 600_000)
    monkeypatch.setattr("games.zoomies.web.practice.GUESS_MS", 0)
    page = open_page("phone", **STILL)
    child = Impatient(page, f"{live}/zoomies/practice", seed=6)
    child.press("Start")
    expect(page.locator(".zm-call.zoomies")).to_be_enabled()
    page.clock.fast_forward(100)
    for _ in range(3):  # Time itself saves the drill, so `press` would see a change.
        page.locator(".zm-call.zoomies").tap(force=True)
    page.clock.fast_forward(1000)
    expect(page.get_by_text("Saved for")).to_be_visible()
    child.press("Again")
    assert services(app).db.read("SELECT count(*) FROM results")[0][0] == 1
    assert child.unpressed() <= {"Mute", ".zm-call", "Shout"}


def test_zoob(sit, app):
    services(app).rooms.new_seed = lambda: SHORT_GAME
    child, page, room = sit("phone", "zoob", ["Ana", "Ben"])
    child.press("Start the game")
    for presses in range(1, 4):
        action = room.session.next_bot_action({room.session.state.active: Strength.MEDIUM})
        target = f".target[data-space='{action.data.get('to')}']:enabled"
        child.press(page.locator(target if action.kind == "move" else ".choosing button").first)
        assert len(room.session.log) == presses
    assert played(room) == "roll move take"

    pieces = page.locator(".piece-button")
    for kind, controls in {"swap": [pieces.first, pieces.last], "end_turn": ["No, thanks"]}.items():
        table = Table()
        table.session = room.session
        table.arrange(0, hand=["peg"]).arrange(1, hand=["bar"]).land(0, "swap")
        change(room, table.session)
        child.press(*controls)
        assert [action.kind for action in room.session.log[len(table.session.log) :]] == [kind]

    start_building(room, 0, "dog")
    change(room, room.session)
    child.press("Turn face up", page.locator("button.picture"), "Close", "Hide")
    Workshop(page).build(DOG, leave_out=len(DOG.joints) - 1)
    child.press(
        "Done!", page.locator(".verdict summary"), page.locator(".board-tab"), page.locator(".seat-0")
    )
    assert played(room).count("misbuilt") == 1
    assert child.unpressed() <= ROOM | TOOLS


def test_zoob_at_a_real_table(sit):
    child, _, room = sit("laptop", "zoob", ["Ana", "Ben"], real_pieces=True)
    child.press("Start the game")
    start_building(room, 0, "dog")
    change(room, room.session)
    child.press("Done!", "Not yet", "Done!", "Yes, it's right")
    assert played(room).endswith("done confirm done confirm")
    assert child.unpressed() <= ROOM | {"Roll", ".picture"}


def test_a_zoob_challenge_is_named_handed_in_and_saved_without_its_loose_piece(sit, live, app):
    child, page, room = sit("laptop", "zoob-challenge", ["Ana"], card="dog")
    child.press("Start the game", "Draw the card")
    workshop = Workshop(page)
    workshop.build(DOG, leave_out=len(DOG.joints) - 1)
    workshop.tap(workshop.joint())
    child.press("Pull apart")
    workshop.expect(2, 0)
    workshop.tool("Undo")
    for _ in range(2):
        workshop.tap(workshop.tray("peg"))
    child.press("Flip", "Put back", "Show all")
    page.get_by_label("Name of your creation").fill("Rex")
    page.keyboard.press("Enter")
    child.press("Pause")
    page.reload()
    child.press("Resume")
    expect(page.get_by_label("Name of your creation")).to_have_value("Rex")
    workshop.expect(3, 1)
    child.press(
        page.locator("button.picture"), "Close", "Help", "Close", "Done!", "Save as a challenge", "Save"
    )
    assert played(room) == "draw pause resume scored"
    for again in ("Try it again", "Draw another"):
        child.press(again, "Pause", "End the game", "End it")
    child.press("Choose a card", "Add a player on this screen", "Start the game", "Start all clocks together")
    assert (room.setup.round, played(room)) == (4, "draw draw")

    page.goto(f"{live}/zoob/workshop")
    child.room = None
    child.press("Delete Rex", "Delete it")
    expect(button(page, "Delete Rex")).to_have_count(0)
    child.leave(page.locator("#challenges button").first, ".lane button")
    assert services(app).db.read("SELECT count(*) FROM rooms")[0][0] == 2
    assert child.unpressed() <= ROOM


def test_a_player_is_added_trains_and_is_deleted(open_page, live, app, app_pack):
    page, shared = open_page("laptop", **STILL), services(app)
    child = Impatient(page, f"{live}/train", seed=2)
    for add, name in (("+ Add your name", "Ben"), ("+ New player", "Ana")):
        child.press(add)
        page.get_by_label("Name").fill(name)
        child.press("Save")
    child.press("Ben")
    child.press(page.get_by_text("More ways to train"))
    child.leave(page.locator("[data-mode=survival]"), ".curtain button")
    ((code,),) = shared.db.read("SELECT code FROM rooms")
    child.room = room = shared.rooms.find(code)

    child.press("Start")
    place = shown_card(page, app_pack).places[0]
    child.press(
        on_screen(page, app_pack, place.x, place.y), "Next", "Hint", "Show", "Next", "Pause", "Resume"
    )
    assert played(room) == "turn found next hint give_up next pause resume"

    child.room = None
    page.goto(f"{live}/progress")
    child.press("Use on a phone", "Close")
    child.press("Rename", "Save", "Another face", "Delete", "No, leave it", "Delete", "Delete for good")
    assert [name for (name,) in shared.db.read("SELECT name FROM profiles")] == ["Ana"]
    assert child.unpressed() <= ROOM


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
