// A roster's cycle has a shift, or null, for each day from its first date. People think in weeks, or in runs of days.

import { listed } from "../../coordinator/parts/words.js";
import { addDays, dateInWords } from "../../kit/times.js";

const A_MONDAY = "2024-01-01";
const WEEK = [0, 1, 2, 3, 4, 5, 6];

/** Pairs of a weekday's number, with 0 for Monday, and its name. */
export const WEEKDAYS = WEEK.map((day) => [day, dateInWords(addDays(A_MONDAY, day), { weekday: "short" })]);
const weekdayOf = (date) => (new Date(date).getUTCDay() + 6) % 7;

/** With its times as a time field has them, so that two can be compared. */
export const plainShift = (shift) =>
  shift && {
    start: shift.start.slice(0, 5),
    end: shift.end.slice(0, 5),
    label: shift.label || null,
    attributes: shift.attributes ?? {},
  };
export const areSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export const weeklyCycle = (firstDate, weekdays, shift) =>
  WEEK.map((day) => (weekdays.includes(weekdayOf(addDays(firstDate, day))) ? shift : null));

/** The reverse of `weeklyCycle`, or null for any other kind of cycle. */
export function weekOf({ cycle, first_date: firstDate }) {
  const shift = plainShift(cycle.find(Boolean));
  if (cycle.length !== WEEK.length || !shift) return null;
  if (cycle.some((each) => each && !areSame(plainShift(each), shift))) return null;
  return {
    shift,
    weekdays: WEEK.filter((day) => cycle[day])
      .map((day) => weekdayOf(addDays(firstDate, day)))
      .sort(),
  };
}

export const cycleOfRuns = (runs) => runs.flatMap(({ days, shift }) => Array(days).fill(shift));

export function runsOf(cycle) {
  const runs = [];
  for (const shift of cycle.map(plainShift)) {
    if (runs.length && areSame(runs.at(-1).shift, shift)) runs.at(-1).days++;
    else runs.push({ days: 1, shift });
  }
  return runs;
}

export const shiftInWords = ({ start, end }) => `${start} to ${end}${end <= start ? " next day" : ""}`;

export function patternInWords(roster) {
  const week = weekOf(roster);
  if (week) return `${listed(week.weekdays.map((day) => WEEKDAYS[day][1]))}, ${shiftInWords(week.shift)}`;
  const runInWords = ({ days, shift }) => (shift ? `${days} × ${shift.label ?? shiftInWords(shift)}` : `${days} off`);
  return runsOf(roster.cycle).map(runInWords).join(", ");
}
