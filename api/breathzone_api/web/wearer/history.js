// A day, a week or a month of the past.

import { bars } from "../charts/bars.js";
import { curve, IN_TRANSIT } from "../charts/curve.js";
import { h, refill } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { amount, percent, UNIT } from "../kit/levels.js";
import { empty, figures, header, loaded } from "../kit/parts.js";
import {
  addDays,
  clock,
  dateInWords,
  dateOf,
  DAY,
  firstOfMonth,
  HOUR,
  hourOf,
  iso,
  MINUTE,
  startOfDay,
} from "../kit/times.js";
import { accuracyCard } from "./accuracy.js";
import { alertsCard } from "./alerts.js";

const SHORT = { day: "numeric", month: "short" };

// For the period that holds a date: its first and last dates, its title, and a date some periods on.
const PERIODS = {
  Day: {
    bounds: (date) => [date, date],
    title: (first) => dateInWords(first),
    move: addDays,
  },
  Week: {
    bounds: (date) => [addDays(date, -6), date],
    title: (first, last) => `${dateInWords(first, SHORT)} – ${dateInWords(last, SHORT)}`,
    move: (date, weeks) => addDays(date, 7 * weeks),
    tick: (date) => dateInWords(date, { weekday: "short" }),
  },
  Month: {
    bounds: (date) => [firstOfMonth(date), addDays(firstOfMonth(date, 1), -1)],
    title: (first) => dateInWords(first, { month: "long", year: "numeric" }),
    move: (date, months) => addDays(firstOfMonth(date, months + 1), -1),
    tick: (date, place) => (place % 7 ? "" : place + 1),
  },
};

export function historyScreen(session) {
  const { api, userId } = session;
  return [header("History"), loaded(async () => pastOf(session, await api.get(`/users/${userId}/summary`)))];
}

export function pastOf(session, summary) {
  const cards = h("div.columns", alertsCard(session, summary.user.timezone), accuracyCard(session));
  return [periodCard(session, summary), cards];
}

function periodCard(session, summary) {
  const zone = summary.user.timezone;
  const today = () => dateOf(Date.now(), zone);
  const controls = h("div.periods");
  let [kind, date] = ["Day", today()];
  const chart = loaded(() => contentOf(session, summary, kind, date, (day) => go("Day", day)));

  function go(newKind, newDate) {
    [kind, date] = [newKind, newDate < today() ? newDate : today()];
    drawControls();
    chart.reload();
  }

  function drawControls() {
    const { bounds, title, move } = PERIODS[kind];
    const [first, last] = bounds(date);
    const choice = (name) =>
      h("button", { "aria-pressed": `${name === kind}`, "data-place": name, onclick: () => go(name, date) }, name);
    const step = (name, by, disabled) =>
      h(
        "button.quiet",
        { "aria-label": `Show ${name}`, "data-place": name, disabled, onclick: () => go(kind, move(date, by)) },
        icon(name),
      );
    const heading = h("h2", first === today() && kind === "Day" ? "Today" : title(first, last));
    refill(
      controls,
      h("div.segments", { role: "group", "aria-label": "Period" }, Object.keys(PERIODS).map(choice)),
      h("div.row", step("earlier", -1, false), heading, step("later", 1, last >= today())),
    );
  }

  drawControls();
  return h("section.card", controls, chart);
}

async function contentOf({ api, userId }, summary, kind, date, onOpen) {
  const zone = summary.user.timezone;
  const [first, last] = PERIODS[kind].bounds(date);
  const [start, end] = [startOfDay(first, zone), startOfDay(addDays(last, 1), zone)];
  const until = Math.min(end, Math.max(Date.now(), start + MINUTE));
  const range = { start: iso(start), end: iso(until) };
  const [period, { items }] = await Promise.all([
    api.get(`/users/${userId}/exposure/period`, range),
    kind === "Day"
      ? api.get(`/users/${userId}/series`, range)
      : api.get(`/users/${userId}/days`, { start: first, end: dateOf(until - 1, zone) }),
  ]);
  if (period.mean === null) return empty("No readings", "Nothing was measured in this time, so the air is unknown.");
  const name = `${kind} chart`;
  const dailyLimits = summary.exposure.windows.filter(({ hours }) => hours === 24).map(({ limit }) => limit);
  const chart =
    kind === "Day"
      ? curve({
          name,
          zone,
          start,
          end,
          measuredUntil: Math.min(end, Date.now() - IN_TRANSIT),
          ticks: hourTicks(start, end, zone),
          minutes: items,
        })
      : bars({
          name,
          days: items,
          slots: (Date.parse(last) - Date.parse(first)) / DAY + 1,
          limit: dailyLimits.length ? Math.min(...dailyLimits) : null,
          tickOf: (place) => PERIODS[kind].tick(addDays(first, place), place),
          onOpen,
        });
  const totals = figures(
    ["Mean", amount(period.mean), UNIT],
    ["Highest 15 min", amount(period.peak_15min), UNIT],
    ["Breathed in", amount(period.dose_ug), "µg"],
    ["Measured", percent(period.coverage), "of the time"],
  );
  return h("div.list", chart, totals);
}

function hourTicks(start, end, zone) {
  const hours = Array.from({ length: (end - start) / HOUR }, (_, hour) => start + hour * HOUR);
  const marked = hours.filter((time) => [6, 12, 18].includes(hourOf(time, zone)));
  return marked.map((time) => ({ time, text: clock(time, zone) }));
}
