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
    // The browser answers these in real time, and what follows from an answer is no press's doing.
    let asked = 0;
    for (const [owner, name] of [
        [MediaDevices, "getUserMedia"], [MediaDevices, "enumerateDevices"], [HTMLImageElement, "decode"],
    ]) {
        const ask = owner.prototype[name];
        owner.prototype[name] = function (...details) {
            asked++;
            return ask.apply(this, details).finally(() => asked--);
        };
    }
    // A sheet is removed by its close event, which comes a frame after the press.
    spy.answered = () => !asked && !document.querySelector("dialog.sheet:not([open])");
    spy.idle = () => spy.answered() && !spy.under_way.size;
    // Controls that one line of code makes for each card, piece or player count as one.
    const ALIKE = [
        "[type=radio]", "[type=checkbox]", "[data-mode]", "[data-start]", ".seat .plain", ".who button",
        ".slot", ".skill", ".zm-call", ".zm-choices *", ".target", ".piece-button", ".picture",
        ".choosing .primary:has(svg)", "#challenges button:has(img)",
    ];
    spy.name = (control) => ALIKE.find((kind) => control.matches(kind))
        ?? (control.ariaLabel ?? control.textContent).replace(/Ana|Ben|Bleep|Rex|Space/g, "").trim();
    spy.controls = () => [...document.querySelectorAll("button, summary, [type=checkbox], [type=radio]")]
        .filter((each) => each.checkVisibility({ visibilityProperty: true }) && !each.disabled)
        .filter((each) => !each.closest("[data-repeats]:not(.zm *), .peek-button, #extra-tools, .dock"))
        .map(spy.name).filter((name) => !name.endsWith("with a camera"));
    window.EventSource = class extends EventSource {
        constructor(url) {
            super(url);
            this.addEventListener("notice", ({ data }) => (spy.heard = JSON.parse(data).mark ?? spy.heard));
        }
    };
"""
RELEASE = "() => { spy.stalling = false; for (const go of spy.stalled.splice(0)) go(); }"
SEEN = """() => ({
    sent: spy.sent,
    open: [...document.querySelectorAll(":is(dialog, details)[open]")].map((each) => each.ariaLabel),
    on: [...document.querySelectorAll("[aria-pressed=true], input:checked")].map((each) => each.outerHTML),
    turned: [...document.querySelectorAll(".turn-over")].map((each) => each.textContent),
    cards: [...document.querySelectorAll("[data-card]")].map((each) => each.dataset.card),
    errors: [...document.querySelectorAll(".toast.error")].map((each) => each.textContent),
    url: location.href,
})"""


class Impatient:
    def __init__(self, page, url, seed, room=None):
        self.page, self.room, self.rng, self.marks = page, room, random.Random(seed), 0
        self.seen, self.pressed = set(), set()
        page.add_init_script(SPY)
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.goto(url)
        expect(page.locator("main button:visible").first).to_be_visible()
        touch = page.evaluate("navigator.maxTouchPoints > 0")
        self._tap = page.touchscreen.tap if touch else page.mouse.click
        self._settle()

    def unpressed(self):
        """The controls that have been on show, and not been pressed. The camera's have tests of their own."""
        return (self.seen | set(self.page.evaluate("spy.controls()"))) - self.pressed

    def press(self, *controls):
        """Each is a button's name, a locator or a point. What one press does, several must do too."""
        for control in controls:
            point = self._press_while_the_network_stalls(control)
            self.page.evaluate(RELEASE)
            self._settle()
            self._repeat(control, point, GAPS_MS, self.rng.choice([1, 2]))
            self.page.clock.fast_forward(2000)

    def leave(self, control, arrival):
        """Press what opens another page. The last press comes once `arrival` shows there."""
        point, self.room = self._press_while_the_network_stalls(control), None
        with self.page.expect_navigation():
            self.page.evaluate(RELEASE)
        expect(self.page.locator(arrival).first).to_be_visible()
        self._settle()
        self._repeat(control, point, GAPS_MS, 1)
        self.page.clock.fast_forward(2000)

    def _press_while_the_network_stalls(self, control):
        name, *point = ("the board", *control) if isinstance(control, tuple) else self._find(control)
        self.pressed.add(name)
        sent, controls = self.page.evaluate(
            "() => ((spy.stalling = true), [spy.sent.length, spy.controls()])"
        )
        self.seen.update(controls)
        self._tap(*point)
        self.page.wait_for_function("() => spy.answered()")
        if self.page.evaluate("spy.sent.length") > sent:
            self._repeat(control, point, GAPS_MS, 1)
            if not name.startswith("[type="):  # A switch moves at once, so a later press is meant.
                self._repeat(control, point, STALLS_MS, 1)
                self.page.clock.fast_forward(1000)
        return point

    def _repeat(self, control, point, gaps, times):
        once = self.page.evaluate(SEEN)
        assert not once["errors"], control
        for gap in self.rng.choices(gaps, k=times):
            self.page.clock.fast_forward(gap)
            self._tap(*point)
            changes = {key: now for key, now in self.page.evaluate(SEEN).items() if now != once[key]}
            assert not changes, f"{control}, pressed again after {gap} ms: {changes}"

    def _find(self, control):
        """Its name, and its middle."""
        locator = button(self.page, control) if isinstance(control, str) else control
        expect(locator).to_be_visible()
        expect(locator).to_be_enabled()
        return locator.evaluate("""(control) => {
            control.scrollIntoView({ block: "center" });
            const { x, y, width, height } = control.getBoundingClientRect();
            return [spy.name(control), x + width / 2, y + height / 2];
        }""")

    def _settle(self):
        """Every reply is in, the browser's too, and every snapshot: a notice is sent behind them."""
        self.page.wait_for_function("() => spy.idle()")
        if self.room:
            self.marks += 1
            self.room.notify({"mark": self.marks})
            self.page.wait_for_function("(mark) => spy.heard === mark && spy.idle()", arg=self.marks)
