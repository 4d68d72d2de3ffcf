"""Every game's screens at 360 x 640 and 640 x 360, with the longest names: nothing is clipped or covered."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from games.zoob.rules.cards import CREATION_CARDS
from rules import Strength
from rules.simulation import step
from tests.browser.fitting import SIZES, misfits
from tests.browser.playing import STILL, button, tap_card
from tests.browser.zoob.test_game import SHORT_GAME, start_building
from tests.games.zoomies.web.stacking import stack_the_deck
from tests.webapp.devices import Device
from webapp.services import services

NAMES = [
    "Wilhelmina Featherstone",
    "Maximilian Wolfeschlegel",
    "Bartholomew Montgomery",
    "Mohammed Abdul-Rahman",
    "Gwendolyn Throckmorton",
    "Ximena Guadalupe Morales",
]


class Tour:
    """A phone that is host with `here` seats, and `away` guests."""

    def __init__(self, page, app, live, game, here, away=0, **settings):
        self.page, self.label, self.found = page, f"{game}-{here}", []
        body = {"game": game, "seats": NAMES[:here], "settings": settings}
        made = page.request.post(f"{live}/api/rooms", data=body).json()
        self.code, self.url = made["code"], live + made["url"]
        self.room = services(app).rooms.find(self.code)
        self.guests = [Device(app).join(self, name) for name in NAMES[here : here + away]]
        page.goto(self.url)

    def look(self, label, shown, vital=".nothing"):
        expect(self.page.locator(shown).first).to_be_visible()
        self.found += misfits(self.page, f"{self.label}-{label}", vital)

    def press(self, *names):
        for name in names:
            button(self.page, name).dispatch_event("click")

    def change(self, session):
        with self.room.lock:
            self.room.session = session
        self.room.once(None, lambda: None)


@pytest.fixture
def tour(open_page, app, live):
    def begin(game, here, away=0, **settings):
        page = open_page("phone", viewport=SIZES[0], **STILL)
        return Tour(page, app, live, game, here, away, **settings)

    return begin


def assert_all_fits(tour):
    if tour.found:
        pytest.fail("\n".join(tour.found), pytrace=False)


def test_the_check_notices_what_is_clipped_or_covered(phone):
    phone.set_content("""<meta name="viewport" content="width=device-width">
        <button>Fine</button><p style="overflow: hidden; height: 8px"><button>Clipped</button></p>
        <p><button>Covered</button><i style="position: absolute; left: 0; width: 60px; height: 30px"></i></p>
        <button style="width: 30px; white-space: nowrap">Much too long</button>""")
    assert {fault.split('"')[1] for fault in misfits(phone, "x")} == {"Clipped", "Covered", "Much too long"}


@pytest.mark.parametrize("teams", [False, True])
def test_zoom_in(tour, app_pack, teams):
    on = tour("zoom-in", *((1, 3) if teams else (4, 0)), teams=teams)
    table = ".status, .status > :last-child, .scores li, .current, .slot, .tools button, .countdown"
    on.look("lobby", ".seat")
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


@pytest.mark.parametrize(("here", "away"), [(1, 5), (2, 0), (6, 0)])
def test_zoomies(tour, monkeypatch, live, here, away):
    stack_the_deck(monkeypatch, "dog-sock dog-ball")
    on = tour("zoomies", here, away, quick=True)
    on.page.request.post(f"{live}/api/zoomies/pet", form={"name": "Sir Fluffington Waggles"})
    if here == 1:
        on.look("lobby", ".zm-pet button")
    on.press("Start the game")
    on.page.get_by_role("button", name="Flip!").dispatch_event("click")
    expect(on.page.get_by_alt_text("dog with ball")).to_be_attached()
    on.page.keyboard.press("a")
    on.look(
        "play",
        ".zm-glance .right",
        ".zm-call, .zm-score, .zm-scores > *, .zm-flip-button, .zm-spot, .zm-glance",
    )
    session = on.room.session
    while not session.outcome:
        session = step(session, [Strength.HARD] * (here + away))
    on.change(session)
    on.look("results", ".results")
    assert_all_fits(on)


def test_zoob(tour, app):
    services(app).rooms.new_seed = lambda: SHORT_GAME
    on = tour("zoob", 4)
    on.press("Start the game")
    on.look("roll", ".choosing button", ".choosing button")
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
    assert_all_fits(on)


def test_a_zoob_challenge_and_the_workshop(tour, live):
    on = tour("zoob-challenge", 1, 1, card="dog")
    on.look("lobby", ".choices.pictured")
    on.press("Start the game", "Draw the card")
    on.look("building", ".workshop", ".workshop :is(.tools, .tray, form) > *")
    build = CREATION_CARDS["dog"].creation.to_json() | {"name": "The most magnificent mongrel"}
    body = {"kind": "offer", "seat": 0, "data": {"build": build}}
    on.page.request.post(f"{live}/api/rooms/{on.code}/actions", data=body)
    on.guests[0].act("draw", 1)
    on.guests[0].act("offer", 1, {"build": build})
    on.look("results", ".results")
    on.page.goto(f"{live}/zoob/workshop")
    on.look("workshop", "#challenges button")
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
    on.look("real-judging", ".real-build .row button + button")
    assert_all_fits(on)


def test_training_and_the_plain_pages(open_page, live, app_pack, pass_time):
    page, found = open_page("phone", viewport=SIZES[0], **STILL), []

    def look(label, shown, vital=".nothing"):
        expect(page.locator(shown).first).to_be_visible()
        found.extend(misfits(page, label, vital))

    page.request.post(f"{live}/api/profiles", data={"name": NAMES[1]})
    for mode in ("survival", "untimed"):
        page.goto(live + page.request.post(f"{live}/api/practice", data={"mode": mode}).json()["url"])
        look(f"{mode}-briefing", ".curtain button", ".curtain button")
        button(page, "Start").dispatch_event("click")
        look(f"{mode}-search", ".current [data-card]", ".status, .current, .tools button, .standing")
        if mode == "survival":
            pass_time(1000)
            look(f"{mode}-results", ".report p")
    expect(button(page, "Zoom in"), "it would cover a little finder's pictures").to_be_hidden()
    pages = {"join": "input", "train": "#profiles .art", "progress": ".heat-map", "zoomies": ".zm-pet button"}
    for name, shown in pages.items():
        page.goto(f"{live}/{name}")
        look(name, shown)
    assert found == []
