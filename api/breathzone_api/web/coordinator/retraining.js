// Tune one wearer's model or everyone's, and follow the job.

import { h, refill } from "../kit/dom.js";
import { button } from "../kit/forms.js";
import { count } from "../kit/levels.js";

const POLL_MS = 1000;

const isOver = (job) => job.status === "succeeded" || job.status === "failed";

export function retraining({ api, signal }, whose) {
  const progress = h("progress", { hidden: true, "aria-label": "Retraining" });
  const state = h("p", { role: "status", hidden: true });

  async function run() {
    let job = await api.post("/admin/retrain", whose);
    state.hidden = false;
    while (!isOver(job) && !signal.aborted) {
      progress.hidden = false;
      // With no value the bar moves to and fro, which suits a job that has not reported yet.
      if (job.progress) progress.value = job.progress;
      else progress.removeAttribute("value");
      const doing = job.status === "queued" ? "Waiting for its turn." : "Training.";
      const text = `${doing} It goes on if you leave this page.`;
      if (state.textContent !== text) refill(state, text);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      // The job outlives a lost connection, so the next poll tries again.
      job = await api.get(`/jobs/${job.id}`).catch(() => job);
    }
    progress.hidden = true;
    if (isOver(job)) refill(state, outcomeOf(job));
  }

  return [
    h("p.hint", "A newly tuned model goes into service only if it beats the present one on later readings."),
    progress,
    state,
    h("div.actions", button(whose.user_id ? "Retrain" : "Retrain everyone", run)),
  ];
}

function outcomeOf({ status, error, result }) {
  if (status === "failed") return `It could not be trained. ${error}`;
  if (!result.users) {
    return result.promoted
      ? "The new model did better, and is in service."
      : "The present model did better, and stays.";
  }
  const { promoted, kept, skipped } = result.users;
  return `${count(promoted, "person", "people")} got a better model, ${kept} kept theirs and ${skipped} had too little data.`;
}
