// Download data for analysis.

import { h } from "../../kit/dom.js";
import { field, form, input, select } from "../../kit/forms.js";
import { addDays, iso, startOfDay } from "../../kit/times.js";
import { zoneInWords } from "./moments.js";

const DATA = [
  ["minutes", "Every minute"],
  ["days", "One row a day"],
  ["periods", "One row a shift or period"],
  ["raw", "Raw readings, as sent"],
];
const FORMATS = [
  ["csv", "CSV"],
  ["parquet", "Parquet"],
];

/** The dates are those of `zone`. With `groups`, one of them can be chosen. */
export function exportForm(api, path, zone, groups = []) {
  const choices = [["", "Everyone"], ...groups.map(({ id, name }) => [id, name])];
  return form({
    fields: [
      groups.length > 0 && field("People", select("group_id", choices)),
      h("div.pair", field("Data", select("data", DATA)), field("Format", select("format", FORMATS))),
      h(
        "div.pair.dates",
        field("First day", input("first", { type: "date" })),
        field("Last day", input("last", { type: "date" })),
      ),
      h("p.hint", `Leave the days empty to take everything. They begin at midnight, ${zoneInWords(zone)}.`),
    ],
    action: "Download",
    look: "plain",
    submit({ first, last, ...query }) {
      if (first && last && last < first) throw new Error("The last day is before the first.");
      const start = first && iso(startOfDay(first, zone));
      const end = last && iso(startOfDay(addDays(last, 1), zone));
      return api.download(path, { ...query, start, end, if_empty: "refuse" });
    },
  });
}
