// Tune one wearer's model or everyone's. The last such job is found again after a reload.

import { h, refill } from "../../kit/dom.js";
import { button } from "../../kit/forms.js";
import { count } from "../../kit/levels.js";
import { card } from "../../kit/parts.js";
import { followJob, isOver } from "./jobs.js";
import { momentInWords } from "./moments.js";

/** With no `userId` it is for everyone. */
export function retrainingCard(session, userId) {
  const { api } = session;
  const progress = h("progress", { hidden: true, "aria-label": "Retraining" });
  const state = h("p", { role: "status", hidden: true });
  const retrain = async () => follow(await api.post("/admin/retrain", { user_id: userId }));
  const start = button(userId ? "Retrain" : "Retrain everyone", retrain);

  function showProgress(job) {
    // With no value the bar moves to and fro, which suits a job that has not reported yet.
    if (job.progress) progress.value = job.progress;
    else progress.removeAttribute("value");
    const text = `${job.status === "queued" ? "Waiting for its turn." : "Training."} It goes on if you leave this page.`;
    if (state.textContent !== text) refill(state, text);
  }

  async function follow(started) {
    [state.hidden, progress.hidden, start.hidden] = [false, false, true];
    const job = await followJob(session, started, showProgress);
    [progress.hidden, start.hidden] = [true, false];
    if (isOver(job)) refill(state, outcomeOf(job), " ", h("small", momentInWords(job.finished_at)));
  }

  const own = userId ? { kind: "tune_user", user_id: userId } : { kind: "tune_tenant" };
  api
    .get("/jobs", { ...own, limit: 1 })
    .then(({ items: [last] }) => last && state.hidden && follow(last), console.warn);
  return card(
    userId ? "Personal forecast" : "Personal forecasts",
    h("p.hint", "A newly tuned model goes into service only if it beats the present one on later readings."),
    progress,
    state,
    h("div.actions", start),
  );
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
