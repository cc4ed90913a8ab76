// What to call an activity: the wearer's own labels, likeliest first, and then some common ones.

import { h } from "../../kit/dom.js";
import { button } from "../../kit/forms.js";
import { unsentOf } from "./entries.js";

export const ACTIVITIES = [
  ["sleep", "Asleep"],
  ["sedentary", "Sitting"],
  ["light", "Light, such as office work"],
  ["moderate", "Moderate, such as brisk walking"],
  ["high", "Hard, such as running"],
];
const COMMON = [
  { label: "Cooking" },
  { label: "Travelling" },
  { label: "Cleaning" },
  { label: "Working" },
  { label: "Near smoke" },
  { label: "Exercising", exertion: "high" },
  { label: "Sleeping", exertion: "sleep" },
];

function withCommon(session, own) {
  const unsent = unsentOf(session).flatMap(({ body }) => (body?.label ? [body] : []));
  const byName = new Map();
  for (const { label, exertion } of [...own, ...unsent, ...COMMON])
    if (!byName.has(label.toLowerCase())) byName.set(label.toLowerCase(), { label, exertion });
  return [...byName.values()];
}

export const keptLabels = (session) => withCommon(session, session.kept("labels") ?? []);

export async function labelsAt(session, at) {
  const { items } = await session.api.get(`/users/${session.userId}/activities/labels`, { at });
  session.keep("labels", items);
  return withCommon(session, items);
}

/** A button for each label, which costs one tap. */
export const labelChips = (labels, choose, ...more) =>
  h(
    "div.chips",
    labels.map((each) => button(each.label, () => choose(each), { look: "chip" })),
    more,
  );
