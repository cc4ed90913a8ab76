// Exposure by activity, as a sentence and a picture. It names no cause that the wearer did not give.

import { h } from "../kit/dom.js";
import { amount, portion, UNIT } from "../kit/levels.js";
import { duration } from "../kit/times.js";

const MOST_LABELS = 6;
const HALF_LIFE_STEP_MINUTES = 5;

export const activitiesIn = async ({ api, userId }, range) =>
  (await api.get(`/users/${userId}/exposure/by-activity`, range)).items;

/** `items` are those of `by-activity`. `whose` is "your" or "their". */
export function activityShares(items, { peaks = [], whose = "their" } = {}) {
  const measured = items.filter(({ minutes }) => minutes > 0);
  if (!measured.length) return h("p.hint", "Nothing was measured in this time.");
  const labelled = measured.filter(({ label }) => label !== null);
  const unlabelled = measured.find(({ label }) => label === null);
  if (!labelled.length)
    return h("p.hint", `None of this time has a label yet. Diary entries show what adds most to ${whose} exposure.`);
  const rows = [...labelled.slice(0, MOST_LABELS), together(labelled.slice(MOST_LABELS)), unlabelled].filter(Boolean);
  const rest = unlabelled
    ? `${portion(unlabelled.time_share)} of the time, with ${portion(unlabelled.exposure_share)} of the exposure, has no label.`
    : "All of the measured time has a label.";
  return [findingOf(items, { peaks, whose }), h("ul.shares", rows.map(rowOf)), h("p.hint", rest)];
}

/** About the activity whose share of the exposure is furthest above its share of the time. */
export function findingOf(items, { peaks = [], whose }) {
  const labelled = items.filter(({ label, minutes }) => label !== null && minutes > 0);
  if (!labelled.length) return null;
  const excess = (item) => item.exposure_share - item.time_share;
  const [most] = labelled.toSorted((one, other) => excess(other) - excess(one));
  const { label, time_share: time, exposure_share: exposure } = excess(most) > 0 ? most : labelled[0];
  const minutes = usualHalfLife(peaks.filter((peak) => peak.label === label));
  return h(
    "p.finding",
    h("strong", label),
    ` was ${portion(time)} of ${whose} time and `,
    h("strong", `${portion(exposure)} of ${whose} exposure`),
    ".",
    minutes && ` Afterwards, the level took about ${duration(minutes)} to halve.`,
  );
}

function usualHalfLife(peaks) {
  const known = peaks.map((peak) => peak.half_life_minutes).filter(Boolean);
  if (!known.length) return null;
  known.sort((one, other) => one - other);
  const median = (known[(known.length - 1) >> 1] + known[known.length >> 1]) / 2;
  const step = median > 2 * HALF_LIFE_STEP_MINUTES ? HALF_LIFE_STEP_MINUTES : 1;
  return Math.max(1, Math.round(median / step) * step);
}

function together(items) {
  if (items.length < 2) return items[0];
  const sum = (figure) => items.reduce((total, item) => total + figure(item), 0);
  return {
    label: `${items.length} other activities`,
    mean: sum((item) => item.mean * item.minutes) / sum((item) => item.minutes),
    time_share: sum((item) => item.time_share),
    exposure_share: sum((item) => item.exposure_share),
  };
}

function rowOf({ label, mean, time_share: time, exposure_share: exposure }) {
  const bar = (name, share) =>
    h(
      `p.${name}`,
      h("span.track", h("i", { style: { width: `${100 * share}%` } })),
      h("span", `${portion(share)} of ${name}`),
    );
  return h(
    label === null ? "li.unlabelled" : "li",
    h("p.row", h("strong", label ?? "No label"), h("small", `mean ${amount(mean)} ${UNIT}`)),
    bar("time", time),
    bar("exposure", exposure),
  );
}
