"""The building screen, by mouse, touch and keyboard, and challenge mode."""

import math

import pytest
from playwright.sync_api import expect

from games.zoob.rules.builds import read_build
from games.zoob.rules.cards import CREATION_CARDS
from games.zoob.web.judge import is_same
from tests.browser.accessibility import assert_accessible
from tests.browser.playing import STILL, button
from tests.browser.zoob.building import Workshop, middle

BALL, SOCKET, NOTCH = 0, 1, 2  # a peg's ports


def beside(point, dx, dy):
    return point[0] + dx, point[1] + dy


@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_a_piece_snaps_swings_pops_off_and_goes_back(live, open_page, device):
    page = open_page(device, **STILL)
    page.goto(f"{live}/zoob/workshop")
    workshop = Workshop(page)
    workshop.element.evaluate("element => element.scrollIntoView()")
    workshop.drag(workshop.tray("bar"), middle(page.locator(".mat")))
    workshop.expect(pieces=1, joints=0)
    pivot = workshop.port(0, 1)
    unit = math.dist(pivot, workshop.port(0, NOTCH)) / 2

    workshop.drag(workshop.tray("peg"), beside(pivot, -0.8 * unit, 0.4 * unit))
    workshop.expect(pieces=2, joints=1)
    assert workshop.port(1, SOCKET) == pytest.approx(pivot, abs=1)
    assert workshop.port(1, BALL) == pytest.approx(beside(pivot, 2 * unit, 0), abs=1)

    above = beside(pivot, 0, -2 * unit)
    workshop.drag(workshop.port(1, BALL), beside(pivot, 1.4 * unit, -1.4 * unit), above)
    assert workshop.port(1, BALL) == pytest.approx(above, abs=2)
    assert workshop.port(1, SOCKET) == pytest.approx(pivot, abs=1)

    workshop.drag(above, beside(above, 0, -2.6 * unit))
    workshop.expect(pieces=2, joints=0)
    workshop.drag(workshop.port(1, NOTCH), workshop.port(0, NOTCH))
    workshop.expect(pieces=2, joints=1)
    assert workshop.port(1, NOTCH) == pytest.approx(workshop.port(0, NOTCH), abs=1)

    workshop.tool("Undo")
    workshop.expect(pieces=2, joints=0)
    workshop.drag(workshop.port(1, NOTCH), workshop.tray("ring"))
    workshop.expect(pieces=1, joints=0)
    expect(page.get_by_role("button", name="green peg, 8 left")).to_be_visible()


BUILD_BY_TAPS = """async (creations) => {
    const { loadKit } = await import("/static/zoob/kit.js");
    const { add, join, setAside, forServer } = await import("/static/zoob/workshop/edits.js");
    await loadKit();
    return creations.map(({ pieces, joints }) => {
        const build = { pieces: [], joints: [] };
        for (const { kind } of pieces) setAside(build, [add(build, kind, { x: 0, y: 0 })], { x: 0, y: 0 });
        for (const [one, other] of joints) join(build, one, other, true);
        return forServer(build, "");
    });
}"""


def test_tapping_its_joints_builds_every_creation_and_joins_nothing_else(live, laptop):
    laptop.goto(f"{live}/about")
    creations = [card.creation for card in CREATION_CARDS.values()]
    builds = laptop.evaluate(BUILD_BY_TAPS, [creation.to_json() for creation in creations])
    for creation, built in zip(creations, map(read_build, builds), strict=True):
        assert is_same(built, creation), creation.name
        assert all(math.dist(*map(built.place_of, joint)) < 0.05 for joint in built.joints), creation.name


def test_two_players_build_side_by_side(live, open_page):
    page = open_page("laptop", **STILL)
    body = {"game": "zoob-challenge", "seats": ["Ana", "Ben"], "settings": {"card": "ant"}, "start": True}
    page.goto(live + page.request.post(f"{live}/api/rooms", data=body).json()["url"])
    button(page, "Start all clocks together").click()
    expect(page.get_by_role("timer")).to_have_count(2)
    for lane, piece in zip(page.locator(".lane").all(), "23", strict=True):  # The ant has a ring on a ring.
        expect(lane.locator(".mat")).to_be_in_viewport(ratio=1)
        for key in ("3", "Enter", piece):
            lane.locator(".mat").press(key)
        button(lane, "Done!").click()
    expect(page.get_by_role("heading", name="Ben wins!")).to_be_visible()
    expect(page.locator(".results .scorecard")).to_contain_text(["1 of 8 joints", "0 of 8 joints"])


def test_a_loop_closes_and_stays_shut_when_it_is_bent(live, open_page):
    page = open_page("laptop", **STILL)
    page.goto(f"{live}/zoob/workshop")
    workshop = Workshop(page)
    workshop.tap(workshop.tray("peg"))
    for piece in range(3):
        workshop.tap(workshop.port(piece, BALL))
        workshop.tap(workshop.tray("peg"))
    workshop.tap(workshop.port(3, BALL))
    workshop.tap(workshop.port(0, SOCKET))
    workshop.expect(pieces=4, joints=4)
    before = workshop.port(2, NOTCH)
    side = math.dist(workshop.port(0, BALL), workshop.port(1, BALL))
    assert all(math.dist(before, workshop.port(other, NOTCH)) > 0.4 * side for other in (0, 1, 3))
    workshop.drag(before, beside(before, 20, 20))
    workshop.expect(pieces=4, joints=4)
    assert math.dist(workshop.port(2, NOTCH), before) > 3
    for piece in range(4):
        assert workshop.port(piece, BALL) == pytest.approx(workshop.port((piece + 1) % 4, SOCKET), abs=2)


def test_a_challenge_is_made_up_and_then_played_by_keyboard(live, open_page):
    page = open_page("laptop", **STILL)
    page.goto(f"{live}/zoob/workshop")

    def type_keys(*keys):
        page.locator(".mat").focus()
        for key in keys:
            page.keyboard.press(key)

    ring_with_a_peg_and_a_bar = ["3", "Enter", "1", "e", "n", "n", "Enter", "5"]
    type_keys(*ring_with_a_peg_and_a_bar, "x")
    Workshop(page).expect(pieces=3, joints=1)
    type_keys("z")
    page.get_by_label("Name of your creation").fill("<i>Lolly")
    for key in ("Enter", "Tab"):  # Enter only ends the typing.
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Save")).to_be_focused()
    page.keyboard.press("Enter")
    page.get_by_role("button", name="<i>Lolly not tried").click()

    page.get_by_role("button", name="Draw the card").click()
    expect(page.get_by_role("timer")).to_be_visible()
    type_keys(*ring_with_a_peg_and_a_bar, "ArrowRight", "ArrowLeft")
    assert_accessible(page)
    page.get_by_role("button", name="Done!").click()
    results = page.get_by_role("region", name="Results")
    expect(results).to_contain_text("90 out of 100")
    expect(results.get_by_role("img", name="The build")).to_be_visible()
    expect(results.get_by_role("img", name="<i>Lolly")).to_be_visible()
    page.get_by_role("button", name="Try it again").click()
    page.get_by_role("button", name="Draw the card").click()
    expect(page.locator(".pace")).to_contain_text("best 90")
    page.goto(f"{live}/progress")
    bests = page.get_by_role("region", name="ZOOB challenges")
    expect(bests.locator("tbody :is(th, td)")).to_have_text(["<i>Lolly", "90", "90", "90", "1"])
