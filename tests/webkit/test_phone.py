"""What a phone does most, in WebKit. Playwright cannot drive it, so it has tests of its own."""

from tests.games.zoomies.web.stacking import stack_the_deck
from webapp.services import services

PAGES = ["/", "/join", "/train", "/progress", "/library", "/rules/zoom-in", "/zoomies", "/zoomies/practice"]


def tap_card(phone, pack):
    card = pack.card(int(phone.find(".current [data-card]").get_attribute("data-card")))
    box = phone.run(
        "return arguments[0].getBoundingClientRect().toJSON()", phone.find(".surface > img[style]")
    )
    scale, place = box["width"] / pack.width, card.places[0]
    phone.tap(box["x"] + place.x * scale, box["y"] + place.y * scale)


def test_every_page_loads_and_fits(phone):
    for path in PAGES:
        phone.open(path)
        phone.find("h1")
        assert phone.run("return document.documentElement.scrollWidth <= innerWidth && innerWidth < 520"), (
            path
        )


def test_a_child_finds_pictures_and_is_praised(phone, app_pack):
    phone.open("/train")
    phone.find("button", "Add your name")
    phone.press("Little finders")
    phone.press("Start")
    for card in (1, 2):
        phone.find(".standing", f"Card {card} of 8")
        phone.find("button:enabled", "Show")
        tap_card(phone, app_pack)
        phone.find("h2", "You found it!")
        phone.press("Next")


def test_a_call_wins_a_card_in_zoomies(phone, app, monkeypatch, pass_time):
    stack_the_deck(monkeypatch, "dog-sock dog-ball cat-ball")
    room = services(app).rooms.find(phone.open_room("zoomies", ["Ana", "Ben"]))
    phone.press("Flip!")
    phone.wait(
        lambda: pass_time(0.2) or phone.run("return document.querySelector('[alt=\"dog with ball\"]')")
    )
    phone.press("PACK!")
    phone.wait(lambda: pass_time(0.2) or any(action.kind == "call" for action in room.session.log))


def test_a_pawn_is_moved_in_zoob(phone, app):
    room = services(app).rooms.find(phone.open_room("zoob", ["Ana", "Ben"]))
    phone.press("Roll")
    phone.press(selector=".target:enabled")
    phone.wait(lambda: [action.kind for action in room.session.log][:2] == ["roll", "move"])
