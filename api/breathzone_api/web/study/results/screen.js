// What the valid periods of a group add up to, and which activities its exposure comes from.

import { actionsHeader } from "../../coordinator/parts/pages.js";
import { h } from "../../kit/dom.js";
import { button, field, input, select } from "../../kit/forms.js";
import { icon } from "../../kit/icons.js";
import { UNIT } from "../../kit/levels.js";
import { card, loaded } from "../../kit/parts.js";
import { activityShares } from "../../wearer/shares.js";
import { linkWithSelection, withSelection } from "../selection.js";
import { statisticsSections } from "./findings.js";

const HIGHEST_LIMIT = 50_000;

export function resultsScreen(session) {
  const { api } = session;

  async function contentOf(selection) {
    const download = () =>
      api.download("/export", { ...selection.query, data: "periods", format: "csv", if_empty: "refuse" });
    const activities = async () => activityShares((await api.get("/exposure/by-activity", selection.query)).items);
    const statistics = await statisticsOf(session, selection);
    return [
      statisticsSections(statistics).map(([title, ...content]) => card(title, content)),
      card("By activity", loaded(activities)),
      session.may("manager") &&
        statistics.periods > 0 &&
        h(
          "div.entry",
          h("p.hint", "One row for each period, with its attributes as columns, for a spreadsheet, R or pandas."),
          button([icon("data"), "Download the table"], download),
        ),
    ];
  }

  return [
    actionsHeader("Results", linkWithSelection(session, "group-report", "report", "Report")),
    withSelection(session, { moreControls: (outline) => statisticsControls(session, outline), contentOf }),
  ];
}

export function statisticsControls({ place }, { attributes }) {
  const names = [...new Set([...attributes, "label"])];
  const choices = [["", "Nothing"], ...names.map((name) => [name, name === "label" ? "The shift’s label" : name])];
  const limit = { type: "number", step: "any", min: 0.1, max: HIGHEST_LIMIT, placeholder: "Their own" };
  return [
    field("Compare by", select("by", choices, place.query.by)),
    field(`Limit, ${UNIT}`, input("limit", { ...limit, value: place.query.limit })),
  ];
}

/** The answer of `/statistics`, and the `by` and the `limit` that it was asked with. */
export async function statisticsOf({ api, place }, { query, outline }) {
  const by = [...outline.attributes, "label"].includes(place.query.by) ? place.query.by : null;
  const limit = Number(place.query.limit) || null;
  return { by, limit, ...(await api.get("/statistics", { ...query, by, limit_pm25: limit })) };
}
