"""The board game in real browsers."""

import pytest
from playwright.sync_api import expect

from games.zoob.rules.pieces import spoken
from rules import Strength
from tests.browser.accessibility import assert_accessible
from tests.browser.playing import STILL, button
from tests.browser.zoob.building import Workshop
from tests.games.zoob.rules.table import Table
from webapp.services import services

SHORT_GAME = 270  # a seed whose game is brief, and has a take from a friend and a swap


def open_room(app, live, host, guest=None, seats=("Ana",), **settings):
    body = {"game": "zoob", "seats": list(seats), "settings": settings}
    code = host.request.post(f"{live}/api/rooms", data=body).json()["code"]
    commands = f"{live}/api/rooms/{code}/commands"
    if guest:
        guest.request.post(commands, data={"command": "join", "name": "Ben"})
    host.request.post(commands, data={"command": "start"})
    return services(app).rooms.find(code), f"{live}/r/{code}"


def start_building(room, seat, card):
    table = Table()
    table.session = room.session
    room.session = table.start_building(seat, card).session


def press(page, action, names):
    """Do in the page what a bot would do."""
    data = action.data
    if action.kind == "move":
        return click(page, f".target[data-space='{data['to']}']:enabled")
    if "give" in data:
        click(page, f".choosing [aria-label='Give a {spoken(data['give'])}']")
    if "kind" not in data:
        return click(page, f".choosing button:text('{'Roll' if action.kind == 'roll' else 'No, thanks'}')")
    label = f"Take a {spoken(data['kind'])}" + (f" from {names[data['friend']]}" if "friend" in data else "")
    return click(page, f".choosing :is([aria-label='{label}'], button:text-is('{label}'))")


def click(page, selector):
    """Nothing moves under reduced motion, so there is no need to watch it stand still first."""
    page.mouse.move(0, 0)  # A mouse that moves away is making no double click.
    page.locator(selector).click(force=True)


@pytest.mark.slow
def test_a_whole_game_on_two_devices(app, live, open_page):
    services(app).rooms.new_seed = lambda: SHORT_GAME
    pages = [open_page("laptop", **STILL), open_page("phone", **STILL)]
    room, url = open_room(app, live, *pages)
    cards = [player.card for player in room.session.state.players]
    for page, card in zip(pages, cards, strict=True):
        page.goto(url)
        expect(page.locator("[data-card]")).to_have_attribute("data-card", card.id)
    assert_accessible(pages[1])

    def take_step():
        seat = room.session.state.active
        action = room.session.next_bot_action({seat: Strength.MEDIUM})
        with pages[seat].expect_response("**/actions") as reply:
            press(pages[seat], action, ["Ana", "Ben"])
        assert reply.value.json()["accepted"]

    while not any(player.building for player in room.session.state.players):
        take_step()
    assert {"take", "swap"} <= {action.kind for action in room.session.log if "friend" in action.data}
    seat = [player.building for player in room.session.state.players].index(True)
    creation, rival = cards[seat].creation, pages[1 - seat]
    workshop = Workshop(pages[seat])
    workshop.build(creation)
    take_step()  # The other player plays on.
    expect(rival.locator(f"[data-card={cards[seat].id}]")).to_have_count(0)

    workshop.tap(workshop.joint())
    workshop.tool("Pull apart")
    workshop.tool("Done!")
    expect(workshop.element.get_by_role("status")).to_contain_text("1 joint to make")
    expect(workshop.element.locator(".creation-card .differs")).to_have_count(1)
    workshop.tool("Undo")
    workshop.tool("Done!")
    for page in pages:
        expect(page.get_by_role("heading", name=f"{['Ana', 'Ben'][seat]} wins!")).to_be_visible()
        expect(page.get_by_role("img", name="The build")).to_be_visible()


def test_round_one_screen_a_card_shows_only_while_held_and_a_wrong_joint_is_ringed(app, live, open_page):
    page = open_page("laptop", **STILL)
    room, url = open_room(app, live, page, seats=("Ana", "Ben"))
    start_building(room, 0, "dog")
    page.goto(url)
    page.get_by_role("button", name="Hold to peek at Ben's card").hover()
    expect(page.locator("[data-card]")).to_have_count(0)
    for hold, let_go in [
        (page.mouse.down, page.mouse.up),
        (lambda: page.keyboard.down(" "), lambda: page.keyboard.up(" ")),
    ]:
        hold()
        expect(page.locator("[data-card]")).to_have_attribute(
            "data-card", room.session.state.players[1].card.id
        )
        let_go()
        expect(page.locator("[data-card]")).to_have_count(0)

    workshop = Workshop(page)
    workshop.tap(workshop.tray("peg"))
    workshop.tap(workshop.port(0, 0))
    workshop.tap(workshop.tray("peg"))  # The dog has no peg on a peg.
    workshop.tool("Done!")
    expect(page.locator(".mat .differs")).to_have_count(1)
    page.reload()
    expect(page.locator(".mat .differs")).to_have_count(1)


def test_a_pawn_walks_its_path_and_a_phone_shows_what_the_card_needs(app, live, open_page):
    host, guest = open_page("phone", viewport={"width": 375, "height": 667}), open_page("phone")
    room, url = open_room(app, live, host, guest)
    table = Table()
    table.session = room.session
    room.session = table.rolled(0, 4).session
    host.goto(url)
    expect(host.locator(".own .chips")).to_be_in_viewport(ratio=1)
    expect(host.locator(".target")).to_have_count(len(room.session.state.routes(0)))
    host.evaluate("""() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (frames, timing) {
            if (this.matches(".pawn") && frames.length) window.stops = frames.map((at) => at.left + at.top);
            return animate.call(this, frames, timing);
        };
    }""")
    host.locator(".target").first.tap()
    assert len(set(host.wait_for_function("() => window.stops").json_value())) == 1 + 4


def test_at_a_real_table_another_player_confirms_a_named_wild_build(app, live, open_page):
    host, guest = open_page("laptop", **STILL), open_page("phone", **STILL)
    room, url = open_room(app, live, host, guest, real_pieces=True)
    start_building(room, 1, "wild-1")
    for page in (host, guest):
        page.goto(url)
    guest.get_by_label("Name of your creation").fill("<b>Moon bug")
    button(guest, "Done!").click()
    expect(guest.get_by_text("waits for another player")).to_be_visible()
    button(host, "Yes, it's right").click()
    for page in (host, guest):
        expect(page.get_by_role("region", name="Results")).to_contain_text("It is called “<b>Moon bug”")
