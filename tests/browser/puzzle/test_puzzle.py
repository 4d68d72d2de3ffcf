"""A page's own puzzle, from the picture to the finish."""

import re
import time

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.referee.hands import drawn_hand
from benchmarks.referee.stage import Reach, Stage, Viewpoint
from tests.boards.puzzle.pages import NAMES, page_with_key
from tests.browser.accessibility import assert_accessible
from tests.browser.fitting import misfits
from tests.browser.playing import STILL, button, tap_board
from tests.browser.referee.fake_camera import fake_camera, show_instead
from tests.games.puzzle.fixtures import DOUBTFUL, UNPLACED
from webapp.services import services


@pytest.fixture
def app_clock():
    return time.monotonic


def open_round(app, page, live, pack):
    pack_id = services(app).library.add_page(pack, "owner")
    page.goto(
        live + page.request.post(f"{live}/api/puzzles", data={"pack": pack_id, "start": True}).json()["url"]
    )


def tap_target(page, pack, target):
    place = pack.card(target).places[0]
    tap_board(page, pack, place.x, place.y)


def find(page, pack, target):
    tap_target(page, pack, target)
    expect(page.locator(f".targets .found[data-target='{target}']")).to_be_attached()


def test_a_player_starts_with_the_rest_places_two_and_finishes(
    app, open_page, live, puzzle_pack, solved_puzzle
):
    page = open_page("phone", **STILL)
    open_round(app, page, live, puzzle_pack)
    button(page, "Start with 4").click()
    find(page, solved_puzzle, 3)

    page.locator(f"[data-target='{DOUBTFUL}']").click()
    button(page, "Place 2").click()
    expect(page.locator("#summary")).to_have_text("5 of 6 targets placed")
    tap_target(page, solved_puzzle, UNPLACED)
    expect(page.get_by_role("heading", name="Every target has a place")).to_be_visible()
    button(page, "Back to the puzzle").click()

    expect(page.locator(".progress")).to_contain_text("1 of 6")
    button(page, "Hint").click()
    expect(page.locator(".spotlight")).to_have_attribute("d", re.compile("M"))
    for target in (1, UNPLACED, 2, DOUBTFUL, 4):
        find(page, solved_puzzle, target)
    expect(page.get_by_role("heading", name=re.compile(r"All 6 in \d:\d\d!"))).to_be_visible()
    expect(page.locator(".results")).to_contain_text("1 hint and no wrong points. Help added 0:10.")


def test_a_dropped_page_is_played_as_its_own_puzzle(app, open_page, live, tmp_path):
    printed = page_with_key()
    Image.fromarray(printed.pixels).save(tmp_path / "page.png")
    page = open_page(**STILL)
    page.add_init_script("Object.defineProperty(navigator, 'mediaDevices', {})")
    page.goto(f"{live}/page")
    page.locator("input[type=file]").set_input_files(tmp_path / "page.png")
    page.wait_for_url(re.compile("/r/"))
    button(page, "Start").click()
    library = services(app).library
    pack = library.get(library.pages()[0].id)
    for count, place in enumerate(printed.truth.values(), 1):
        tap_board(page, pack, *place)
        expect(page.locator(".targets .found")).to_have_count(count)
    expect(page.get_by_role("heading", name=re.compile(f"All {len(NAMES)} in"))).to_be_visible()


@pytest.mark.slow
def test_a_page_under_the_camera_is_refereed_as_its_own_puzzle(open_page, live, tmp_path):
    printed = page_with_key()
    stage = Stage(printed.pixels, Viewpoint(rotation=3, tilt=12, fill=0.42))
    page = open_page(flags=fake_camera(tmp_path, [(stage.film(), 1)]), permissions=["camera"], **STILL)
    page.goto(f"{live}/page")
    page.wait_for_url(re.compile("/r/"))
    expect(page.locator(".camera .outline")).to_be_visible()
    expect(page.locator(".progress")).to_contain_text(f"0 of {len(NAMES)}")
    expect(page.get_by_role("timer")).not_to_have_text("0:00")
    show_instead(page, stage.film([Reach(drawn_hand(), printed.truth["rooster"], 0)]))
    expect(page.locator(".targets .found")).to_have_attribute("data-target", "1")


@pytest.mark.slow
def test_every_screen_of_a_puzzle_fits_and_is_accessible(app, open_page, live, puzzle_pack):
    page, faults = open_page(**STILL), []

    def check(label, vital):
        expect(page.locator(vital.split(",")[0]).first).to_be_visible()
        assert_accessible(page)
        faults.extend(misfits(page, f"puzzle-{label}", vital))

    open_round(app, page, live, puzzle_pack)
    check("ready", ".curtain .primary")
    button(page, "Place 2 more").click()
    # The round has a viewer too, so wait for what only the next page shows.
    expect(page.locator("#summary")).to_have_text("4 of 6 targets placed")
    check("placing", ".viewer")
    button(page, "Done").click()
    button(page, "Start with 4").click()
    expect(page.locator(".curtain")).to_be_hidden()
    check("search", ".viewer, .current, .tools button")
    for _ in range(4):
        button(page, "Show").click()
    check("over", ".results h2")
    assert not faults, "\n".join(faults)
