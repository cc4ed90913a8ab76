// A row for each person and a cell for each of their days, shaded by how much was measured or by the mean level.

import { h } from "../../kit/dom.js";
import { amount, colourOf, exact, LEVELS, percent, UNIT } from "../../kit/levels.js";
import { dateInWords } from "../../kit/times.js";

// Beyond this, cells are too narrow for their figures.
export const MOST_ROOMY_DAYS = 35;
// A month's name needs this many narrow cells.
const DAYS_TO_NAME_A_MONTH = 6;
const QUARTER = 0.25;
const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/** Takes an answer of `/completeness`. With `open(person, date)`, a day can be chosen by pointer or keyboard. */
export function dayGrid({ dates, items, valid_coverage: enough }, { measure = "coverage", open } = {}) {
  const isRoomy = dates.length <= MOST_ROOMY_DAYS;
  const days = dates.map((date) => dateInWords(date));

  function cellOf(person, day) {
    const [coverage, mean] = [person.coverage[day], person.mean[day]];
    if (coverage === null) return h("td.ahead", { title: `${days[day]}: not begun` });
    const found = mean === null ? "no readings" : `${percent(coverage)} measured, mean ${exact(mean)} ${UNIT}`;
    const words = { title: `${person.name}, ${days[day]}: ${found}`, tabindex: open && -1 };
    if (mean === null) return h("td.none", words);
    if (measure === "coverage")
      return h(`td.${shadeOf(coverage, enough)}`, words, isRoomy && percent(coverage).replace("%", ""));
    const style = { "--level": colourOf(mean) };
    return h(coverage < enough ? "td.tinted.partly" : "td.tinted", { ...words, style }, isRoomy && amount(mean));
  }

  const rowOf = (person) =>
    h(
      "tr",
      h("th", { scope: "row", title: person.external_id }, person.name),
      dates.map((_, day) => cellOf(person, day)),
    );
  const body = h("tbody", items.map(rowOf));
  const name = `By person and day, from ${days[0]}`;
  const longestName = Math.max(...items.map((person) => person.name.length));
  const table = h(
    isRoomy ? "table.days.roomy" : "table.days",
    { role: open && "grid", "aria-label": name, style: { "--days": dates.length, "--letters": longestName } },
    h("colgroup", h("col.names"), h("col", { span: dates.length })),
    h("thead", monthsRow(dates, isRoomy), isRoomy && datesRow(dates)),
    body,
  );
  if (open) makeChoosable(body, (cell) => open(items[cell.parentElement.sectionRowIndex], dates[cell.cellIndex - 1]));
  const scroller = h("div.days-holder", open ? {} : { role: "group", "aria-label": name, tabindex: 0 }, table);
  // Of a few weeks, the latest days matter most.
  if (open && isRoomy) requestAnimationFrame(() => (scroller.scrollLeft = scroller.scrollWidth));
  return scroller;
}

const shadeOf = (coverage, enough) => (coverage >= enough ? "enough" : coverage >= QUARTER ? "some" : "little");

function monthsRow(dates, isRoomy) {
  const months = [...Map.groupBy(dates, (date) => date.slice(0, 7)).values()];
  const headOf = ([first, ...rest]) => {
    const hasRoom = rest.length + 1 >= (isRoomy ? 2 : DAYS_TO_NAME_A_MONTH);
    const name = dateInWords(first, {
      month: "short",
      year: rest.length > 2 * DAYS_TO_NAME_A_MONTH || isRoomy ? "numeric" : undefined,
    });
    return h("th", { scope: "colgroup", colspan: rest.length + 1 }, h(hasRoom ? "span" : "span.unseen", name));
  };
  return h("tr.months", h("th", { scope: "col", rowspan: isRoomy ? 2 : 1 }, "Person"), months.map(headOf));
}

const datesRow = (dates) =>
  h(
    "tr.dates",
    dates.map((date) =>
      h("th", { scope: "col" }, h("small", dateInWords(date, { weekday: "narrow" })), Number(date.slice(8))),
    ),
  );

/** One cell is a stop for Tab, and the arrow keys move among the rest. */
function makeChoosable(body, choose) {
  const dayAt = (element) => element?.closest("td[tabindex]");
  let stop = [...body.rows[0].cells].findLast(dayAt);
  if (stop) stop.tabIndex = 0;
  body.addEventListener("click", ({ target }) => dayAt(target) && choose(target));
  body.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Enter") return choose(target);
    if (!MOVES[key]) return;
    event.preventDefault();
    const [down, across] = MOVES[key];
    const next = dayAt(body.rows[target.parentElement.sectionRowIndex + down]?.cells[target.cellIndex + across]);
    if (!next) return;
    if (stop) stop.tabIndex = -1;
    (stop = next).tabIndex = 0;
    next.focus();
  });
}

export function gridLegend(measure, enough) {
  const keys =
    measure === "coverage"
      ? [
          h("li.enough", `${percent(enough)} of the day or more`),
          enough > QUARTER && h("li.some", `${percent(QUARTER)} or more`),
          h("li.little", "Less"),
        ]
      : [
          LEVELS.map(({ name, from, to }) =>
            h(
              "li.tinted",
              { style: { "--level": `var(--${name})` } },
              to < Infinity ? `Up to ${to}` : `Above ${from} ${UNIT}`,
            ),
          ),
          h("li.partial", `Under ${percent(enough)} measured`),
        ];
  return h("ul.legend", keys, h("li.none", "No readings"));
}
