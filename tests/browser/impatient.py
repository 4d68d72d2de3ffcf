"""A player who never presses just once, on a network that delays and drops everything.

Each request that a press sends is stalled. A change then fails outright: the page must say so, and offer it
again. The first reply to every request is lost. The page's clock is the test's, so every gap is exact.
"""

import random
import re

from playwright.sync_api import expect

from tests.browser.playing import button

GAPS_MS = (0, 60, 180, 450)
STALLS_MS = (600, 2500)
SPY = """
    const spy = (window.spy = { sent: [], stalled: [], stalling: false, down: false, under_way: new Set() });
    const [send, tried] = [window.fetch, (spy.tried = new Set())];
    window.fetch = (url, options = { method: "GET" }) => {
        if (!url.startsWith("/api/") || /(echo|frame)$/.test(url)) return send(url, options);
        const changes = options.method !== "GET";
        const key = changes ? options.headers?.["Idempotency-Key"] : url;
        const first = !tried.delete(key);
        if (changes && first) spy.sent.push(`${options.method} ${url} ${options.body}`);
        const work = (async () => {
            if (spy.stalling) await new Promise((go) => spy.stalled.push(go));
            if (changes && spy.down) throw new TypeError("The request was lost");
            const response = await send(url, options);
            const reply = await response.json();
            if (key && first) throw new TypeError("The reply was lost");
            return Object.assign(response, { json: async () => reply });
        })();
        work.catch(() => key && tried.add(key));
        spy.under_way.add(work);
        return work.finally(() => spy.under_way.delete(work));
    };
    // A request is sent again without its wait, which would move every other timer too.
    const later = window.setTimeout;
    window.setTimeout = (call, ...details) =>
        /at retry /.test(new Error().stack) ? queueMicrotask(call) : later(call, ...details);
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
        ".slot", ".zm-call", ".zm-choices *", ".target", ".piece-button", ".picture",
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
            // The server's heartbeat keeps real time, which the page's clock outruns.
            setInterval(() => this.dispatchEvent(new MessageEvent("notice", { data: "{}" })), 1000);
            this.addEventListener("notice", ({ data }) => (spy.heard = JSON.parse(data).mark ?? spy.heard));
        }
    };
"""
RELEASE = """(down) => {
    Object.assign(spy, { stalling: false, down });
    for (const go of spy.stalled.splice(0)) go();
}"""
TAKE_COMPLAINTS = """() => [...document.querySelectorAll(".toast.error, .notice[role=alert]:not([hidden])")]
    .map((each) => (each.matches(".toast") && each.remove(), each.textContent)).join()"""
IN_REACH = """(controls) => controls.some((each) => each.checkVisibility({ visibilityProperty: true })
    && ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document).contains(each))"""
SEEN = """() => ({
    sent: spy.sent,
    stalled: spy.stalled.length,
    open: [...document.querySelectorAll(":is(dialog, details)[open]")].map((each) => each.ariaLabel),
    on: [...document.querySelectorAll("[aria-pressed=true], input:checked")].map((each) => each.outerHTML),
    turned: [...document.querySelectorAll(".turn-over")].map((each) => each.textContent),
    cards: [...document.querySelectorAll("[data-card]")].map((each) => each.dataset.card),
    errors: [...document.querySelectorAll(".toast.error")].map((each) => each.textContent),
    url: location.href,
})"""


def unstamped(changes):
    """Return these requests without what differs from one press to the next."""
    return [re.sub(r'"(id|at)":[^,}]+', "", change) for change in changes]


class Impatient:
    def __init__(self, page, url, seed, room=None):
        self.page, self.room, self.rng, self.marks = page, room, random.Random(seed), 0
        self.seen, self.pressed, self._trail = set(), set(), []
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.add_init_script(SPY)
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
            point = self._press_on_a_bad_network(control)
            self.page.evaluate(RELEASE, False)
            self._settle()
            self._repeat(control, point, GAPS_MS, self.rng.choice([1, 2]))
            self.page.clock.fast_forward(2000)

    def leave(self, control, arrival):
        """Press what opens another page. The last press comes once `arrival` shows there."""
        point, self.room = self._press_on_a_bad_network(control), None
        with self.page.expect_navigation():
            self.page.evaluate(RELEASE, False)
        expect(self.page.locator(arrival).first).to_be_visible()
        self._settle()
        self._repeat(control, point, GAPS_MS, 1)
        self.page.clock.fast_forward(2000)

    def _press_on_a_bad_network(self, control):
        """Return where it was pressed. What it has sent is still stalled."""
        self._trail.append(control)
        self.seen.update(self.page.evaluate("spy.controls()"))
        name, point, changes, stalled = self._press_and_stall(control)
        self.pressed.add(name)
        if stalled:
            self._repeat(control, point, GAPS_MS, 1)
            if not name.startswith("[type="):  # A switch moves at once, so a later press is meant.
                self._repeat(control, point, STALLS_MS, 1)
                self.page.clock.fast_forward(1000)
        if changes:
            self._fail(control)
            _, point, again, _ = self._press_and_stall(self._way_back(changes[0]))
            assert unstamped(again) == unstamped(changes), (
                f"{control} does something else after it has failed"
            )
        return point

    def _press_and_stall(self, control):
        """Return its name, its middle, the changes that it sends, and how many requests wait."""
        name, *point = ("the board", *control) if isinstance(control, tuple) else self._find(control)
        before = self.page.evaluate("() => ((spy.stalling = true), spy.sent.length)")
        self._tap(*point)
        answered = "(before) => spy.answered() && [spy.sent.slice(before), spy.stalled.length]"
        return name, point, *self.page.wait_for_function(answered, arg=before).json_value()

    def _fail(self, control):
        self.page.evaluate(RELEASE, True)
        self.page.wait_for_function("() => spy.idle()")
        assert "cannot be reached" in self.page.evaluate(TAKE_COMPLAINTS), f"{control} failed in silence"
        self.page.evaluate("() => { spy.down = false; spy.tried.clear(); }")
        self.page.clock.fast_forward(1000)

    def _way_back(self, change):
        """Return the control that asks for this change again, after reopening any sheets that led to it."""
        if '"kind":"resume"' in change:
            return "Resume"
        if '"command":"stop"' in change:  # The question has paused the game, and its cover asks again.
            self._trail += ["End the game", "End it"]
        depth = next(n for n, control in enumerate(reversed(self._trail), 1) if self._is_in_reach(control))
        for control in self._trail[-depth:-1]:
            self._press_and_stall(control)
            self.page.evaluate(RELEASE, False)
            self._settle()
            self.page.clock.fast_forward(1000)
        return self._trail[-1]

    def _is_in_reach(self, control):
        return isinstance(control, tuple) or self._locate(control).evaluate_all(IN_REACH)

    def _locate(self, control):
        return button(self.page, control) if isinstance(control, str) else control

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
        locator = self._locate(control)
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
