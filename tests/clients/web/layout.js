// Gives, in words, all that is wrong with the screen's layout. `needed` must be in sight, whole.

(needed) => {
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  const name = (e) => `${e.tagName}.${e.getAttribute("class") ?? ""} “${e.textContent.slice(0, 30)}”`;
  const box = (e) => e.getBoundingClientRect();
  const within = (a, b, slack = 1) =>
    a.left >= b.left - slack && a.right <= b.right + slack && a.top >= b.top - slack && a.bottom <= b.bottom + slack;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  const ancestors = (e) => (e && e !== document.body ? [e, ...ancestors(e.parentElement)] : []);
  const root = document.documentElement;

  if (root.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const e of all(".playing, .playing .board"))
    if (e.scrollHeight > e.clientHeight + 1) faults.push(`the table scrolls by ${e.scrollHeight - e.clientHeight} px`);

  const overlays = all(".bubble, .proclamation, .tabs, .next, .coverage");
  for (const selector of needed) {
    if (!all(selector).length) faults.push(`${selector} is missing`);
    for (const e of all(selector)) {
      const clips = ancestors(e.parentElement).filter((a) => getComputedStyle(a).overflow !== "visible");
      if (![new DOMRect(0, 0, innerWidth, innerHeight), ...clips.map(box)].every((b) => within(box(e), b)))
        faults.push(`${name(e)} is out of sight`);
      for (const over of overlays)
        if (!e.closest(".next, .tabs") && !e.contains(over) && overlap(box(e), box(over)))
          faults.push(`${name(e)} is covered by ${name(over)}`);
    }
  }

  // Names and chat may be shortened with an ellipsis. All other text is whole, and no word is split.
  const texts = document.createTreeWalker(document.querySelector("dialog[open]") ?? document.getElementById("page"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [node, parent] = [texts.currentNode, texts.currentNode.parentElement];
    if (!parent.checkVisibility() || parent.closest(".visually-hidden, svg, select, .bubble, dd")) continue;
    const shortened = ancestors(parent).some((a) => getComputedStyle(a).textOverflow === "ellipsis" && getComputedStyle(a).whiteSpace === "nowrap");
    if (shortened) continue;
    const frames = ancestors(parent).filter((a) => a.matches("button, a, .panel, .card, .seat") || /hidden|clip/.test(getComputedStyle(a).overflowY));
    for (const word of node.data.matchAll(/[\p{L}\d]+/gu)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      if (word[0].length <= 12 && range.getClientRects().length > 1) faults.push(`“${word[0]}” is split in ${name(parent)}`);
      const outgrown = frames.find((frame) => !frame.querySelector(".covers") && !within(box(range), box(frame), 2));
      if (outgrown) faults.push(`“${word[0]}” is outside ${name(outgrown)}`);
    }
  }

  for (const e of all(".card.top")) if (box(e).height < 64) faults.push(`the card is ${Math.round(box(e).height)} px tall`);
  for (const e of all(".scene .gauge")) if (box(e).height < 88) faults.push(`the gauge is ${Math.round(box(e).height)} px tall`);
  return [...new Set(faults)];
};
