import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.playing import STILL, button


@pytest.mark.parametrize(("screen", "scheme"), [("laptop", "light"), ("phone", "dark")])
def test_pages_are_accessible_fit_the_screen_and_ask_no_other_host(open_page, live, screen, scheme):
    page, asked = open_page(screen, color_scheme=scheme, **STILL), []
    page.on("request", lambda request: asked.append(request.url))
    for path in ("/rules/zoom-in", "/join", "/"):
        page.goto(live + path)
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert page.evaluate("document.getAnimations().length") == 0
    assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"]
    if scheme == "dark":
        button(page, "Practise solo").click()
        button(page, "Turn the card").click()
        expect(page.locator(".current [data-card]")).to_be_visible()
        assert_accessible(page)
    assert all(url.startswith(live) for url in asked)
