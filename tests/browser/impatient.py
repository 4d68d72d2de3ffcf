"""A player who never presses just once. The page's clock is the test's, so every gap is exact."""

import random

from playwright.sync_api import expect

from tests.browser.playing import button

GAPS_MS = (0, 60, 180, 450)
STALLS_MS = (600, 2500)
SPY = """
    const spy = (window.spy = { sent: [], stalled: [], stalling: false, under_way: new Set() });
    const send = window.fetch;
    window.fetch = (url, options = { method: "GET" }) => {
        if (!url.startsWith("/api/") || url.endsWith("/echo")) return send(url, options);
        const changes = options.method !== "GET";
        if (changes) spy.sent.push(`${options.method} ${url} ${options.body}`);
        const work = (async () => {
            if (changes && spy.stalling) await new Promise((go) => spy.stalled.push(go));
            const response = await send(url, options);
            const reply = await response.json();
            return Object.assign(response, { json: async () => reply });
        })();
        spy.under_way.add(work);
        return work.finally(() => spy.under_way.delete(work));
    };
    window.EventSource = class extends EventSource {
        constructor(url) {
            super(url);
            this.addEventListener("notice", ({ data }) => (spy.heard = JSON.parse(data).mark ?? spy.heard));
        }
    };
"""
SEEN = """() => ({
    sent: spy.sent,
    open: [...document.querySelectorAll(":is(dialog, details)[open]")].map((each) => each.ariaLabel),
    on: [...document.querySelectorAll("[aria-pressed=true], input:checked")].map((each) => each.outerHTML),
    turned: [...document.querySelectorAll(".turn-over")].map((each) => each.textContent),
    errors: [...document.querySelectorAll(".toast.error")].map((each) => each.textContent),
    url: location.href,
})"""


class Impatient:
    def __init__(self, page, url, seed, room=None):
        self.page, self.room, self.rng, self.marks = page, room, random.Random(seed), 0
        page.add_init_script(SPY)
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.goto(url)
        expect(page.locator("main button:visible").first).to_be_visible()
        touch = page.evaluate("navigator.maxTouchPoints > 0")
        self._tap = page.touchscreen.tap if touch else page.mouse.click
        self._settle()

    def press(self, *controls):
        """Each is a button's name, a locator or a point. What one press does, several must do too."""
        for control in controls:
            point = control if isinstance(control, tuple) else self._middle(control)
            sent = self.page.evaluate("() => ((spy.stalling = true), spy.sent.length)")
            self._tap(*point)
            if self.page.evaluate("spy.sent.length") > sent:
                self._repeat(control, point, GAPS_MS + STALLS_MS, 1)  # The network is slow.
                self._tap(*point)
            self.page.evaluate(
                "() => { spy.stalling = false; for (const go of spy.stalled.splice(0)) go(); }"
            )
            self._settle()
            self._repeat(control, point, GAPS_MS, self.rng.choice([1, 2]))
            self.page.clock.fast_forward(2000)

    def _repeat(self, control, point, gaps, times):
        once = self.page.evaluate(SEEN)
        assert not once["errors"], control
        for gap in self.rng.choices(gaps, k=times):
            self.page.clock.fast_forward(gap)
            self._tap(*point)
            assert self.page.evaluate(SEEN) == once, f"{control}, pressed again after {gap} ms"

    def _middle(self, control):
        locator = button(self.page, control) if isinstance(control, str) else control
        expect(locator).to_be_visible()
        expect(locator).to_be_enabled()
        return locator.evaluate("""(control) => {
            control.scrollIntoView({ block: "center" });
            const { x, y, width, height } = control.getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        }""")

    def _settle(self):
        """Every reply is in, and every snapshot: a notice is sent behind them."""
        self.page.wait_for_function("() => !spy.under_way.size")
        if self.room:
            self.marks += 1
            self.room.notify({"mark": self.marks})
            self.page.wait_for_function("(mark) => spy.heard === mark && !spy.under_way.size", arg=self.marks)
