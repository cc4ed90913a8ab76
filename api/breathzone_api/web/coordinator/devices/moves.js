// How many readings a change would move, and from whom to whom, from the answer to its dry run.

import { h } from "../../kit/dom.js";
import { count } from "../../kit/levels.js";
import { notice } from "../../kit/parts.js";
import { stretchInWords } from "../parts/moments.js";
import { reassurance } from "../parts/previews.js";

const MOST_SHOWN = 10;

export const takesFromSomeone = ({ moves }) => moves.some((move) => move.from_user_id && move.readings);

export function movesInWords({ moves }, zone) {
  const name = (text) => h("strong", text ?? "nobody");
  const line = ({ readings, from_name: from, to_name: to, start, end }) => [
    h("strong", count(readings, "reading")),
    [readings === 1 ? " moves from " : " move from ", name(from), " to ", name(to)],
    (start || end) && `, taken ${stretchInWords(start, end, zone)}`,
    ".",
  ];
  const real = moves.filter((move) => move.readings);
  if (!real.length) return reassurance("No stored readings move.");
  return notice(takesFromSomeone({ moves }) ? "warning" : "unknown", linesOf(real.map(line)));
}

export function lossesInWords({ moves }) {
  const byName = Map.groupBy(
    moves.filter((move) => move.readings),
    (move) => move.from_user_id,
  );
  const line = (own) => {
    const readings = count(
      own.reduce((sum, move) => sum + move.readings, 0),
      "reading",
    );
    return own[0].from_name
      ? [h("strong", own[0].from_name), ` loses ${readings}.`]
      : `${readings} belonged to nobody.`;
  };
  return byName.size
    ? notice("warning", linesOf([...byName.values()].map(line)))
    : reassurance("No raw readings are stored for this.");
}

export const linesOf = (lines) => [
  lines.slice(0, MOST_SHOWN).map((line) => h("span.line", line)),
  lines.length > MOST_SHOWN && `And ${lines.length - MOST_SHOWN} more.`,
];
