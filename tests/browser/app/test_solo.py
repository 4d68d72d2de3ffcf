import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.playing import STILL, button, find_card, on_screen, shown_card, tap_board, wrong_point
from webapp.services import services


@pytest.fixture
def solo(open_page, live):
    def start(screen, **settings):
        page = open_page(screen, **STILL)
        body = {"game": "zoom-in", "seats": [None], "settings": settings, "start": True}
        page.goto(live + page.request.post(f"{live}/api/rooms", data=body).json()["url"])
        button(page, "Turn the card").click()
        expect(page.locator(".current [data-card]")).to_be_visible()
        return page

    return start


def set_hidden(page, hidden):
    """Headless Chromium never hides a page by itself."""
    page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def run_six_seconds(page):
    """In two halves, each after a heartbeat: all at once, they would look like a lost network."""
    for _ in range(2):
        page.wait_for_event("response", lambda response: response.url.endswith("/echo"))
        page.clock.run_for(3000)


def actions(app, page):
    return [action.kind for action in services(app).rooms.find(page.url[-5:]).session.log]


def board_box(page):
    return page.locator(".surface > img[style]").bounding_box()


def test_one_click_starts_a_round_that_teaches_itself_and_ends_in_a_summary(
    open_page, live, app_pack, pass_time
):
    page = open_page("phone", **STILL)
    page.clock.install()
    page.goto(live)
    button(page, "Practise solo").click()
    expect(page.get_by_text("Look at the card")).to_be_visible()
    run_six_seconds(page)  # It begins by itself.
    expect(page.locator(".tip")).to_contain_text("Tap this picture")
    missed = shown_card(page, app_pack)

    tap_board(page, app_pack, *wrong_point(app_pack, missed))
    expect(page.locator("#announcer")).to_contain_text("Wrong")
    button(page, "Hint").tap()
    expect(page.locator("#announcer")).to_contain_text(f"zone {missed.zone}")
    assert page.locator(".spotlight").get_attribute("d")
    button(page, "Grid").tap()
    expect(page.locator(".zone-number:visible")).to_have_count(len(app_pack.grid.numbers))
    assert_accessible(page)

    pass_time(60)
    expect(page.locator(".news")).to_contain_text("Time’s up!")
    expect(page.locator(f".series [data-card='{missed.id}']")).to_be_visible()
    button(page, "Turn the card").tap()
    yellows = 0
    while not page.locator(".results").is_visible():
        card = shown_card(page, app_pack)
        if card.colour == "yellow":
            yellows += 1
            expect(page.locator(".yellow-note")).to_contain_text("seconds")
        find_card(page, app_pack)
        if card.yellow_kind == "+3" and not page.locator(".results").is_visible():
            button(page, "Turn the card").tap()
    assert yellows

    expect(page.locator(".results h2")).to_contain_text("points in")
    page.locator(f".ending [data-card='{missed.id}']").tap()
    ring, place = page.locator(".ring.reveal").first.bounding_box(), missed.places[0]
    centre = ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2
    assert centre == pytest.approx(on_screen(page, app_pack, place.x, place.y), abs=6)
    assert_accessible(page)


def test_mouse_and_keys_move_the_board_and_a_drag_is_never_an_answer(solo, app, app_pack):
    page = solo("laptop")
    place, whole = shown_card(page, app_pack).places[0], board_box(page)
    x, y = on_screen(page, app_pack, place.x, place.y)
    page.mouse.move(x, y)
    page.mouse.wheel(0, -200)
    page.wait_for_function(
        "w => document.querySelector('.surface > img').getBoundingClientRect().width > w",
        arg=whole["width"] + 1,
    )
    assert on_screen(page, app_pack, place.x, place.y) == pytest.approx((x, y), abs=2)
    page.mouse.down()
    page.mouse.move(x + 30, y)
    page.mouse.move(x, y)
    page.mouse.up()
    page.keyboard.press("0")
    assert board_box(page) == pytest.approx(whole, abs=1)

    card = shown_card(page, app_pack)
    page.keyboard.press("Enter")  # The first press only shows the crosshair.
    for axis, keys in enumerate([("ArrowLeft", "ArrowRight"), ("ArrowUp", "ArrowDown")]):
        while True:
            aim = page.locator(".crosshair").bounding_box()
            gap = on_screen(page, app_pack, place.x, place.y)[axis] - aim["xy"[axis]] - aim["width"] / 2
            if abs(gap) < 12:
                break
            page.keyboard.press(("Shift+" if abs(gap) > 50 else "") + keys[gap > 0])
    page.keyboard.press("Enter")
    expect(page.locator(f".current [data-card='{card.id}']")).to_be_hidden()
    assert actions(app, page) == ["turn", "found"]

    page.keyboard.press("p")
    expect(page.locator(".viewer")).to_be_hidden()
    page.keyboard.press("Enter")
    expect(page.locator(".surface")).to_be_focused()
    page.keyboard.press("m")
    page.reload()
    expect(button(page, "Mute")).to_have_attribute("aria-pressed", "true")


def test_a_hidden_page_pauses_its_game_and_gives_back_its_connection(solo, app, pass_time):
    page = solo("phone")
    room = services(app).rooms.find(page.url[-5:])
    with page.expect_response("**/actions"):
        set_hidden(page, True)
    streams = []
    page.on("request", lambda request: request.url.endswith("/events") and streams.append(request))
    page.evaluate("dispatchEvent(new Event('online'))")
    pass_time(600)
    assert room.session.paused and actions(app, page) == ["turn", "pause"]
    set_hidden(page, False)
    button(page, "Resume").tap()
    expect(page.locator(".current [data-card]")).to_be_visible()
    assert len(streams) == 1


def test_a_missed_card_that_leaves_play_is_shown_at_once(solo, app_pack, pass_time):
    page = solo("laptop", mode="speed-race")
    place = shown_card(page, app_pack).places[0]
    pass_time(100)
    expect(page.get_by_text("Here it was")).to_be_visible()
    ring = page.locator(".ring.reveal").first.bounding_box()
    centre = ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2
    assert centre == pytest.approx(on_screen(page, app_pack, place.x, place.y), abs=6)


def test_a_pinch_zooms_without_answering_and_the_last_seconds_can_be_felt(solo, app, app_pack, pass_time):
    page = solo("phone")
    before, touch = board_box(page), page.context.new_cdp_session(page)
    for kind, gap in [("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", None)]:
        points = [{"x": 195 + side * gap, "y": 300} for side in (-1, 1)] if gap else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert board_box(page)["width"] == pytest.approx(2 * before["width"], rel=0.05)

    page.set_viewport_size({"width": 844, "height": 390})
    for part in (".current .card", ".countdown", ".viewer", ".tools", ".scores li"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)

    page.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => window.buzzes++; }")
    room = services(app).rooms.find(page.url[-5:])
    pass_time((room.session.next_deadline() - room.now()) / 1000 - 4.5)
    button(page, "Hint").tap()
    expect(page.locator(".countdown.urgent")).to_be_visible()
    page.wait_for_function("() => window.buzzes > 0")
    assert actions(app, page) == ["turn", "hint"]


def test_after_a_long_wait_for_the_first_board_the_round_waits_for_the_player(open_page, live, app):
    page, held = open_page("phone", **STILL), []
    page.clock.install()
    page.route("**/api/first-board", lambda route: held.append(route))
    with page.expect_request("**/api/first-board"):
        page.goto(live)
    button(page, "Practise solo").click()
    page.clock.run_for(30_000)
    held[0].continue_()
    expect(page.get_by_text("Look at the card")).to_be_visible()
    expect(page.locator(".count-in")).to_be_hidden()
    run_six_seconds(page)
    assert "turn" not in actions(app, page)
