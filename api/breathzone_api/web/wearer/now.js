// The home screen, kept fresh by the event stream and aged by the clock.

import { announce, h, patch } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { header, notice } from "../kit/parts.js";
import { follow } from "../kit/stream.js";
import { ago, clock, dayAndClock } from "../kit/times.js";
import { openAlerts } from "./alerts.js";
import { aged } from "./freshness.js";
import { headline, hero } from "./hero.js";
import { outlookCard } from "./outlook.js";
import { todayCard } from "./today.js";
import { windowCards } from "./windows.js";

const AGEING_MS = 20_000;

export function nowScreen(session) {
  const { age, panel } = live(session, session.kept("answer"), (answer) => session.keep("answer", answer));
  const small = "Low-cost sensors are approximate. This is not medical advice.";
  return [header("Your air", age), panel, h("p.footnote", small)];
}

/** An answer is a summary and the time at which it arrived. */
export function live({ api, userId, signal }, answer, keep) {
  const age = h("p.age");
  const panel = h("div.stack", h("div.skeleton", { role: "img", "aria-label": "Loading" }));
  let lost = null;
  let spoken;

  function draw() {
    if (!answer) return lost && patch(panel, notice("offline", lost.message));
    const view = aged(answer);
    patch(age, view.level && [icon("clock"), `Measured ${ago(view.ageMinutes)}`]);
    patch(panel, lost && offline(lost, view), contentOf(view));
    if (spoken && spoken !== headline(view)) announce(headline(view));
    spoken = headline(view);
  }

  const refresh = follow(api, `/users/${userId}/events`, {
    signal,
    onData(summary) {
      [answer, lost] = [{ summary, arrivedAt: Date.now() }, null];
      draw();
      keep?.(answer);
    },
    onLost(problem) {
      lost = problem;
      if (problem.status === 404) answer = null;
      draw();
    },
  });
  const ageing = setInterval(draw, AGEING_MS);
  signal.addEventListener("abort", () => clearInterval(ageing));
  // A phone that wakes has an old answer on show until the stream is back.
  document.addEventListener("visibilitychange", draw, { signal });
  draw();
  return { age, panel, refresh };
}

function offline(problem, { summary, now, answerMinutes }) {
  const when = (answerMinutes < 12 * 60 ? clock : dayAndClock)(now, summary.user.timezone);
  const cause = problem.status ? problem.message : "Offline.";
  return notice("offline", h("strong", cause), ` This is the last answer, from ${when} (${ago(answerMinutes)}).`);
}

function contentOf(view) {
  const { exposure, alerts, user } = view.summary;
  if (!exposure.current) return hero(view);
  // A silent sensor already shows in the level's place.
  const urgent = view.outdated ? [] : alerts.filter(({ kind }) => kind !== "device_silent");
  const doubts = [...new Set(exposure.flags.map((flag) => flag.detail))];
  return h(
    "div.columns",
    h("div.stack", hero(view), urgent.length > 0 && openAlerts(urgent, user.timezone), outlookCard(view)),
    h(
      "div.stack",
      windowCards(view),
      !view.outdated && todayCard(view),
      doubts.map((text) => notice("unknown", text)),
    ),
  );
}
