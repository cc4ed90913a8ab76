// A day, a week or a month of the past. The address has which, as `view` and `date`.

import { h, refill } from "../kit/dom.js";
import { ask, button, field, input } from "../kit/forms.js";
import { icon } from "../kit/icons.js";
import { count } from "../kit/levels.js";
import { card, empty, header, loaded } from "../kit/parts.js";
import { addressOf } from "../kit/place.js";
import { addDays, dateInWords, dateOf, datesInWords, firstOfMonth, isDate, rangeOf, today } from "../kit/times.js";
import { accuracyCard } from "./accuracy.js";
import { alertsCard } from "./alerts.js";
import { askForEntry, entryList } from "./diary/editor.js";
import { diary, entriesIn, mayKeepDiary } from "./diary/entries.js";
import { dayChart, daysChart, recordOf, rangeFacts } from "./past.js";
import { largestFirst, peakList, peaksIn } from "./peaks.js";
import { activitiesIn, activityShares } from "./shares.js";

const PEAKS_SHOWN = 5;
const EARLIEST = "2000-02-01";

// For the view that holds a date: its first and last dates, its title, and a date some steps on.
const VIEWS = {
  day: {
    name: "Day",
    bounds: (date) => [date, date],
    title: (first) => dateInWords(first, { weekday: "short", day: "numeric", month: "short", year: "numeric" }),
    move: addDays,
  },
  week: {
    name: "Week",
    bounds: (date) => [addDays(date, -6), date],
    title: (first, last) =>
      first.slice(0, 4) === last.slice(0, 4)
        ? datesInWords(first, last)
        : `${dateInWords(first, { day: "numeric", month: "short" })} – ${datesInWords(last, last)}`,
    move: (date, weeks) => addDays(date, 7 * weeks),
  },
  month: {
    name: "Month",
    bounds: (date) => [firstOfMonth(date), addDays(firstOfMonth(date, 1), -1)],
    title: (first) => dateInWords(first, { month: "long", year: "numeric" }),
    move: (date, months) => addDays(firstOfMonth(date, months + 1), -1),
  },
};

export function historyScreen(session) {
  const { api, userId } = session;
  return [header("History"), loaded(async () => pastOf(session, await api.get(`/users/${userId}/summary`)))];
}

export function pastOf(session, summary) {
  const { place, signal } = session;
  const zone = summary.user.timezone;
  const lastRead = summary.exposure.current && dateOf(summary.exposure.current.time, zone);
  const controls = h("div.periods");

  function shown() {
    const view = Object.hasOwn(VIEWS, place.query.view) ? place.query.view : "day";
    const asked = place.query.date;
    const date = isDate(asked) && asked >= EARLIEST && asked < today(zone) ? asked : today(zone);
    const [first, last] = VIEWS[view].bounds(date);
    return { view, date, first, last };
  }

  function go(view, date) {
    place.set({ view, date: date < today(zone) ? date : null }, { step: view !== shown().view });
    refill(controls, controlsOf(shown(), zone, lastRead, go));
    chart.loadAnew();
    sources.loadAnew();
  }

  const chart = loaded(() => chartOf(session, summary, shown(), lastRead, go));
  const sources = loaded(() => sourcesOf(session, zone, shown()));
  diary.addEventListener("sent", () => [chart, sources].forEach((region) => region.reload()), { signal });
  refill(controls, controlsOf(shown(), zone, lastRead, go));
  return [
    h("section.card", controls, chart),
    sources,
    h("div.columns.uneven", alertsCard(session, zone), accuracyCard(session, zone)),
  ];
}

function controlsOf({ view, date, first, last }, zone, lastRead, go) {
  const { title, move } = VIEWS[view];
  const choice = ([other, { name }]) =>
    h("button", { "aria-pressed": `${other === view}`, "data-focus": name, onclick: () => go(other, date) }, name);
  const step = (name, by, disabled) =>
    h(
      "button.quiet",
      { "aria-label": `Show ${name}`, "data-focus": name, disabled, onclick: () => go(view, move(date, by)) },
      icon(name),
    );
  const words = view === "day" && date === today(zone) ? `Today, ${datesInWords(date, date)}` : title(first, last);
  const pick = () => askForDate(date, zone, lastRead, (chosen) => go(view, chosen));
  const picker = button([words, icon("calendar")], pick, {
    look: "quiet",
    title: "Go to a date",
    "data-focus": "date",
  });
  return [
    h("div.segments", { role: "group", "aria-label": "Period" }, Object.entries(VIEWS).map(choice)),
    h("div.row", step("earlier", -1, first <= EARLIEST), h("h2", picker), step("later", 1, last >= today(zone))),
  ];
}

function askForDate(date, zone, lastRead, goTo) {
  const picker = input("date", { type: "date", required: true, min: EARLIEST, max: today(zone), value: date });
  const shortcut = (label, chosen) =>
    button(label, () => {
      picker.value = chosen;
      picker.form.requestSubmit();
    });
  return ask("Go to a date", {
    fields: [
      field("Date", picker),
      h("div.chips", shortcut("Today", today(zone)), lastRead && shortcut("Last reading", lastRead)),
    ],
    action: "Go",
    submit: (values) => goTo(values.date),
  });
}

async function chartOf(session, summary, { view, first, last }, lastRead, go) {
  const zone = summary.user.timezone;
  const record = await recordOf(session, summary, first, last);
  if (record.figures.mean === null && !record.exclusions.length) {
    const isElsewhere = lastRead && (lastRead < first || lastRead > last);
    const jump = isElsewhere && button(`Go to the last reading, ${dateInWords(lastRead)}`, () => go(view, lastRead));
    return empty("No readings", "Nothing was measured in this time, so the air is unknown.", jump);
  }
  const chart =
    view === "day"
      ? await dayChart(session, first, zone)
      : daysChart(`${VIEWS[view].name} chart`, record, (date) => go("day", date));
  return [h("div.list", chart, rangeFacts(record, zone)), reportLink(session, first, record.days.at(-1).date)];
}

function reportLink({ role, userId }, from, to) {
  const href =
    role === "wearer" ? addressOf("report", null, { from, to }) : addressOf("person-report", userId, { from, to });
  return h("a.onward", { href }, icon("report"), "A report to print, for any dates");
}

async function sourcesOf(session, zone, { view, first, last }) {
  const range = rangeOf(first, last, zone);
  const [items, peaks, entries] = await Promise.all([
    activitiesIn(session, range),
    peaksIn(session, range),
    view === "day" ? entriesIn(session, range) : [],
  ]);
  if (!entries.length && !items.some(({ minutes }) => minutes)) return null;
  const label = mayKeepDiary(session) && (({ start, end }) => askForEntry(session, zone, { start, end }));
  const shares = activityShares(items, { peaks, whose: session.role === "wearer" ? "your" : "their" });
  return h(
    "div.columns.uneven",
    h(
      "div.stack",
      card("Where it came from", shares),
      entries.length > 0 && card("Diary", entryList(session, zone, entries)),
    ),
    card(
      "Peaks",
      peaks.length
        ? peakList(largestFirst(peaks).slice(0, PEAKS_SHOWN), zone, label)
        : h("p.hint", "The level never rose far above its background."),
      peaks.length > PEAKS_SHOWN && h("p.hint", `These are the largest of ${count(peaks.length, "peak")}.`),
    ),
  );
}
