// Choose the limits that people are held to: a published set, or one's own.

import { h } from "../../kit/dom.js";
import { button, field, input, select } from "../../kit/forms.js";
import { UNIT } from "../../kit/levels.js";
import { limitInWords } from "../../wearer/limits.js";
import { listed } from "./words.js";

const MOST_LIMITS = 10;
const OWN = "own";

export const limitsInWords = (limits) => listed(limits.map(limitInWords));
export const areSameLimits = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** `chosen()` of the result is a list of limits. With `inherited` limits it may be null, which stands for those. */
export function limitsField(presets, current, inherited) {
  const choices = [
    ...(inherited ? [["", `The same as everyone’s: ${limitsInWords(inherited)}`]] : []),
    ...Object.entries(presets).map(([name, limits]) => [name, `${limitsInWords(limits)}: ${limits[0].source}`]),
    [OWN, "Other limits"],
  ];
  const preset = Object.keys(presets).find((name) => areSameLimits(presets[name], current));
  const choice = select(null, choices, current ? (preset ?? OWN) : "");
  const rows = h("div.stack", (current ?? inherited).map(rowOf));
  const add = () => rows.children.length < MOST_LIMITS && rows.append(rowOf({}));
  const own = h("fieldset.stack", { "aria-label": "Other limits" }, rows, h("div.actions", button("Add a limit", add)));
  const showOwn = () => (own.hidden = own.disabled = choice.value !== OWN);
  choice.addEventListener("change", showOwn);
  showOwn();

  const element = h("div.stack", field("Limits", choice), own);
  element.chosen = () =>
    choice.value === OWN ? [...rows.children].map((row) => row.limit()) : (presets[choice.value] ?? null);
  return element;
}

function rowOf({ pm25, hours, source }) {
  const figure = { type: "number", step: "any", required: true };
  const mean = input(null, { ...figure, min: 0.1, max: 50_000, value: pm25 });
  const length = input(null, { ...figure, min: 0.25, max: 168, value: hours });
  const setBy = input(null, { required: true, maxlength: 200, value: source });
  const remove = button("Remove", () => row.parentElement.children.length > 1 && row.remove(), { look: "quiet" });
  const row = h(
    "div.limit-row",
    field(`Mean, ${UNIT}`, mean),
    field("Over, hours", length),
    field("Set by", setBy),
    remove,
  );
  row.limit = () => ({ hours: Number(length.value), pm25: Number(mean.value), source: setBy.value });
  return row;
}
