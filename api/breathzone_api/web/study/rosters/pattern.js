// The fields in which a roster's pattern is typed: the same shift on some days of each week, or a rotation.

import { tickList } from "../../coordinator/parts/pickers.js";
import { h } from "../../kit/dom.js";
import { button, field, input, select } from "../../kit/forms.js";
import { cycleOfRuns, plainShift, runsOf, WEEKDAYS, weeklyCycle, weekOf } from "./cycles.js";

const MOST_DAYS = 366;
const KINDS = [
  ["week", "The same every week"],
  ["rotation", "A rotation"],
];
const USUAL_WEEK = { weekdays: [0, 1, 2, 3, 4], shift: { start: "08:00", end: "16:00" } };
const USUAL_ROTATION = [
  { days: 2, shift: { start: "06:00", end: "18:00", label: "Day" } },
  { days: 2, shift: { start: "18:00", end: "06:00", label: "Night" } },
  { days: 4, shift: null },
];

/** `cycleFrom(firstDate)` of the result is what has been typed. */
export function patternField(roster) {
  const week = roster ? weekOf(roster) : USUAL_WEEK;
  const kind = select(null, KINDS, week ? "week" : "rotation");
  const parts = {
    week: weekFields(week ?? USUAL_WEEK),
    rotation: rotationFields(roster ? runsOf(roster.cycle) : USUAL_ROTATION),
  };
  function showChosen() {
    for (const [name, part] of Object.entries(parts)) part.hidden = part.disabled = name !== kind.value;
  }
  kind.addEventListener("change", showChosen);
  showChosen();
  const hint = h("p.hint", "A shift that ends earlier than it starts runs through the night.");
  const element = h("div.stack", field("Pattern", kind), Object.values(parts), hint);
  element.cycleFrom = (firstDate) => parts[kind.value].cycleFrom(firstDate);
  return element;
}

function shiftFields(shift) {
  const [start, end] = [shift.start, shift.end].map((value) => input(null, { type: "time", required: true, value }));
  const label = input(null, { maxlength: 200, value: shift.label });
  return {
    fields: [field("Starts", start), field("Ends", end), field("Label", label)],
    typed: () => plainShift({ ...shift, start: start.value, end: end.value, label: label.value.trim() }),
  };
}

function weekFields({ weekdays, shift }) {
  const choices = WEEKDAYS.map(([day, name]) => [`${day}`, name]);
  const ticks = tickList("weekdays", "Days on which it starts", choices, weekdays.map(String));
  const { fields, typed } = shiftFields(shift);
  const element = h("fieldset.stack.week", { "aria-label": "Each week" }, ticks, h("div.run", fields));
  element.cycleFrom = (firstDate) => {
    const ticked = [...ticks.querySelectorAll(":checked")].map(({ value }) => Number(value));
    return weeklyCycle(firstDate, ticked, typed());
  };
  return element;
}

function rotationFields(runs) {
  const rows = h("div.list");
  // A row that comes or goes is an edit, and withdraws the preview as typing does.
  const edited = () => rows.dispatchEvent(new Event("input", { bubbles: true }));

  function addRow({ days, shift }) {
    const length = input(null, { type: "number", required: true, min: 1, max: MOST_DAYS, value: days });
    const times = shift && shiftFields(shift);
    const remove = button("Remove", () => (row.remove(), edited()), { look: "quiet" });
    const row = h("div.run", field(shift ? "Days on" : "Days off", length), times?.fields, remove);
    row.typed = () => ({ days: Number(length.value), shift: times && times.typed() });
    rows.append(row);
    edited();
  }

  runs.forEach(addRow);
  const element = h(
    "fieldset.stack",
    h("legend", "From the first day on, and then again from the top"),
    rows,
    h(
      "div.actions",
      button("Add days on", () => addRow({ days: 1, shift: USUAL_WEEK.shift })),
      button("Add days off", () => addRow({ days: 1, shift: null })),
    ),
  );
  element.cycleFrom = () => cycleOfRuns([...rows.children].map((row) => row.typed()));
  return element;
}
