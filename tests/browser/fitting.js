// For fitting.py: a sentence for each board, card or control that is clipped, covered, or moved by a toast.
async ([vital, longToast]) => {
  const CONTROLS = "button, a.button, input, select, summary";
  const PICTURES = ".viewer, .current, .zm-spot, .zoob-board, .mat, .creation-card, .camera";
  const TEXTS = "th, td, .offer, .message:not(:empty), .pill, .status p, .camera-status, .pace .player";
  // These are meant to lie on something: a card bears its own marks.
  const MEANT = ".shield, .confetti, .zm-stamp, .zm-stamp *, .turn-over, .workshop .tip";
  const toast = document.querySelector("#toasts") && (await import("/static/js/dom.js")).toast;
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const style = getComputedStyle;
  const shows = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const ancestors = (element) => element === root ? [] : [element.parentElement, ...ancestors(element.parentElement)];
  const within = (inner, outer, slack) => inner.left > outer.left - slack && inner.right < outer.right + slack
    && inner.top > outer.top - 2 * slack && inner.bottom < outer.bottom + 2 * slack;
  const window_ = { left: 0, top: 0, right: visualViewport.width, bottom: visualViewport.height };

  const SHARES = [0.04, 0.15, 0.27, 0.38, 0.5, 0.62, 0.73, 0.85, 0.96];
  const CLOSE_POINTS = SHARES.flatMap((across) => SHARES.map((down) => [across, down]));
  const FEW_POINTS = [[0.5, 0.5], [0.2, 0.2], [0.8, 0.2], [0.2, 0.8], [0.8, 0.8]];

  /** What is seen at those points of an element that are not scrolled out of sight, looking through `ignored`. */
  function topmost(element, points, ignored = element.matches(MEANT) ? ".shield" : MEANT) {
    const box = element.getBoundingClientRect();
    return points
      .map(([across, down]) => document.elementsFromPoint(box.x + across * box.width, box.y + down * box.height))
      .filter((stack) => stack.includes(element))
      .flatMap((stack) => stack.find((each) => !each.matches(ignored)) ?? []);
  }

  function fault(element) {
    const round = (element.closest("dialog > #messages") ? [] : ancestors(element)).filter((each) => each !== document.body && style(each).overflow !== "visible");
    const all = [document.documentElement, document.body, ...round];
    for (const each of all) each.scrollTo(0, 0);
    const isPicture = element.matches(PICTURES);
    if (!element.matches(vital)) element.scrollIntoView({ block: "center" });
    if (all.some((each) => each.scrollLeft)) return "is off to the side";
    if (all.some((each) => each.scrollTop && style(each).overflowY === "hidden")) return "cannot be scrolled to";
    const box = element.getBoundingClientRect();
    const edges = [window_, ...round.map((each) => each.getBoundingClientRect())];
    const whole = edges.every((edge) => within(box, edge, 1.5));
    if (!whole && (!isPicture || element.matches(vital))) return "is cut off";
    for (const hit of element.matches(".picture") ? [] : topmost(element, isPicture ? CLOSE_POINTS : FEW_POINTS)) {
      // Part of a picture may be scrolled behind what sticks to the bottom of the window.
      if (isPicture && scrolls && hit.closest("#messages, .credits, .starting")) continue;
      if (element.matches(".viewer") && hit.closest(".curtain")) continue; // No peeking between turns.
      if (!element.contains(hit) && !hit.contains(element)) return `is covered by ${name(hit)}`;
    }
    if (isPicture) return;
    if (element.matches("input:not([type])") && box.width < 120) return "is too narrow to type in";
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const holder = texts.currentNode.parentElement;
      if (!shows(holder) || holder.clientHeight === 1 || style(holder).clipPath !== "none" || holder.closest("option, .tray b")) continue;
      const range = new Range();
      range.selectNode(texts.currentNode);
      const [text, words] = [range.getBoundingClientRect(), texts.currentNode.data.trim()];
      const name_ = holder.closest("bdi");
      // A name may end in an ellipsis, so long as enough of it shows to tell it from another.
      if (name_ && style(name_).textOverflow === "ellipsis" && !name_.closest(".zm-call")) {
        if (name_.offsetWidth < Math.min(text.width - 1, 36)) return `has no room for ${words}`;
      } else if (words && text.width && !within(text, box, 2)) return `spills "${words}"`;
      else if (holder.scrollHeight > holder.clientHeight + 6 && style(holder).overflow !== "visible") return `cuts "${words}"`;
    }
  }
  const name = (element) => `${element.tagName.toLowerCase()}.${element.getAttribute("class") ?? ""} `
    + JSON.stringify((element.ariaLabel ?? element.textContent).slice(0, 30));
  const showing = () => [...root.querySelectorAll(`${CONTROLS}, ${PICTURES}, ${TEXTS}, ${vital}`)]
    .filter((each) => shows(each) && each.offsetWidth > 1);
  const scrolls = document.documentElement.scrollHeight > window_.bottom + 1;
  const faultsOf = (elements) => elements.flatMap((each) => {
    const found = fault(each);
    return found ? `${name(each)} ${found}` : [];
  });

  // What lets a tap through still hides what is under it.
  const solid = document.head.appendChild(document.createElement("style"));
  solid.textContent = "body *:not(:empty:not(img, i)) { pointer-events: auto !important; }";
  const checked = showing().filter((each) => !each.closest("#messages"));
  const faults = faultsOf(showing());
  if (toast) {
    const place = (element) => JSON.stringify(element.getBoundingClientRect());
    const places = checked.map(place);
    toast(longToast, "error");
    faults.push(...checked.filter((each, at) => place(each) !== places[at]).map((each) => `a toast moves ${name(each)}`));
    const note = document.querySelector(".toast");
    faults.push(...faultsOf([note]));
    // A page that is only read scrolls under the message line. All others keep it clear.
    if (!scrolls || root !== document.body || document.querySelector("#lobby, .viewer, .mat")) {
      const under = topmost(note, CLOSE_POINTS, "#messages, #messages *, .shield");
      faults.push(...checked.filter((each) => under.some((hit) => each.contains(hit))).map((each) => `a toast covers ${name(each)}`));
    }
    note.remove();
  }
  solid.remove();
  if (document.documentElement.scrollWidth > window_.right + 1) faults.push("the page is wider than the screen");
  return checked.length ? faults : ["there is no control"];
}
