"""Every screen, from 360 x 640 to a laptop, with the longest names: nothing is clipped or covered."""

from dataclasses import replace

import cv2
import pytest
from playwright.sync_api import expect

from games.practice.web.modes import OFFERS
from games.zoob.rules.cards import CREATION_CARDS
from rules import Strength
from rules.simulation import step
from tests.browser.fitting import SIZES, misfits
from tests.browser.playing import STILL, button, shown_card, tap_board, tap_card, wrong_point
from tests.browser.referee.fake_camera import fake_camera
from tests.browser.zoob.test_game import SHORT_GAME, start_building
from tests.games.zoomies.web.stacking import stack_the_deck
from tests.vision.camera.table import empty_frame
from tests.webapp.devices import Device
from tests.webapp.referee.scripted import EMPTY
from vision.camera.watcher import BoardWatcher
from webapp.services import services

pytestmark = pytest.mark.slow

NAMES = [
    "Wilhelmina Featherstone",
    "Maximilian Wolfeschlegel",
    "Bartholomew Montgomery",
    "Mohammed Abdul-Rahman",
    "Gwendolyn Throckmorton",
    "Ximena Guadalupe Morales",
]
TABLE = ".viewer, .zoom-buttons button, .current, .tools button"
DRAWN_LATE = {
    "/library": ".pack",
    "/progress": "main .panel",
    "/train": "#profiles .art",
    "/zoob/workshop": "#challenges button",
    "/zoomies": ".zm-pet button",
}


class Tour:
    def __init__(self, page, label):
        self.page, self.label, self.found = page, label, []

    def host(self, app, live, game, here, away=0, **settings):
        """The phone is host with `here` seats, and `away` guests."""
        body = {"game": game, "seats": NAMES[:here], "settings": settings}
        made = self.page.request.post(f"{live}/api/rooms", data=body).json()
        self.code, self.url = made["code"], live + made["url"]
        self.room = services(app).rooms.find(self.code)
        self.guests = [Device(app).join(self, name) for name in NAMES[here : here + away]]
        self.page.goto(self.url)
        return self

    def look(self, label, shown, vital=".nothing"):
        expect(self.page.locator(shown).first).to_be_visible()
        self.found += misfits(self.page, f"{self.label}-{label}", vital)

    def press(self, *names):
        for name in names:
            button(self.page, name).last.dispatch_event("click")

    def look_at_sheets(self, *openers):
        for opener in openers:
            self.press(opener)
            self.look(opener.lower().replace(" ", "-"), "dialog")
            self.press("Close")
            expect(self.page.locator("dialog")).to_have_count(0)

    def change(self, session):
        with self.room.lock:
            self.room.session = session
        self.room.run_once(None, lambda: None)


@pytest.fixture
def small_phone(open_page, app, live):
    services(app).network.lan_url = "http://192.168.100.200:8000"  # Only shown, with a QR code.
    return open_page("phone", viewport=SIZES[-2], allow_errors=["404.*/nowhere"], **STILL)


@pytest.fixture
def tour(small_phone, app, live):
    def begin(game, here, away=0, **settings):
        return Tour(small_phone, f"{game}-{here}").host(app, live, game, here, away, **settings)

    return begin


def assert_all_fits(tour):
    if tour.found:
        pytest.fail("\n".join(tour.found), pytrace=False)


def test_the_check_notices_what_is_clipped_or_covered(phone):
    phone.set_content("""<meta name="viewport" content="width=device-width">
        <button>Fine</button><p style="overflow: hidden; height: 8px"><button>Clipped</button></p>
        <p><button>Covered</button><i style="position: absolute; left: 0; width: 60px; height: 30px"></i></p>
        <button style="width: 30px; white-space: nowrap">Much too long</button>
        <p class="viewer" style="height: 100px">Board</p>
        <p style="width: 38px; height: 38px; translate: 0 -80px; pointer-events: none">+</p>""")
    faulty = {fault.split('"')[1] for fault in misfits(phone, "x")}
    assert faulty == {"Clipped", "Covered", "Much too long", "Board"}


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("position: fixed; inset: 50% 0 auto", "a toast covers div.viewer"),
        ("position: static; flex: 1; height: 90px", "a toast moves div.viewer"),
    ],
)
def test_the_check_notices_a_toast_that_has_no_room(tour, style, fault):
    on = tour("zoom-in", 2)
    on.press("Start the game", "Turn the card")
    rules = "".join(f"{rule} !important;" for rule in style.split(";"))
    on.page.route(
        "**/bad.css",
        lambda route: route.fulfill(body=f"#messages:has(.toast) {{{rules}}}", content_type="text/css"),
    )
    on.page.add_style_tag(url="/bad.css")
    on.look("bad-toast", ".current [data-card]")
    assert any(fault in found for found in on.found)


@pytest.mark.parametrize("teams", [False, True])
def test_zoom_in(tour, app_pack, teams):
    on = tour("zoom-in", *((1, 3) if teams else (4, 0)), teams=teams)
    table = f"{TABLE}, .status > :last-child, .scores li, .slot, .countdown"
    on.page.get_by_text("House options").dispatch_event("click")
    on.look("lobby", "details[open]")
    on.press("Start the game")
    on.look("opening", ".curtain button", f"{table}, .curtain .primary")
    on.press("Turn the card")
    if not teams:
        tap_card(on.page, app_pack)
        on.look("who", ".who", ".who button")
        on.page.keyboard.press("2")
    expect(on.page.locator(".news" if not teams else ".current [data-card]")).to_be_visible()
    state = replace(on.room.session.state, opening=False, active=1, race=on.room.session.state.race.closed())
    series = tuple(card for card in state.deck if not card.yellow)[: state.options.series_limit - 1]
    on.change(replace(on.room.session, state=replace(state, series=series, turn=3, card=None)))
    on.look("ready", "button.slot", f"{table}, .curtain button")
    assert not on.page.locator(".status .tip").count(), "the last search's tip hides the turn line"
    on.press("Turn the card")
    on.look("search", ".current [data-card]", table)
    if not teams:
        on.press("Undo")
        on.look("undo", "dialog")
        on.press("Take it back")
        on.look("undone", "[data-key=Redo]", "#cover button")
    on.press("Menu")
    on.look("menu", "dialog")
    on.page.get_by_role("dialog").get_by_role("button", name="End the game").dispatch_event("click")
    on.press("End it")
    on.look("results", ".results")
    assert_all_fits(on)


def test_zoom_in_alone(tour):
    on = tour("zoom-in", 1)
    on.page.evaluate("""() => {  // The count-in stands still.
        const later = setTimeout;
        window.setTimeout = (work, ms, ...rest) => (ms === 1000 ? 0 : later(work, ms, ...rest));
    }""")
    on.press("Start the game")
    on.look("count-in", ".count-in", ".curtain button")
    on.press("Turn the card")
    expect(button(on.page, "Pass")).to_be_enabled()
    on.press("Pass", "Finish", "End it")
    on.look("results", ".report p")
    assert_all_fits(on)


def test_zoom_in_with_a_camera(open_page, app, live, tmp_path, monkeypatch, pass_time):
    monkeypatch.setattr(BoardWatcher, "look", lambda *_: EMPTY)
    monkeypatch.setattr("webapp.referee.dealer.COUNT_IN_SECONDS", 60)
    flags = fake_camera(tmp_path, [(cv2.resize(empty_frame(), (768, 432)), 1)])
    page = open_page("phone", flags=flags, permissions=["camera"], **STILL)
    on = Tour(page, "camera").host(app, live, "zoom-in", 1)
    panel = ".camera, .camera-status, .camera button"

    def wait_for(happened):
        """With a camera on, the room holds each action back until its clock has moved."""
        for _ in range(600):
            if happened():
                return
            pass_time(0.02)
            page.wait_for_timeout(100)

    on.look_at_sheets("Camera")
    on.look("lobby", ".camera .outline")
    on.press("Start the game")
    on.look("ready", ".curtain button", f"{TABLE}, {panel}, .curtain button")
    pass_time(100)
    on.look("search", ".current [data-card]", f"{TABLE}, {panel}")
    page.evaluate("document.querySelector('video').srcObject.getTracks()[0].stop()")
    wait_for(lambda: on.room.session.paused)
    on.look("unplugged", "#cover button", f"{panel}, #cover button")
    on.press("Try again")
    wait_for(lambda: not on.room.session.paused)
    pass_time(20)
    on.press("Finish")
    wait_for(button(page, "End it").is_visible)
    on.press("End it")
    wait_for(page.locator(".ending .results").is_visible)
    on.look("results", ".ending .report p", f".viewer, {panel}")
    assert_all_fits(on)


def test_a_lock_out_and_a_lost_connection(tour, app_pack):
    on = tour("zoom-in", 1)
    on.press("Start the game", "Turn the card")
    card = shown_card(on.page, app_pack)
    on.page.evaluate(
        "() => { const now = performance.now(); performance.now = () => now; }"
    )  # The wait lasts.
    tap_board(on.page, app_pack, *wrong_point(app_pack, card))
    on.look("locked", ".lock-out .pill", f"{TABLE}, .pill")
    on.page.evaluate("document.querySelector('#connection').textContent = 'Reconnecting…'")
    on.look("cut-off", "#connection", TABLE)
    assert_all_fits(on)


def test_a_guest(small_phone, app, live):
    host, on = Device(app).host(NAMES[:2], mode="speed-race"), Tour(small_phone, "guest")
    on.page.goto(f"{live}/r/{host.code}")
    on.page.get_by_label("What is your name?").fill(NAMES[2])
    on.look("joining", "#own-name", "#own-name")
    on.press("Join")
    on.look("seated", ".starting .notice")
    host.command("start")
    host.act("pause")
    on.look("paused", "#cover h2", "#cover .panel")
    host.act("resume")
    host.command("hand_over", seat=host.room.setup.seats[2].id, to="free")
    on.look("freed", ".claim", "#watching button")
    on.look_at_sheets("Join the next game", "Menu")
    assert_all_fits(on)


@pytest.mark.parametrize(("here", "away"), [(1, 5), (2, 0), (6, 0)])
def test_zoomies(tour, monkeypatch, live, here, away):
    stack_the_deck(monkeypatch, "dog-sock dog-ball")
    on = tour("zoomies", here, away, quick=True)
    on.page.request.post(f"{live}/api/zoomies/pet", form={"name": "Sir Fluffington Waggles"})
    if here == 1:
        on.page.reload()
        on.look("lobby", ".zm-pet button")
        on.look_at_sheets("Put your pet on it")
    on.press("Start the game")
    on.page.get_by_role("button", name="Flip!").dispatch_event("click")
    expect(on.page.get_by_alt_text("dog with ball")).to_be_attached()
    on.page.keyboard.press("a")
    on.look(
        "play",
        ".zm-glance .right",
        ".zm-call, .zm-score, .zm-scores > *, .zm-head .player, .zm-flip-button, .zm-spot, .zm-glance",
    )
    session = on.room.session
    while not session.outcome:
        session = step(session, [Strength.HARD] * (here + away))
    on.change(session)
    on.look("results", ".results")
    assert_all_fits(on)


@pytest.mark.parametrize(("here", "away"), [(1, 5), (2, 0), (6, 0)])
def test_the_reason_for_a_false_call(tour, monkeypatch, here, away):
    stack_the_deck(monkeypatch, "hamster-snack rabbit-sock")
    on = tour("zoomies", here, away)
    on.press("Start the game")
    on.page.get_by_role("button", name="Flip!").dispatch_event("click")
    expect(on.page.locator(".zm-call[aria-disabled=false]").first).to_be_attached()
    on.page.locator(".zm-corner[aria-label^=Wilhelmina] .zm-call.zoomies").press("Enter")
    expect(on.page.locator(".zm-glance .false")).to_contain_text("and the loot differs")
    on.look("false", ".zm-remark", ".zm-glance li, .zm-call, .zm-spot")
    assert_all_fits(on)


def test_zoomies_with_real_cards(tour, pass_time):
    on = tour("zoomies", 2, cards="real")
    on.press("Start the game")
    on.look("no-camera", ".camera-status button", ".zm-call")
    on.look_at_sheets("Help the camera")
    for card in ("ZM-001", "ZM-006"):
        on.page.request.post(
            on.url.replace("/r/", "/api/rooms/") + "/actions", data={"kind": "show", "data": {"card": card}}
        )
        pass_time(2)
    on.press("What is the call?")
    on.page.keyboard.press("a")
    on.look("called", ".zm-glance button", ".zm-call")
    on.look_at_sheets("Not them?")
    assert_all_fits(on)


def test_zoob(tour, app):
    services(app).rooms.new_seed = lambda: SHORT_GAME
    on = tour("zoob", 4)
    on.press("Start the game")
    on.look("roll", ".choosing button", ".choosing button")
    on.press("Roll")
    on.look("move", ".target:enabled")
    session = on.room.session
    while not (session.view(session.state.active)["table"]["offer"] or {}).get("swap"):
        session = step(session, [Strength.MEDIUM] * 4)
    on.change(session)
    on.page.locator("[aria-label^='Give a']").first.dispatch_event("click")
    on.look("swap", ".offer .player")
    start_building(on.room, 0, "wild-1")
    start_building(on.room, 1, "dog")
    on.change(on.room.session)
    on.look("building", ".workshop", ".workshop :is(.tools, .tray, form) > *, .tabs button")
    on.look_at_sheets("Help")
    session = on.room.session
    while not session.outcome:
        session = step(session, [Strength.MEDIUM] * 4)
    on.change(session)
    on.look("results", ".results")
    assert_all_fits(on)


def test_a_zoob_challenge_and_the_workshop(tour, live):
    on = tour("zoob-challenge", 1, 1, card="dog")
    on.look("lobby", ".choices.pictured")
    on.press("Start the game")
    on.look("ready", ".lane button")
    on.press("Draw the card")
    on.look("building", ".workshop", ".workshop :is(.tools, .tray, form) > *")
    on.look_at_sheets("Dog")
    build = CREATION_CARDS["dog"].creation.to_json() | {"name": "The most magnificent mongrel"}
    body = {"kind": "offer", "seat": 0, "data": {"build": build}}
    on.page.request.post(f"{live}/api/rooms/{on.code}/actions", data=body)
    on.guests[0].act("draw", 1)
    on.guests[0].act("offer", 1, {"build": build})
    on.look("results", ".results")
    on.look_at_sheets("Save as a challenge")
    on.page.request.post(f"{live}/api/zoob/challenges", data={"build": build})
    on.page.goto(f"{live}/zoob/workshop")
    on.look("workshop", "#challenges button")
    on.look_at_sheets(f"Delete {build['name']}")
    assert_all_fits(on)


def test_a_zoob_challenge_side_by_side(tour):
    on = tour("zoob-challenge", 2, card="dog")
    on.press("Start the game")
    on.look("ready", ".lane button")
    on.press("Start all clocks together")
    expect(on.page.locator(".workshop")).to_have_count(2)
    on.look("building", ".workshop")
    for size in SIZES:
        on.page.set_viewport_size(size)
        for lane, name in zip(on.page.locator(".lane").all(), NAMES, strict=False):
            expect(lane.get_by_text(name)).to_be_visible()
    assert_all_fits(on)


def test_zoob_at_a_real_table(tour):
    on = tour("zoob", 3, real_pieces=True)
    on.press("Start the game")
    expect(on.page.locator(".choosing button").first).to_be_visible()
    start_building(on.room, 0, "wild-1")
    on.change(on.room.session)
    on.page.get_by_label("Name of your creation").fill("The most magnificent mongrel")
    on.look("real-building", ".real-build")
    on.press("Done!")
    on.look("real-judging", ".real-build .row button + button", ".real-build .row button")
    assert_all_fits(on)


def test_training(small_phone, live, pass_time, daily_boards_made, pass_days):
    on, page = Tour(small_phone, "training"), small_phone
    page.request.post(f"{live}/api/profiles", data={"name": NAMES[1]})
    for mode in [mode for mode in OFFERS if mode != "round"]:  # That is Zoom-in! alone.
        while "url" not in (made := page.request.post(f"{live}/api/practice", data={"mode": mode}).json()):
            page.wait_for_timeout(100)
        page.goto(live + made["url"])
        on.look(f"{mode}-briefing", ".curtain button", ".curtain button")
        on.press("Start")
        on.look(f"{mode}-search", ".current [data-card]", f"{TABLE}, .status, .standing")
        if mode in ("daily", "survival"):
            pass_time(1000)
            on.look(f"{mode}-results", ".report p")
    page.goto(f"{live}/progress")
    on.look("progress", ".answer")
    on.look_at_sheets("Rename", "Use on a phone", "Delete")
    assert_all_fits(on)


def test_the_wait_for_a_practice_board(small_phone, live):
    on, page = Tour(small_phone, "training"), small_phone
    job = {"state": "running", "fraction": 0.4, "message": "Finding each card on the board"}
    page.route("**/api/practice", lambda route: route.fulfill(json={"job": "slow"}))
    page.route("**/api/jobs/slow", lambda route: route.fulfill(json=job))
    page.goto(f"{live}/train")
    page.locator("[data-mode=daily]").tap()
    on.look("waiting", "#waiting progress", "#waiting progress")
    assert_all_fits(on)


def test_every_page_with_an_address_of_its_own(small_phone, app, live):
    """A new page is toured with no word here, unless its address has a variable part."""
    on, http = Tour(small_phone, "page"), Device(app).host(NAMES[:3], start=True).http
    on.page.request.post(f"{live}/api/profiles", data={"name": NAMES[1]})
    plain = [rule.rule for rule in app.url_map.iter_rules() if "GET" in rule.methods and not rule.arguments]
    paths = [path for path in plain if "." not in path and not path.startswith("/api/")]
    paths = [path for path in paths if http.get(path).status_code == 200]
    assert {"/", "/join", "/library", "/train", "/zoomies"} <= set(paths)
    for path in [*paths, *(f"/rules/{game}" for game in ("zoom-in", "zoomies", "zoob")), "/nowhere"]:
        on.page.goto(live + path)
        on.look(path.replace("/", "-"), DRAWN_LATE.get(path, "h1"))
    on.page.goto(f"{live}/library")
    on.look_at_sheets("Play", "Print", "Rename")
    for maker in on.page.locator("button.maker").all():
        maker.dispatch_event("click")
        on.look(maker.get_attribute("data-form"), "dialog", ".submit button")
        on.press("Close")
    assert_all_fits(on)
