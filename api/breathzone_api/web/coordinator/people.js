// The cohort, with those who need attention first.

import { h, toast } from "../kit/dom.js";
import { ask, button, field, zoneSelect } from "../kit/forms.js";
import { icon } from "../kit/icons.js";
import { amount, colourOf, count, exact, levelOf, percent, span, UNIT, windowMean } from "../kit/levels.js";
import { badge, empty, header, loaded, searchBox, table } from "../kit/parts.js";
import { BROWSER_ZONE, clock, since } from "../kit/times.js";

const REFRESH_MS = 30_000;
const PAGE = 100;
const MOST_SHOWN = 1000;
const REASONS = {
  high_now: ["bad", "High level"],
  limit_exceeded: ["bad", "Limit exceeded"],
  forecast_high: ["caution", "Forecast high"],
  device_silent: ["caution", "Sensor silent"],
  sensor_fault: ["caution", "Sensor fault"],
};

export function peopleScreen({ api, signal }) {
  let [search, limit] = ["", PAGE];
  const list = loaded(async () => {
    const { at, total, items } = await api.get("/cohort", { search, limit });
    if (!total && search) return empty("Nobody has that name", "Try fewer letters.");
    if (!total) return empty("Nobody is enrolled yet", "Enrol a person, give them a device, then pair their phone.");
    const showMore = () => {
      limit += PAGE;
      return list.reload();
    };
    return [
      table(["Person", "Status", `Now, ${UNIT}`, "Mean / limit", "Last reading"], items.map(rowOf)),
      items.length < total && limit < MOST_SHOWN && button("Show more", showMore, { "data-place": "more" }),
      h("p.hint", `${items.length} of ${count(total, "person", "people")}, as of ${clock(at, BROWSER_ZONE)}.`),
    ];
  });
  const refresh = () => document.hidden || list.reload();
  const refreshing = setInterval(refresh, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(refreshing));
  document.addEventListener("visibilitychange", refresh, { signal });
  const find = searchBox("Find a person", (text) => {
    search = text;
    list.reload();
  });
  const enrol = button([icon("add"), "Enrol"], () => askToEnrol(api, list.reload), { look: "primary" });
  return [header("People", enrol), h("section.card", find, list)];
}

function rowOf(member) {
  const { id, name, current, windows } = member;
  return [
    h("a", { href: `#/people/${id}`, "data-place": id }, name),
    h(
      "div.badges",
      standingOf(member).map((standing) => badge(...standing)),
    ),
    current && !current.stale
      ? [
          h("strong.level", { style: { "--level": colourOf(current.pm25) } }, amount(current.pm25)),
          h("small", levelOf(current.pm25).word),
        ]
      : h("small", "Unknown"),
    h("div.means", windows.map(meanOf)),
    current ? since(current.time) : h("small", "Never"),
  ];
}

function standingOf({ attention, status, device_ids: devices }) {
  if (attention.length) return attention.map((reason) => REASONS[reason]);
  if (!devices.length) return [["unknown", "No device"]];
  return [status === "within" ? ["good", "Within limits"] : ["unknown", "Too little data"]];
}

const meanOf = ({ hours, mean, limit, coverage, status }) =>
  h(
    "p",
    h(status === "exceeded" ? "strong.over" : "span", windowMean({ mean, limit })),
    ` / ${exact(limit)}`,
    h("small", `${span(hours)}, ${percent(coverage)} measured`),
  );

async function askToEnrol(api, reload) {
  const hint = "One a line. A code such as P-017 keeps real names out of the service.";
  const enrolled = await ask("Enrol people", {
    fields: [
      field("Names", h("textarea", { name: "names", rows: 3, required: true }), hint),
      field("Time zone", zoneSelect("timezone", BROWSER_ZONE)),
    ],
    action: "Enrol",
    submit: ({ names, timezone }) => {
      const items = names
        .split("\n")
        .filter((name) => name.trim())
        .map((name) => ({ name, timezone }));
      return api.post("/users/bulk", { items });
    },
  });
  if (!enrolled) return;
  if (enrolled.items.length === 1) return location.assign(`#/people/${enrolled.items[0].id}`);
  toast(`${enrolled.items.length} people are enrolled.`);
  await reload();
}
