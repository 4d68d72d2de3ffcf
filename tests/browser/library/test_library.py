import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from boards.pack import read_pack
from tests.browser.accessibility import assert_accessible
from tests.browser.fitting import misfits
from tests.browser.impatient import Impatient
from tests.browser.playing import rest
from webapp.library.editor import PackEditor
from webapp.services import services

# The first search on a machine compiles the matcher.
UNTIL_THE_JOB_ENDS = 600_000


def button(within, name):
    return within.get_by_role("button", name=name)


def board_point(page, x, y, width=900):
    box = page.locator(".surface > img").bounding_box()
    return box["x"] + x * box["width"] / width, box["y"] + y * box["width"] / width


def test_the_shelf_renames_deletes_undoes_exports_opens_and_plays(phone, live, app_pack):
    page, tiles = phone, phone.locator(".pack")
    page.goto(f"{live}/library")
    button(page, "Rename").click()
    page.get_by_label("Name", exact=True).fill("<i>Attic</i>")
    button(page, "Save").click()
    expect(tiles.get_by_role("heading")).to_have_text("<i>Attic</i>")
    assert_accessible(page)
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")

    button(page, "Delete").click()
    expect(tiles).to_have_count(0)
    button(page, "Undo").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    assert read_pack(download.value.path()).cards == app_pack.cards

    button(page, "Delete").click()
    expect(tiles).to_have_count(0)
    page.reload()
    page.get_by_text("Deleted boards").click()
    button(page, "Restore").click()
    expect(tiles).to_have_count(1)

    button(page, "Open a pack file").click()
    page.locator("[name=pack]").set_input_files(download.value.path())
    button(page.get_by_role("dialog"), "Open").click()
    expect(tiles).to_have_count(2)

    button(tiles.last, "Play").click()
    button(page, "Practise solo").click()
    expect(page).to_have_url(re.compile("/r/"))


def test_a_second_press_does_nothing(laptop, live, app):
    library, child = services(app).library, Impatient(laptop, f"{live}/library", seed=3)
    child.press("Rename", "Save", "Delete", "Undo")
    pack_id = library.default()
    laptop.goto(f"{live}/library/{pack_id}")
    child.press(button(laptop.locator('[data-row="2"]'), "Drop"))
    assert len(library.get(pack_id).cards) == 23
    child.press("Undo")
    assert len(library.get(pack_id).cards) == 24


def test_printing_gives_a_pdf_and_a_failed_job_says_why(open_page, app, live, app_pack):
    laptop = open_page("laptop", allow_errors=["404.*/library/pdf/"])
    laptop.goto(f"{live}/library")
    button(laptop, "Print").click()
    laptop.get_by_label("Board", exact=True).uncheck()
    laptop.get_by_label("Cards", exact=True).uncheck()
    button(laptop, "Make the PDF").click()
    expect(laptop.locator("#activity")).to_contain_text("The PDF has 2 pages")
    laptop.goto(f"{live}/library")
    expect(laptop.locator("#activity")).to_contain_text(app_pack.name)
    with laptop.expect_download() as download:
        laptop.get_by_role("link", name="Download the PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
    for _ in range(3):
        services(app).parts[PackEditor].keep_pdf("A newer one", b"%PDF")
    laptop.get_by_role("link", name="Download the PDF").click()
    expect(laptop.locator("main")).to_contain_text("That PDF is no longer kept")

    laptop.goto(f"{live}/library")
    button(laptop, "From any picture").click()
    laptop.locator("[name=picture]").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": b"hello"}
    )
    button(laptop, "Make the cards").click()
    expect(laptop.locator("#activity")).to_contain_text("a.txt is not a picture")


@pytest.mark.slow
def test_photographs_from_a_phone_become_a_pack_and_more_can_be_added(
    laptop, phone, app, live, photographed_game
):
    page, services(app).network.lan_url = laptop, live
    page.goto(f"{live}/library")
    button(page, "Bring your own game").click()
    button(page, "Send from a phone").click()
    phone.goto(unquote(page.locator("img.qr").get_attribute("src").partition("text=")[2]))
    phone.locator("[name=cards][capture]").set_input_files(photographed_game / "first.jpg")
    expect(phone.locator("#status")).to_contain_text("Sent: 1 photograph of cards")
    expect(page.get_by_role("dialog")).to_contain_text("From the phone: 1 photograph of cards")
    page.locator("[name=board]").set_input_files(photographed_game / "board.png")
    button(page, "Import").click()
    expect(page.locator("#summary")).to_contain_text("6 cards", timeout=UNTIL_THE_JOB_ENDS)
    expect(page.locator(".photograph")).to_have_count(6)

    button(page, "6 cards in first.jpg").click()
    dialog, outlines = page.get_by_role("dialog"), page.locator("[data-outline]")
    expect(outlines).to_have_count(6)
    box = outlines.first.bounding_box()
    outlines.first.click()
    button(dialog, "Remove").click()
    expect(outlines).to_have_count(5)
    rest(page)
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    button(dialog, "Add this card").click()
    expect(dialog).to_contain_text("Card 7, in zone", timeout=UNTIL_THE_JOB_ENDS)
    button(dialog, "By its corners").click()
    rest(page)
    for across, down in ((0, 0), (1, 1), (1, 0), (0, 1)):
        page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])
    expect(dialog.locator(".outline.edited")).to_be_visible()
    button(dialog, "Close").click()

    button(page.locator('[data-row="7"]'), "Crop").click()
    button(page, "Use this part").click()
    expect(page.locator("#change")).to_have_text("Cropped card 7.", timeout=UNTIL_THE_JOB_ENDS)

    button(page, "The board’s corners").click()
    page.locator(".handle.first").drag_to(page.locator(".photo"), target_position={"x": 200, "y": 60})
    button(page, "Use these corners").click()
    expect(page.locator("#change")).to_have_text("Moved the board’s corners.", timeout=UNTIL_THE_JOB_ENDS)
    assert page.locator(".surface > img").get_attribute("width") != "900"
    button(page, "Undo").click()
    expect(page.locator(".surface > img")).to_have_attribute("width", "900")

    button(page, "Add photos").click()
    page.locator("[name=cards]").set_input_files(photographed_game / "second.jpg")
    button(page.get_by_role("dialog"), "Add").click()
    expect(page.locator("#summary")).to_contain_text("8 cards", timeout=UNTIL_THE_JOB_ENDS)


def test_the_review_page_corrects_a_pack(phone, live, app, pack_to_review):
    page, library = phone, services(app).library
    pack_id = library.add(pack_to_review)
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{live}/library/{pack_id}")
    rows, tools = page.locator(".card-row"), page.locator("#tools")
    expect(rows.first).to_contain_text("In <b>table</b>.jpg")
    expect(rows.nth(1)).to_contain_text("Card 3")
    assert_accessible(page)
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")

    button(page, "Place it").click()
    page.mouse.click(*board_point(page, 200, 200))
    expect(page.locator("#change")).to_contain_text("Placed card 25")
    place = library.get(pack_id).card(25).places[0]
    assert (place.x, place.y) == pytest.approx((200, 200), abs=4)
    upright = library.get(pack_id).card(25).picture
    button(page.locator('[data-row="25"]'), "Turn").click()
    expect(page.locator("#change")).to_contain_text("Turned card 25")
    assert library.get(pack_id).card(25).picture.width == upright.height != upright.width

    third = page.locator('[data-row="3"]')
    third.get_by_label("Colour").select_option("yellow")
    third.get_by_label("Yellow kind").select_option("-1/45")
    button(third, "It’s right").click()
    expect(page.get_by_role("heading", name="To check")).to_have_count(0)
    assert library.get(pack_id).card(3).yellow_kind == "-1/45"

    third.get_by_label("Name of card 3").fill("<b>Crab</b>")
    button(third, "Drop").dblclick(delay=80)
    expect(third).to_have_count(0)
    expect(rows).to_have_count(24)
    button(page, "Undo").click()
    expect(third.get_by_label("Name of card 3")).to_have_value("<b>Crab</b>")

    button(tools, "Make a card").click()
    page.mouse.move(*board_point(page, 300, 250))
    page.mouse.down()
    page.mouse.move(*board_point(page, 380, 340), steps=3)
    page.mouse.up()
    expect(rows).to_have_count(26)
    place = library.get(pack_id).card(26).places[0]
    assert (place.x, place.y) == pytest.approx((340, 295), abs=4)

    button(tools, "Grid").click()
    page.get_by_label("Columns", exact=True).fill("2")
    page.get_by_label("The zones count").select_option("columns")
    button(page, "Set the grid").click()
    expect(page.locator(".zone-number")).to_have_text(["1", "3", "2", "4"])
    assert misfits(page, "review") == []


@pytest.mark.parametrize(("width", "height"), [(1200, 720), (1366, 625), (360, 640)])
def test_the_main_buttons_show_without_scrolling(open_page, live, width, height):
    page = open_page(viewport={"width": width, "height": height})
    page.goto(f"{live}/library")
    button(page, "New board").click()
    expect(button(page, "Make it")).to_be_in_viewport(ratio=1)
    button(page, "Close").click()

    page.get_by_role("link", name="Review", exact=True).click()
    expect(button(page, "Zoom in")).to_be_visible()
    last_row, footer = (page.locator(part).bounding_box() for part in (".last-change", ".credits"))
    assert last_row["y"] + last_row["height"] < footer["y"]
