// The home screen, kept fresh by the event stream and aged by the clock.

import { announce, h, patch } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { keepFresh, notice, skeleton } from "../kit/parts.js";
import { follow } from "../kit/stream.js";
import { ago, recentTime } from "../kit/times.js";
import { openAlerts } from "./alerts.js";
import { diaryDigest } from "./diary/digest.js";
import { viewOf } from "./freshness.js";
import { headline, hero } from "./hero.js";
import { outlookCard } from "./outlook.js";
import { pushInvitation } from "./push.js";
import { shiftCard } from "./shift.js";
import { todayCard } from "./today.js";
import { namedHeader } from "./user.js";
import { windowCards } from "./windows.js";

const AGEING_MS = 20_000;

export function nowScreen(session) {
  const { age, panel } = live(session);
  return [
    namedHeader("Your air", session, age),
    pushInvitation(session),
    panel,
    diaryDigest(session),
    h("p.footnote", "Low-cost sensors are approximate. This is not medical advice."),
  ];
}

/** An answer is a summary and the time at which it arrived. A wearer's browser keeps the last one. */
export function live({ api, userId, role, signal, kept, keep }) {
  const age = h("p.age");
  const panel = h("div.stack", skeleton());
  let answer = kept("answer");
  // One that an earlier release kept lacks what this one draws.
  if (!answer?.summary.doubts) answer = null;
  let lost = null;
  let spoken;

  function draw() {
    if (!answer) return lost && patch(panel, notice("offline", causeOf(lost)));
    const view = { ...viewOf(answer), isWearer: role === "wearer" };
    patch(age, view.level && [icon("clock"), `Measured ${ago(view.ageMinutes)}`]);
    patch(panel, lost && lastAnswerNotice(lost, view), contentOf(view));
    if (spoken && spoken !== headline(view)) announce(headline(view));
    spoken = headline(view);
  }

  const refresh = follow(api, `/users/${userId}/events`, {
    signal,
    onData(summary) {
      [answer, lost] = [{ summary, arrivedAt: Date.now() }, null];
      draw();
      keep("answer", answer);
    },
    onLost(problem) {
      lost = problem;
      if (problem.status === 404) answer = null;
      draw();
    },
  });
  keepFresh(draw, AGEING_MS, signal);
  draw();
  return { age, panel, refresh };
}

function causeOf({ status, message }) {
  if (status) return message;
  return navigator.onLine ? "The service cannot be reached." : "You are offline.";
}

function lastAnswerNotice(problem, { summary, now, answerMinutes }) {
  const when = `${recentTime(now, summary.user.timezone)} (${ago(answerMinutes)})`;
  return notice("offline", h("strong", causeOf(problem)), ` This is the last answer, from ${when}.`);
}

function contentOf(view) {
  const { exposure } = view.summary;
  if (!exposure.current) return [hero(view), shiftCard(view)];
  // Those that doubt the level now stand beside it.
  const flags = new Set(exposure.flags.map(({ detail }) => detail).filter((text) => !view.doubts.includes(text)));
  return h(
    "div.columns",
    h("div.stack", hero(view), openAlerts(view), shiftCard(view), outlookCard(view)),
    h(
      "div.stack",
      windowCards(view),
      !view.outdated && todayCard(view),
      [...flags].map((text) => notice("unknown", text)),
    ),
  );
}
