// The diary: what the wearer is doing, what they did, and what it added to their exposure.

import { h, refill } from "../../kit/dom.js";
import { button } from "../../kit/forms.js";
import { count } from "../../kit/levels.js";
import { card, empty, header, keepFresh, loaded, notice } from "../../kit/parts.js";
import { DAY, HOUR, iso, recentTime, serviceTime } from "../../kit/times.js";
import { peaksIn } from "../peaks.js";
import { activitiesIn, activityShares } from "../shares.js";
import { userOf } from "../user.js";
import { askForEntry, entryList } from "./editor.js";
import { addEntry, diary, entriesIn, isRunning, stopEntry, unsentOf, withUnsent } from "./entries.js";
import { keptLabels, labelChips, labelsAt } from "./labels.js";
import { lastWeek, questions } from "./questions.js";

const LABELS_OFFERED = 5;
const QUESTIONS_ASKED = 2;
const FIRST_DAYS = 7;
const REFRESH_MS = 5 * 60_000;

export function diaryScreen(session) {
  return [header("Diary"), loaded(async () => contentOf(session, (await userOf(session)).timezone))];
}

/** Drawn from what the phone has kept, so that it works offline, and again when the service answers. */
function contentOf(session, zone) {
  const { signal, me } = session;
  const [doing, past] = [h("section.card"), h("div.stack")];
  let [days, problem, newest] = [FIRST_DAYS, null, 0];

  function draw() {
    const entries = withUnsent(session, session.kept("entries") ?? []);
    refill(doing, doingNow(session, zone, entries.findLast(isRunning)));
    const shown = entries.length ? entryList(session, zone, entries) : noEntries(days, problem);
    refill(past, stateOf(session, problem), shown);
  }

  async function load() {
    const turn = ++newest;
    const range = { start: iso(serviceTime() - days * DAY) };
    try {
      const [entries] = await Promise.all([entriesIn(session, range), labelsAt(session)]);
      if (turn === newest) session.keep("entries", entries);
      problem = null;
    } catch (failure) {
      problem = failure;
    }
    draw();
  }

  diary.addEventListener("change", draw, { signal });
  diary.addEventListener("sent", load, { signal });
  keepFresh(load, REFRESH_MS, signal);
  draw();
  load();
  const add = () => askForEntry(session, zone, { start: iso(serviceTime() - HOUR), end: iso(serviceTime()) });
  const showEarlier = () => {
    days *= 4;
    return load();
  };
  const actions = h("div.actions", button("Add an entry", add), button("Show earlier", showEarlier, { look: "quiet" }));
  return h(
    "div.columns.uneven",
    h("div.stack", doing, !me.blinded && questions(session, QUESTIONS_ASKED)),
    h("div.stack", !me.blinded && weekCard(session, zone), card("Entries", past, actions)),
  );
}

function doingNow(session, zone, running) {
  const start = (chosen) => addEntry(session, { ...chosen, start: iso(serviceTime()) });
  const other = () => askForEntry(session, zone, { start: iso(serviceTime()) });
  const labels = keptLabels(session).filter(({ label }) => label !== running?.label);
  return [
    running
      ? h(
          "div.row.running",
          h("div", h("h2", running.label), h("p.hint", `Since ${recentTime(running.start, zone)}`)),
          button("Stop", () => stopEntry(session, running), { look: "primary" }),
        )
      : h("div", h("h2", "What are you doing now?"), h("p.hint", "Tap to start. Stop it when you are done.")),
    labelChips(labels.slice(0, LABELS_OFFERED), start, button("Something else", other, { look: "chip.faint" })),
  ];
}

const noEntries = (days, problem) =>
  !problem && empty("No entries", `There is nothing in your diary for the last ${days} days.`);

function stateOf(session, problem) {
  if (!problem) return null;
  const waiting = unsentOf(session).length;
  const promise = waiting ? `${count(waiting, "change")} will be sent later.` : "New entries will be sent later.";
  return notice("offline", `${problem.message} ${promise}`);
}

function weekCard(session, zone) {
  const region = loaded(async () => {
    const range = lastWeek(zone);
    const [items, peaks] = await Promise.all([activitiesIn(session, range), peaksIn(session, range)]);
    return activityShares(items, { peaks, whose: "your" });
  });
  diary.addEventListener("sent", region.reload, { signal: session.signal });
  return card("Where it came from, last 7 days", region);
}
