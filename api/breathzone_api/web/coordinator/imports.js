// Import a sensor's file. A question is asked only when the file leaves it open.

import { h } from "../kit/dom.js";
import { ask, field, input, select, tell, zoneSelect } from "../kit/forms.js";
import { count } from "../kit/levels.js";
import { figures, notice } from "../kit/parts.js";
import { BROWSER_ZONE } from "../kit/times.js";

const text = (name) => input(name, { required: true });
const oneOf =
  (...choices) =>
  (name) => {
    const control = select(name, [["", "Choose"], ...choices]);
    control.required = true;
    return control;
  };

// By the `parameter` that a refusal names.
const QUESTIONS = {
  timezone: ["Time zone of the file’s times", (name) => zoneSelect(name, BROWSER_ZONE)],
  time_column: ["Time column", text],
  pm25_column: ["PM2.5 column", text],
  rh_column: ["Humidity column", text],
  date_order: [
    "Order of dates",
    oneOf(["dmy", "Day, month, year"], ["mdy", "Month, day, year"], ["ymd", "Year, month, day"]),
  ],
  decimal: ["Decimal mark", oneOf(["point", "Point"], ["comma", "Comma"])],
  pm25_unit: ["Unit of PM2.5", oneOf(["ug", "µg/m³"], ["mg", "mg/m³"])],
  source: ["Which device in the file", text],
  sheet: ["Which sheet", text],
};

export async function askToImport(api, device) {
  const questions = h("div.stack", { hidden: true });
  const chooser = input("file", { type: "file", required: true, onchange: () => questions.replaceChildren() });
  const receipt = await ask(`Import into ${device.name}`, {
    fields: [
      field("File", chooser, "CSV, TSV or a workbook, plain or zipped. Importing twice changes nothing."),
      questions,
    ],
    action: "Import",
    submit: ({ file, ...answers }) =>
      api.post(`/devices/${device.id}/imports`, file, answers).catch((problem) => {
        const { parameter } = problem;
        if (QUESTIONS[parameter] && !(parameter in answers)) {
          const [label, controlOf] = QUESTIONS[parameter];
          const control = controlOf(parameter);
          questions.hidden = false;
          questions.append(field(label, control));
          control.focus();
        }
        throw problem;
      }),
  });
  if (receipt) await tell("The file is imported", contentOf(receipt));
}

function contentOf({ accepted, conflicts, skipped, rejected_count: bad, rejected, columns, notes, ...receipt }) {
  const moment = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const taken = Object.entries(columns).map(([name, column]) => `${name} from “${column}”`);
  return [
    figures(
      ["Accepted", accepted.toLocaleString()],
      ["Rejected", bad.toLocaleString()],
      ["Without PM2.5", skipped.toLocaleString()],
    ),
    h("p", `From ${moment(receipt.first_time)} to ${moment(receipt.last_time)}, in ${BROWSER_ZONE}.`),
    h("p.hint", `It took ${taken.join(", ")}.`),
    conflicts > 0 &&
      notice("warning", `${count(conflicts, "row")} had a time that is stored with another value, which stands.`),
    notes.map((note) => notice("unknown", note)),
    bad > 0 &&
      h(
        "ul.hint",
        rejected.slice(0, 10).map(({ line, detail }) => h("li", `Line ${line}: ${detail}`)),
      ),
  ];
}
