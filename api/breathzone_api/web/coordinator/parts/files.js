// What reading a file may take: questions that it leaves open, and a look at its first rows.

import { h } from "../../kit/dom.js";
import { field, input, select, zoneSelect } from "../../kit/forms.js";
import { inWords } from "../../kit/problems.js";
import { BROWSER_ZONE } from "../../kit/times.js";
import { spelledOut } from "./words.js";

// By the `parameter` that a refusal names: its label, and words for its choices.
const QUESTIONS = {
  timezone: ["Time zone of the file’s times"],
  reference_timezone: ["Time zone of the reference’s times"],
  reference_column: ["The reference’s PM2.5 column"],
  time_column: ["Time column"],
  pm25_column: ["PM2.5 column"],
  rh_column: ["Humidity column"],
  date_order: ["Order of dates", { dmy: "Day, month, year", mdy: "Month, day, year", ymd: "Year, month, day" }],
  decimal: ["Decimal mark", { point: "Point", comma: "Comma" }],
  pm25_unit: ["Unit of PM2.5", { ug: "µg/m³", mg: "mg/m³" }],
  time_is: [
    "Each time is",
    { start: "The start of its period", end: "The end of its period", change: "When the value changed" },
  ],
  source: ["Which device in the file"],
  sheet: ["Which sheet"],
};

/** Fields that appear as they are needed. Give `askAbout` a request's failure, and it asks what would settle that. */
export function fileQuestions() {
  const element = h("div.pair.questions");
  element.controlOf = (name) => element.querySelector(`[name="${name}"]`);
  element.clear = () => element.replaceChildren();

  /** A question with a `standing` answer may be left as it is, and then sends nothing. */
  element.add = (name, { choices, standing, zone = BROWSER_ZONE }) => {
    const [label = spelledOut(name), words = {}] = QUESTIONS[name] ?? [];
    const wordsFor = (choice) => (Object.hasOwn(words, choice) ? words[choice] : choice);
    const offered = (choices?.length ? choices : Object.keys(words)).filter((choice) => choice !== standing);
    const options = [
      ["", standing ? wordsFor(standing) : "Choose"],
      ...offered.map((choice) => [choice, wordsFor(choice)]),
    ];
    const control = name.endsWith("timezone")
      ? zoneSelect(name, zone)
      : options.length > 1 || standing
        ? select(name, options)
        : input(name);
    control.required = !standing;
    element.append(field(label, control));
    return control;
  };

  element.askAbout = (problem) => {
    const { parameter, choices, detail } = problem;
    if (!parameter || element.controlOf(parameter)) throw problem;
    element.add(parameter, { choices }).focus();
    // The rest of the API's message tells a program which parameter to set.
    throw new Error(`${inWords({ detail: detail.split(` Set ${parameter}`)[0] })} Choose above.`);
  };
  return element;
}

/** It keeps its columns on a narrow screen, as the file has them, and scrolls sideways. */
export const sampleTable = (columns, rows, label = "The first rows") =>
  h(
    "div.sample",
    { role: "group", "aria-label": label, tabindex: 0 },
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          columns.map((name) => h("th", { scope: "col" }, name)),
        ),
      ),
      h(
        "tbody",
        rows.map((cells) =>
          h(
            "tr",
            cells.map((cell) => h("td", cell)),
          ),
        ),
      ),
    ),
  );
