// How a study stands: who needs attention, who is on shift, and how much of each day was measured.

import { searchFilter, shortList } from "../../coordinator/parts/lists.js";
import { actionsCard, actionsHeader, personLink } from "../../coordinator/parts/pages.js";
import { standingOf } from "../../coordinator/people/list.js";
import { h } from "../../kit/dom.js";
import { button, select } from "../../kit/forms.js";
import { icon } from "../../kit/icons.js";
import { amount, count, percent, UNIT } from "../../kit/levels.js";
import { empty, keepFresh, loaded } from "../../kit/parts.js";
import { addressOf } from "../../kit/place.js";
import { recentTime } from "../../kit/times.js";
import { linkWithSelection, withSelection } from "../selection.js";
import { dayGrid, gridLegend } from "./grid.js";

const RECENT_DAYS = 28;
const PEOPLE_NAMED = 4;
const ROWS_AT_A_TIME = 50;
const REFRESH_MS = 30_000;
const MEASURES = [
  ["", "Share measured"],
  ["mean", "Daily mean"],
];

export function overviewScreen(session) {
  let present;
  keepFresh(() => present?.reload(), REFRESH_MS, session.signal);
  function contentOf(selection) {
    present = loaded(() => presentOf(session, selection.group?.id));
    return [present, completenessCard(session, selection)];
  }
  return [
    actionsHeader(
      "Overview",
      linkWithSelection(session, "exclusions", "close", "Exclusions"),
      linkWithSelection(session, "group-report", "report", "Report"),
    ),
    withSelection(session, { recentDays: RECENT_DAYS, contentOf }),
  ];
}

async function presentOf({ api }, groupId) {
  const subset = (only) => api.get("/cohort", { only, group_id: groupId, limit: PEOPLE_NAMED });
  const { items: urgent, counts } = await subset("attention");
  const working = counts.on_shift ? (await subset("on_shift")).items : [];
  const cardOf = (only, title, rows, whenNone) =>
    actionsCard(
      [
        h(counts[only] && only === "attention" ? "span.tally.urgent" : "span.tally", counts[only].toLocaleString()),
        title,
      ],
      counts[only] > 0 &&
        h(
          "a.beside",
          { href: addressOf("people", null, { only, group_id: groupId }), "data-focus": only },
          counts[only] > rows.length ? "See all" : "Details",
          icon("later"),
        ),
      rows.length ? shortList(rows) : h("p.hint", whenNone),
    );
  const needs = counts.attention === 1 ? " needs attention now" : " need attention now";
  const calm = `Of ${count(counts.people, "person", "people")}, none has high air, an exceeded limit or a faulty sensor.`;
  return h(
    "div.columns",
    cardOf("attention", needs, urgent.map(attentionRow), calm),
    cardOf("on_shift", " on shift", working.map(shiftRow), "No shift or measuring period is under way."),
  );
}

const levelNow = ({ current }) =>
  current && !current.stale ? `${amount(current.pm25)} ${UNIT} now` : "No fresh reading";

const attentionRow = (member) => ({
  title: personLink(member.id, member.name),
  marks: standingOf(member)[0],
  facts: [levelNow(member)],
});

const shiftRow = ({ period, ...member }) => ({
  title: h("a", { href: addressOf("shifts", period.id), "data-focus": period.id }, member.name),
  facts: [
    `${period.label ?? "On shift"} until ${recentTime(period.end, member.timezone)}`,
    levelNow(member),
    `${percent(period.coverage)} measured`,
  ],
});

function completenessCard(session, { group, first, last }) {
  const { api, place } = session;
  let page;
  const load = (cursor) =>
    api.get("/completeness", {
      group_id: group?.id,
      search: place.query.search,
      start: first,
      end: last,
      limit: ROWS_AT_A_TIME,
      cursor,
    });

  async function showMore() {
    const { items, next } = await load(page.next);
    page = { ...page, items: [...page.items, ...items], next };
    grid.reload();
  }

  const grid = loaded(async () => {
    const { search } = place.query;
    const shown = page ?? (await load());
    if (search === place.query.search) page = shown;
    if (!shown.items.length) return empty("Nobody matches", "Try fewer letters.");
    const measure = place.query.show === "mean" ? "mean" : "coverage";
    const open = (person, date) => location.assign(addressOf("day", person.user_id, { date }));
    return [
      dayGrid(shown, { measure, open }),
      shown.next && h("div.actions", button("Show more people", showMore, { "data-focus": "more people" })),
      gridLegend(measure, shown.valid_coverage),
      h("p.hint", "Choose a day to look at it, or to exclude a part. An 8 h shift fills a third of its day."),
    ];
  });

  function filter(changes) {
    place.set(changes);
    page = null;
    grid.reload();
  }

  const measure = select(null, MEASURES, place.query.show);
  measure.setAttribute("aria-label", "Show");
  measure.addEventListener("change", () => {
    place.set({ show: measure.value });
    grid.reload();
  });
  return actionsCard(
    "By person and day",
    null,
    h("div.filters", searchFilter(session, { filter }, "Find a person"), measure),
    grid,
  );
}
