// The report's tables.

import { listed } from "../../coordinator/parts/words.js";
import { h } from "../../kit/dom.js";
import { exact, percent, span } from "../../kit/levels.js";
import { plainTable } from "../../kit/parts.js";
import { duration, localTime, minutesBetween } from "../../kit/times.js";
import { reasonOf } from "../overview/exclusions.js";
import { dayGrid, gridLegend, MOST_ROOMY_DAYS } from "../overview/grid.js";
import { faultsOf } from "../shifts/list.js";
import { eightHourAverage, isShift, levelOver, verdictOf } from "../verdicts.js";

const MOST_NAMED = 40;
const SHORT_LABEL = 14;

/** Dates that sort, and that mean the same in every country. */
const stamp = (moment, zone) => h("span.unbroken", localTime(moment, zone).replace("T", " "));
/** Where an ID is not the name, it tells namesakes apart. */
const nameOf = ({ name, external_id: id }) => (id && id !== name ? `${name} (${id})` : name);
const lengthOf = (minutes) =>
  minutes < 10 * 60 || minutes > 100 * 60 ? duration(minutes) : `${exact(minutes / 60)} h`;
const hasReadings = ({ mean }) => mean.some((level) => level !== null);

/** A grid for every five weeks, with those who have readings in them. */
export function completenessOf(completeness) {
  const { dates, items, valid_coverage: enough } = completeness;
  const days = Math.ceil(dates.length / Math.ceil(dates.length / MOST_ROOMY_DAYS));
  const grids = [];
  for (let first = 0; first < dates.length; first += days) {
    const part = (list) => list.slice(first, first + days);
    const people = items.map((person) => ({ ...person, coverage: part(person.coverage), mean: part(person.mean) }));
    const shown = people.filter(hasReadings);
    if (shown.length) grids.push(dayGrid({ ...completeness, dates: part(dates), items: shown }));
  }
  const silent = items.filter((person) => !hasReadings(person)).map(nameOf);
  const unnamed = silent.splice(MOST_NAMED).length;
  return [
    grids.length > 0 && [
      h(
        "p.hint",
        "The per cent of each day that was measured. A grid leaves out those who have no reading in its days.",
      ),
      gridLegend("coverage", enough),
      grids,
    ],
    silent.length > 0 && h("p", `No readings at all: ${listed(unnamed ? [...silent, `${unnamed} more`] : silent)}.`),
  ];
}

export function exceedancesOf(periods) {
  const exceeded = periods.filter(({ status }) => status === "exceeded");
  if (!exceeded.length) return h("p", "No period exceeded a limit.");
  const rowOf = (period, exceedance) => [
    nameOf(period),
    stamp(period.start, period.timezone),
    period.label,
    percent(period.coverage),
    span(exceedance.hours),
    levelOver(exceedance),
    exact(exceedance.limit),
  ];
  const rows = exceeded.flatMap((period) => period.exceedances.map((each) => rowOf(period, each)));
  return plainTable(["Person", "Start", "Label", "Measured", "Averaged over", "Level", "Limit"], rows);
}

export function periodsTable(periods) {
  const hasShifts = periods.some(isShift);
  const hasLabels = periods.some(({ label }) => label);
  const hasFaults = periods.some(faultsOf);
  const columns = [
    ["Person", nameOf],
    ["Start", ({ start, timezone }) => stamp(start, timezone)],
    ["Length", ({ minutes }) => h("span.unbroken", lengthOf(minutes))],
    hasLabels && ["Label", ({ label }) => h(label?.length < SHORT_LABEL ? "span.unbroken" : "span", label)],
    ["Measured", ({ coverage }) => percent(coverage)],
    ["Mean", ({ mean }) => exact(mean)],
    hasShifts && ["8 h average", eightHourAverage],
    ["Top 15 min", ({ peak_15min: peak }) => exact(peak)],
    [
      "Verdict",
      (period) => h(period.status === "exceeded" ? "span.unbroken.above" : "span.unbroken", verdictOf(period)[1]),
    ],
    hasFaults && ["Flags", faultsOf],
  ].filter(Boolean);
  const byPerson = periods.toSorted((one, other) =>
    nameOf(one).localeCompare(nameOf(other), undefined, { numeric: true }),
  );
  const rows = byPerson.map((period) => columns.map(([, cellOf]) => cellOf(period)));
  return plainTable(
    columns.map(([title]) => title),
    rows,
  );
}

export function exclusionsTable({ exclusions, completeness, outline }) {
  if (!exclusions.length) return h("p", "No time was excluded.");
  const people = new Map(completeness.items.map((person) => [person.user_id, person]));
  function rowOf(exclusion) {
    const { start, end, author } = exclusion;
    const touched = exclusion.user_ids.map((id) => people.get(id)).filter(Boolean);
    const zone = touched[0]?.timezone ?? outline.timezone;
    const length = h("span.unbroken", lengthOf(minutesBetween(start, end)));
    return [listed(touched.map(nameOf)) || "Nobody", stamp(start, zone), length, reasonOf(exclusion), author];
  }
  return plainTable(["Person", "Start", "Length", "Reason", "By"], exclusions.map(rowOf));
}
