// The frames of the staff's pages.

import { h, refill } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { empty, header, loaded } from "../../kit/parts.js";
import { addressOf, lastAddressOf } from "../../kit/place.js";

export const backLink = (screen, label) => h("a.back", { href: lastAddressOf(screen) }, icon("earlier"), label);
export const actionsHeader = (title, ...actions) => header(title, h("div.actions", actions));
export const personLink = (id, name, query) =>
  h("a", { href: addressOf("people", id, query), "data-focus": `person ${id}` }, name);
export const deviceLink = (id, name, query) =>
  h("a", { href: addressOf("devices", id, query), "data-focus": `device ${id}` }, name);

/** A card whose title has buttons beside it. */
export const actionsCard = (title, actions, ...content) =>
  h("section.card", h("div.entry", h("h2", title), h("div.actions", actions)), content);

/** Each fact is [label, value]. Those with no value are left out. */
export const facts = (...rows) =>
  h(
    "dl.facts",
    rows.filter((row) => row && row[1]).map(([label, value]) => h("div", h("dt", label), h("dd", value))),
  );

/**
 * The page of one person, device or group, which offers nothing to press until that is known to exist.
 * `contentOf(record, reload)` gives its `actions` and `content`.
 */
export function recordPage({ noun, back, load, contentOf }) {
  const actions = h("div.actions");
  const top = header(noun, actions);
  const page = loaded(async () => {
    const record = await load().catch((problem) => {
      if (problem.status !== 404) throw problem;
    });
    refill(top.firstChild, record?.name ?? `${noun} not found`);
    refill(actions);
    if (!record) return h("section.card", empty("Nothing is here", "It was removed, or is outside your groups."));
    const shown = await contentOf(record, page.reload);
    refill(actions, shown.actions);
    return shown.content;
  });
  return [back, top, page];
}

// What the tab on show has started, such as a stream, by the signal of its screen.
const tabWork = new WeakMap();

/** `sections` are by their titles. Each is a function of a session that ends when its tab is left. */
export function tabbed(session, sections) {
  const { place, signal } = session;
  const titles = Object.keys(sections).filter((title) => sections[title]);
  const strip = h("div.tabs", { role: "tablist", onkeydown });
  const panel = h("div.stack", { role: "tabpanel" });
  let current;

  function show(title) {
    current = title;
    tabWork.get(signal)?.abort();
    tabWork.set(signal, new AbortController());
    refill(strip, titles.map(tabOf));
    panel.setAttribute("aria-label", title);
    refill(panel, sections[title]({ ...session, signal: AbortSignal.any([signal, tabWork.get(signal).signal]) }));
  }

  function choose(title) {
    place.set({ tab: title.toLowerCase(), cursor: null });
    show(title);
    strip.querySelector("[aria-selected=true]").focus();
  }

  function tabOf(title) {
    const state = { "aria-selected": `${title === current}`, tabindex: title === current ? 0 : -1 };
    return h("button", { role: "tab", "data-focus": `tab ${title}`, onclick: () => choose(title), ...state }, title);
  }

  function onkeydown({ key }) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step) choose(titles.at((titles.indexOf(current) + step) % titles.length));
  }

  show(titles.find((title) => title.toLowerCase() === place.query.tab) ?? titles[0]);
  return [strip, panel];
}
