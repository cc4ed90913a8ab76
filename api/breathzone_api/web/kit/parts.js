// The pieces that every screen is made of.

import { h, refill } from "./dom.js";
import { button } from "./forms.js";
import { icon } from "./icons.js";

const TYPING_PAUSE_MS = 200;

export const header = (title, ...beside) => h("header", h("h1", { tabindex: -1 }, title), beside);
export const card = (title, ...content) => h("section.card", h("h2", title), content);
export const empty = (title, text, action) => h("div.empty", h("strong", title), h("p", text), action);
export const notice = (symbol, ...text) =>
  h(symbol === "warning" ? "p.notice.urgent" : "p.notice", icon(symbol), h("span", text));

/** `tone` is "good", "bad", "caution" or "unknown". */
export const badge = (tone, text) =>
  h(`span.badge.${tone}`, icon({ good: "within", unknown: "unknown" }[tone] ?? "warning"), text);

/** Each figure is [label, value, unit]. */
export const figures = (...rows) =>
  h(
    "dl.figures",
    rows.map(([label, value, unit]) => h("div", h("dt", label), h("dd", value, unit && h("small", ` ${unit}`)))),
  );

/** On a narrow screen each row becomes a card, and its cells are labelled from `data-label`. */
export function table(columns, rows) {
  const cell = (content, place) => (place ? h("td", { "data-label": columns[place] }, content) : rowHead(content));
  const rowHead = (content) => h("th", { scope: "row" }, content);
  const heads = columns.map((name) => h("th", { scope: "col" }, name));
  const body = rows.map((cells) => h("tr", cells.map(cell)));
  return h("table.records", h("thead", h("tr", heads)), h("tbody", body));
}

/** A region that `load` fills, with a way to try again if that fails. `reload()` keeps the old content meanwhile. */
export function loaded(load) {
  const region = h("div.stack", h("div.skeleton", { role: "img", "aria-label": "Loading" }));
  let newest = 0;
  region.reload = async () => {
    const turn = ++newest;
    const content = await load().catch((problem) => {
      if (problem.status === undefined) reportError(problem);
      return empty("This could not be loaded", problem.message, button("Try again", region.reload));
    });
    if (turn === newest) refill(region, content);
  };
  region.reload();
  return region;
}

/** `find` is called once the typing pauses. */
export function searchBox(label, find) {
  let pause;
  const oninput = ({ target }) => {
    clearTimeout(pause);
    pause = setTimeout(() => find(target.value.trim()), TYPING_PAUSE_MS);
  };
  return h("input", { type: "search", "aria-label": label, placeholder: label, maxlength: 200, oninput });
}
