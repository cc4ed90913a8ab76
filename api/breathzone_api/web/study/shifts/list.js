// Shifts and measuring periods, each with its figures and its verdict.

import { groupFilter, pagedList, searchFilter, selectFilter } from "../../coordinator/parts/lists.js";
import { actionsCard, actionsHeader } from "../../coordinator/parts/pages.js";
import { flagInWords, listed } from "../../coordinator/parts/words.js";
import { isFault } from "../../coordinator/devices/states.js";
import { askToLoad } from "../../coordinator/spreadsheets.js";
import { h } from "../../kit/dom.js";
import { button, field, input } from "../../kit/forms.js";
import { icon } from "../../kit/icons.js";
import { exact, percent, UNIT } from "../../kit/levels.js";
import { empty } from "../../kit/parts.js";
import { addressOf } from "../../kit/place.js";
import { addDays, clock, dayAndClock, isDate, iso, serviceTime, startOfDay, timesInWords } from "../../kit/times.js";
import { coverageSoFar } from "../../wearer/shift.js";
import { eightHourAverage, isShift, verdictBadge } from "../verdicts.js";
import { askForPeriod } from "./edit.js";

const TIMES = [
  ["", "So far, latest first"],
  ["coming", "Now and to come"],
];
const VERDICTS = [
  ["", "Any verdict"],
  ["exceeded", "Exceeded"],
  ["within", "Within limits"],
  ["insufficient_data", "No verdict"],
];
const FIGURE_COLUMNS = ["Verdict", "8 h average", "Mean", "Measured"];

export const periodLink = ({ id }, text) =>
  h("a", { href: addressOf("shifts", id), "data-focus": `period ${id}` }, text);
export const faultsOf = ({ flags }) => listed(new Set(flags.filter(isFault).map(({ code }) => flagInWords(code))));

export function shiftsScreen(session) {
  const { api, place } = session;
  const list = pagedList(session, {
    load: (query) => loadPeriods(api, query),
    filters: ["search", "group_id", "roster_id", "status", "when", "from", "to"],
    columns: ["Person", "When", ...FIGURE_COLUMNS],
    rowOf: (period) => [
      [periodLink(period, period.name), period.external_id !== period.name && h("small", period.external_id)],
      h("div.when", timesOf(period), h("small", period.label)),
      ...figureCells(period),
    ],
    whenEmpty: () =>
      empty(
        "No shift has started yet",
        "A shift or a measuring period gets its own figures and verdict. Repeat them with a roster, load them from a spreadsheet, or add one.",
      ),
  });
  const actions = session.may("field_worker") && [
    button([icon("upload"), "Load a file"], () => askToLoad(session, "periods").then(list.reload)),
    button([icon("add"), "Add"], () => addPeriod(session), { look: "primary" }),
  ];
  const dateFilter = (label, name) => {
    const onchange = ({ target }) => target.checkValidity() && list.filter({ [name]: target.value });
    return field(label, input(null, { type: "date", min: "2000-01-01", value: place.query[name], onchange }));
  };
  const ofRoster =
    place.query.roster_id &&
    h("p.banner", h("span", "These are the shifts of one roster."), h("a", { href: addressOf("shifts") }, "Show all"));
  return [
    actionsHeader("Shifts", h("a.beside", { href: addressOf("rosters") }, icon("calendar"), "Rosters"), actions),
    ofRoster,
    h(
      "section.card.shifts",
      h(
        "div.filters",
        searchFilter(session, list, "Find a person or a label"),
        groupFilter(session, list),
        selectFilter(session, list, "status", "Verdict", VERDICTS),
      ),
      h(
        "div.filters",
        selectFilter(session, list, "when", "Time", TIMES),
        dateFilter("From", "from"),
        dateFilter("To", "to"),
      ),
      list,
      h("p.hint", `Levels are in ${UNIT}, and times on each person’s own clocks.`),
    ),
  ];
}

/** For a person's page. */
export function shiftsOf(session, user) {
  const list = pagedList(session, {
    load: (query) => loadPeriods(session.api, { ...query, user_id: user.id }),
    filters: ["when"],
    columns: ["When", ...FIGURE_COLUMNS],
    rowOf: (period) => [[periodLink(period, timesOf(period)), h("small", period.label)], ...figureCells(period)],
    whenEmpty: () => empty("None has started yet", "Their shifts and measuring periods appear here."),
  });
  return actionsCard(
    "Shifts and periods",
    session.may("field_worker") && button("Add one", () => addPeriod(session, user), { look: "quiet" }),
    h("div.filters", selectFilter(session, list, "when", "Time", TIMES)),
    list,
  );
}

async function addPeriod(session, user) {
  const added = await askForPeriod(session, { user });
  if (added) location.assign(addressOf("shifts", added.id));
}

async function loadPeriods(api, { when, from, to, ...query }) {
  const zone = (isDate(from) || isDate(to)) && (await api.get("/outline", { group_id: query.group_id })).timezone;
  let start = isDate(from) ? startOfDay(from, zone) : 0;
  let end = isDate(to) ? startOfDay(addDays(to, 1), zone) : Infinity;
  if (when === "coming") start = Math.max(start, serviceTime());
  else if (start < serviceTime()) end = Math.min(end, serviceTime());
  if (start >= end) return { items: [] };
  const range = { start: start ? iso(start) : null, end: end < Infinity ? iso(end) : null };
  return api.get("/periods", { ...query, ...range, newest_first: when !== "coming" && end < Infinity });
}

/** A night shift needs no second date. */
function timesOf(period) {
  const { start, end, timezone: zone } = period;
  return isShift(period) ? `${dayAndClock(start, zone)} to ${clock(end, zone)}` : timesInWords(start, end, zone);
}

const figureCells = (period) => [
  [h("div.badges", verdictBadge(period)), h("small", faultsOf(period))],
  period.twa_8h === null
    ? "–"
    : [
        h(period.limit_8h && period.twa_8h > period.limit_8h ? "strong.over" : "span", eightHourAverage(period)),
        period.limit_8h && ` / ${exact(period.limit_8h)}`,
      ],
  exact(period.mean),
  period.invalid_reason === "not_started" ? "–" : percent(coverageSoFar(period)),
];
