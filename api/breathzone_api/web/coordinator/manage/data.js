// Data in and out for everyone at once, and their forecasts' models.

import { h } from "../../kit/dom.js";
import { button } from "../../kit/forms.js";
import { card, header, loaded } from "../../kit/parts.js";
import { BROWSER_ZONE } from "../../kit/times.js";
import { exportForm } from "../parts/exports.js";
import { allGroups } from "../parts/lists.js";
import { backLink } from "../parts/pages.js";
import { retrainingCard } from "../parts/retraining.js";
import { managesAll } from "../parts/words.js";
import { askToLoad } from "../spreadsheets.js";

export function dataScreen(session) {
  const { api } = session;
  const loading = card(
    "Load a spreadsheet",
    h("p.hint", "People, devices, handovers, shifts or diaries. You see what it would change before it does."),
    h(
      "div.actions",
      button("Choose a file", () => askToLoad(session)),
    ),
  );
  const exporting = async () => exportForm(api, "/export", BROWSER_ZONE, await allGroups(api));
  return [
    backLink("manage", "Manage"),
    header("Data"),
    h(
      "div.columns",
      session.may("manager") && card("Export", loaded(exporting)),
      h("div.stack", loading, managesAll(session) && retrainingCard(session)),
    ),
  ];
}
