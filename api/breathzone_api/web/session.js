// All that this browser stores: a key for each role, and the wearer's last answer.

import { Api } from "./kit/api.js";
import { dropSubscription } from "./wearer/push.js";

const LAST_ANSWER = "breathzone.answer";
const itemOf = (role) => `breathzone.${role}`;
const stored = (item) => JSON.parse(localStorage.getItem(item));

/** Sends `change` when a session begins or ends, in this tab or another. `detail` may say why. */
export const sessions = new EventTarget();
const changed = (detail) => sessions.dispatchEvent(new CustomEvent("change", { detail }));
// Another tab's new key leaves this one's screen alone, unless it takes the place of an older key.
addEventListener("storage", ({ key, oldValue }) => key !== LAST_ANSWER && (oldValue || !key) && changed());

export function sessionOf(role) {
  const saved = stored(itemOf(role));
  if (!saved) return null;
  // An answer may arrive after its session has ended, and must not touch the next one.
  const isCurrent = () => stored(itemOf(role))?.key === saved.key;
  const end = async (reason) => {
    if (!isCurrent()) return;
    await wipe(role);
    changed(reason);
  };
  return {
    api: new Api(saved.key, () => end("This browser’s access has ended. Ask for a new link to pair it again.")),
    userId: saved.userId,
    end,
    lastAnswer: () => stored(LAST_ANSWER),
    keepAnswer: (answer) => isCurrent() && localStorage.setItem(LAST_ANSWER, JSON.stringify(answer)),
  };
}

/** Take the key that a pairing gave, in place of any other for that role. */
export async function begin({ key, user_id: userId }) {
  const role = userId ? "wearer" : "coordinator";
  const earlier = stored(itemOf(role));
  if (earlier) {
    await new Api(earlier.key).delete("/me").catch(console.warn);
    await wipe(role);
  }
  localStorage.setItem(itemOf(role), JSON.stringify({ key, userId }));
  history.replaceState(null, "", userId ? "#/now" : "#/people");
  changed();
}

/** With no connection the key is only forgotten, which is enough: this browser had the only copy. */
export async function signOut({ api, end }) {
  await api.delete("/me").catch((problem) => {
    if (problem.code === "last_key") throw problem;
  });
  await end("You have signed out. Nothing of yours is left in this browser.");
}

async function wipe(role) {
  localStorage.removeItem(itemOf(role));
  if (role === "wearer") {
    localStorage.removeItem(LAST_ANSWER);
    await dropSubscription().catch(console.warn);
  }
}
