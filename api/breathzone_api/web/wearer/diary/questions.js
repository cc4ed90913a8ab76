// "What were you doing at 18:40?", about the largest peaks of the last week that have no label.

import { h, refill } from "../../kit/dom.js";
import { button } from "../../kit/forms.js";
import { amount, UNIT } from "../../kit/levels.js";
import {
  addDays,
  clock,
  dateInWords,
  dateOf,
  duration,
  iso,
  minutesBetween,
  rangeOf,
  serviceTime,
  today,
} from "../../kit/times.js";
import { largestFirst, peaksIn } from "../peaks.js";
import { userOf } from "../user.js";
import { askForEntry, offerUndo } from "./editor.js";
import { addEntry, deleteEntry, diary, entriesIn, stretchOf, withUnsent } from "./entries.js";
import { labelChips, labelsAt } from "./labels.js";

const LABELS_OFFERED = 4;
// Their labels are looked up beforehand, so that the next question follows at once.
const SPARE_QUESTIONS = 2;
const OVER_AFTER_MINUTES = 5;
const MOST_SKIPS_KEPT = 100;

export const lastWeek = (zone) => rangeOf(addDays(today(zone), -6), today(zone), zone);

/** Nothing is shown until there is something to ask: a question is never worth a wait or an error. */
export function questions(session, most) {
  const region = h("div.stack.questions");
  let [zone, asked, entries] = [null, [], []];

  function draw() {
    const stretches = withUnsent(session, entries).map(stretchOf);
    const open = asked.filter(({ peak }) => isOpen(session, peak, stretches)).slice(0, most);
    const cards = open.map(({ peak, labels }) => question(session, zone, peak, labels, stretches, draw));
    refill(region, cards);
  }

  async function load() {
    zone = (await userOf(session)).timezone;
    const range = lastWeek(zone);
    const [peaks, found] = await Promise.all([peaksIn(session, range), entriesIn(session, range)]);
    const stretches = found.map(stretchOf);
    const open = largestFirst(peaks).filter((peak) => isOpen(session, peak, stretches));
    const prepare = async (peak) => ({ peak, labels: await labelsAt(session, peak.start) });
    [asked, entries] = [await Promise.all(open.slice(0, most + SPARE_QUESTIONS).map(prepare)), found];
    draw();
  }

  // An entry that has been sent is no longer among the unsent, and is not yet among those loaded.
  const keepUnsent = () => {
    entries = withUnsent(session, entries);
    draw();
  };
  diary.addEventListener("change", keepUnsent, { signal: session.signal });
  diary.addEventListener("sent", () => load().catch(console.warn), { signal: session.signal });
  load().catch(console.warn);
  return region;
}

/** A peak is answered by any entry during its rise. One that is not over is left, or its label would end too soon. */
function isOpen(session, peak, stretches) {
  if (minutesBetween(peak.end, serviceTime()) < OVER_AFTER_MINUTES) return false;
  const isAnswered = stretches.some(
    ({ start, end }) => start <= Date.parse(peak.peak_at) && end > Date.parse(peak.start),
  );
  return !isAnswered && !session.kept("skipped")?.includes(peak.start);
}

function question(session, zone, peak, labels, stretches, onSkip) {
  // The entry made last holds, so this one must stop short of any that follows.
  const later = stretches.map(({ start }) => start).filter((start) => start > Date.parse(peak.start));
  const times = { start: peak.start, end: iso(Math.min(Date.parse(peak.end), ...later)) };
  const choose = async (chosen) => {
    const id = await addEntry(session, { ...times, ...chosen });
    offerUndo(`Noted as “${chosen.label}”.`, () => deleteEntry(session, id));
  };
  const skip = () => {
    session.keep("skipped", [...(session.kept("skipped") ?? []), peak.start].slice(-MOST_SKIPS_KEPT));
    onSkip();
  };
  const date = dateOf(peak.start, zone);
  const day = { [today(zone)]: "Today", [addDays(today(zone), -1)]: "Yesterday" }[date] ?? dateInWords(date);
  const lasted = duration(minutesBetween(peak.start, peak.end));
  return h(
    "section.card.question",
    h(
      "div",
      h("h2", `What were you doing at ${clock(peak.start, zone)}?`),
      h("p.hint", `${day}: the level rose to ${amount(peak.peak)} ${UNIT}, and was raised for ${lasted}.`),
    ),
    labelChips(
      labels.slice(0, LABELS_OFFERED),
      choose,
      button("Something else", () => askForEntry(session, zone, times), { look: "chip.faint" }),
      button("I don’t know", skip, { look: "chip.faint" }),
    ),
  );
}
