"""Building in a browser as a person would."""

from playwright.sync_api import expect

from tests.browser.playing import rest


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Workshop:
    def __init__(self, page):
        self.page = page
        self.element = page.locator(".workshop:visible")
        self.touch = page.evaluate("navigator.maxTouchPoints > 0")
        expect(self.element).to_be_visible()

    def port(self, piece, port):
        return middle(self.element.locator(f".port[data-end='{piece},{port}']"))

    def joint(self):
        return middle(self.element.locator(".port.joined").last)

    def tray(self, kind):
        return middle(self.element.locator(f".tray [data-kind={kind}]"))

    def tool(self, name):
        self.element.get_by_role("button", name=name).click()

    def expect(self, pieces, joints):
        expect(self.element.locator(".mat use[href$=body]")).to_have_count(pieces)
        expect(self.element.locator(".port.joined")).to_have_count(2 * joints)

    def tap(self, point):
        rest(self.page)
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*point)

    def drag(self, start, *stops):
        rest(self.page)
        if self.touch:
            screen = self.page.context.new_cdp_session(self.page)
            for step, points in [("Start", [start]), *(("Move", [stop]) for stop in stops), ("End", [])]:
                touches = [{"x": x, "y": y} for x, y in points]
                screen.send("Input.dispatchTouchEvent", {"type": f"touch{step}", "touchPoints": touches})
            return
        self.page.mouse.move(*start)
        self.page.mouse.down()
        for stop in stops:
            self.page.mouse.move(*stop, steps=2)
        self.page.mouse.up()

    def build(self, creation, leave_out=0):
        """Take each piece out as it is needed, and join the two ports of each joint by tapping them."""
        laid, waiting = [], list(creation.joints)
        for made in range(1, len(creation.joints) - leave_out + 1):
            joint = next((each for each in waiting if {end.piece for end in each} & set(laid)), waiting[0])
            waiting.remove(joint)
            for end in joint:
                if end.piece not in laid:
                    self.tap(self.tray(creation.pieces[end.piece].kind))
                    laid.append(end.piece)
            for end in joint:
                self.tap(self.port(laid.index(end.piece), end.port))
            self.expect(len(laid), made)
