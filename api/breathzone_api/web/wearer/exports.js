import { h } from "../kit/dom.js";
import { field, form, select } from "../kit/forms.js";

const DATA = [
  ["minutes", "Minutes"],
  ["days", "Days"],
  ["raw", "Raw readings"],
];
const FORMATS = [
  ["csv", "CSV"],
  ["parquet", "Parquet"],
];

export const exportForm = (api, path) =>
  form({
    fields: h("div.pair", field("Data", select("data", DATA)), field("Format", select("format", FORMATS))),
    action: "Download",
    look: "plain",
    submit: (query) => api.download(path, query),
  });
