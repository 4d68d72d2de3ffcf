// For fitting.py: a sentence for each control that is clipped or covered.
(vital) => {
  const CONTROLS = "button, a.button, input, select, summary";
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const style = getComputedStyle;
  const shows = (element) => element.checkVisibility({ visibilityProperty: true });
  const ancestors = (element) => element === root ? [] : [element.parentElement, ...ancestors(element.parentElement)];
  const within = (inner, outer, slack) => inner.left > outer.left - slack && inner.right < outer.right + slack
    && inner.top > outer.top - 2 * slack && inner.bottom < outer.bottom + 2 * slack;
  const window_ = { left: 0, top: 0, right: visualViewport.width, bottom: visualViewport.height };

  function fault(element) {
    const round = ancestors(element).filter((each) => each !== document.body && style(each).overflow !== "visible");
    const all = [document.documentElement, document.body, ...round];
    for (const each of all) each.scrollTo(0, 0);
    if (!element.matches(vital)) element.scrollIntoView({ block: "center" });
    if (all.some((each) => each.scrollLeft)) return "is off to the side";
    if (all.some((each) => each.scrollTop && style(each).overflowY === "hidden")) return "cannot be scrolled to";
    const box = element.getBoundingClientRect();
    if (![window_, ...round.map((each) => each.getBoundingClientRect())].every((edge) => within(box, edge, 1.5))) {
      return "is cut off";
    }
    for (const [across, down] of [[0.5, 0.5], [0.2, 0.2], [0.8, 0.2], [0.2, 0.8], [0.8, 0.8]]) {
      const hit = document.elementsFromPoint(box.x + across * box.width, box.y + down * box.height)
        .find((each) => !each.matches(".shield") && !element.matches(".picture"));
      if (hit && !element.contains(hit) && !hit.contains(element)) return `is covered by ${name(hit)}`;
    }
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
  const checked = [...root.querySelectorAll(`${CONTROLS}, th, td, .offer, ${vital}`)]
    .filter((each) => shows(each) && each.offsetWidth > 1);
  const faults = checked.flatMap((each) => (fault(each) ? `${name(each)} ${fault(each)}` : []));
  if (document.documentElement.scrollWidth > window_.right + 1) faults.push("the page is wider than the screen");
  return checked.length ? faults : ["there is no control"];
}
