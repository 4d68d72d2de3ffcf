"""Playing Zoom-in! in a browser as a person would, with the pack at hand to know where things are."""

from playwright.sync_api import expect

STILL = {"reduced_motion": "reduce"}  # For `open_page`: the board then jumps where it would glide.


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def rest(page):
    """Wait until a press is no longer taken for a second tap. A locator's own `click` does so by itself."""
    page.wait_for_selector(".shield", state="detached")


def shown_card(page, pack):
    card = page.locator(".current [data-card]")
    expect(card).to_be_visible()
    return pack.card(int(card.get_attribute("data-card")))


def on_screen(page, pack, x, y):
    """A board point in the window."""
    box = page.locator(".surface > img[style]").bounding_box()  # It has a style once it is laid out.
    scale = box["width"] / pack.width
    return box["x"] + (x + 0.5) * scale, box["y"] + (y + 0.5) * scale


def tap_board(page, pack, x, y):
    """Tap a board point, first dragging it clear of the edges and the buttons if need be."""
    rest(page)
    at = on_screen(page, pack, x, y)
    if not page.evaluate("([x, y]) => document.elementFromPoint(x, y)?.matches('.surface')", at):
        surface = page.locator(".surface").bounding_box()
        middle = surface["x"] + surface["width"] / 2, surface["y"] + surface["height"] / 2
        button(page, "Zoom in").click()
        page.mouse.move(*middle)
        at = on_screen(page, pack, x, y)
        page.mouse.down()
        page.mouse.move(2 * middle[0] - at[0], 2 * middle[1] - at[1], steps=2)
        page.mouse.up()
        at = on_screen(page, pack, x, y)
    if page.evaluate("navigator.maxTouchPoints > 0"):
        page.touchscreen.tap(*at)
    else:
        page.mouse.click(*at)


def tap_card(page, pack):
    """Tap the illustration of the card that shows, and return the card."""
    card = shown_card(page, pack)
    tap_board(page, pack, card.places[0].x, card.places[0].y)
    return card


def find_card(page, pack):
    """Win the card that shows."""
    card = tap_card(page, pack)
    expect(page.locator(f".current [data-card='{card.id}']")).to_be_hidden()
    return card


def wrong_point(pack, card):
    """A point of the board that is far from the card."""
    place = card.places[0]
    return pack.width * (0.35 if place.x > pack.width / 2 else 0.65), pack.height / 2
