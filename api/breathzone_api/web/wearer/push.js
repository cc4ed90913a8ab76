// Web Push: alerts on a locked phone.

import { h } from "../kit/dom.js";
import { button } from "../kit/forms.js";
import { icon } from "../kit/icons.js";
import { loaded } from "../kit/parts.js";

const TEST_TIMEOUT_MS = 40_000;
const FAILURES = {
  not_sent: "The service did not send it. Tell your coordinator.",
  timeout: "The service could not reach this phone’s notification service. Try again later.",
  connection_failed: "The service could not reach this phone’s notification service. Try again later.",
};

const registration = async () => navigator.serviceWorker?.getRegistration();
const subscription = async () => (await registration())?.pushManager?.getSubscription();
const pathOf = ({ userId }) => `/users/${userId}/push-subscriptions`;
const whyNotDelivered = (error) =>
  FAILURES[error] ?? `This phone’s notification service refused it (${error}). Tell your coordinator.`;

/** Tell the service this browser's address, if notifications are on. A browser may lose or change it at any time. */
export async function renewSubscription(session) {
  const wasOn = session.kept("push") === "on" && Notification.permission === "granted";
  return wasOn || (await subscription()) ? subscribe(session) : null;
}

async function subscribe(session) {
  const { api, key, userId } = session;
  const { public_key: applicationServerKey } = await api.get("/push/key");
  const { pushManager } = await navigator.serviceWorker.ready;
  const post = async () => {
    const options = { userVisibleOnly: true, applicationServerKey };
    const address = await pushManager.subscribe(options).catch(() => {
      throw new Error("This browser could not reach its notification service. Try again later.");
    });
    return api.post(pathOf(session), address);
  };
  const saved = await post().catch(async (problem) => {
    if (problem.code !== "subscription_gone") throw problem;
    await (await subscription()).unsubscribe();
    return post();
  });
  // The service worker cannot read local storage, and needs these when the address changes while the app is closed.
  const owner = await caches.open("push");
  await owner.put("owner", Response.json({ key, userId, applicationServerKey }));
  session.keep("push", "on");
  if (session.kept("push") !== "on") await forgetPushOwner();
  return saved;
}

export async function forgetPushOwner() {
  await window.caches?.delete("push");
  for (const notification of (await (await registration())?.getNotifications?.()) ?? []) notification.close();
}

export const dropSubscription = async () => (await subscription())?.unsubscribe();

function obstacleOf() {
  if (!isSecureContext) return "They need this service to be reached over HTTPS.";
  if (!window.PushManager) return "This browser has none. On an iPhone, add the app to the Home Screen first.";
  if (Notification.permission === "denied") return "They are blocked in this browser’s settings for the site.";
}

async function turnOn(session) {
  if ((await Notification.requestPermission()) !== "granted") return;
  await subscribe(session).catch(async (problem) => {
    await dropSubscription();
    throw problem;
  });
}

/** The browser's part comes first: that alone stops them, even if the service cannot be reached. */
async function turnOff(session, saved) {
  session.keep("push", "off");
  await Promise.all([dropSubscription(), forgetPushOwner()]);
  if (saved.id) await session.api.delete(`${pathOf(session)}/${saved.id}`).catch(console.warn);
}

async function sendTest(session) {
  async function attempt() {
    const { id } = await subscribe(session);
    const signal = AbortSignal.timeout(TEST_TIMEOUT_MS);
    return (await session.api.request("POST", `${pathOf(session)}/${id}/test`, { signal })).json();
  }
  let outcome = await attempt();
  // A dead address is replaced on the second attempt.
  if (outcome.error === "gone") outcome = await attempt();
  return outcome.delivered
    ? "The test was sent, and should show in a moment. If it does not, check this phone’s Do Not Disturb."
    : `The test did not go through. ${whyNotDelivered(outcome.error)}`;
}

function stateOf(saved) {
  if (!saved) return "Off on this phone.";
  if (saved.problem) return `They may not be arriving. ${saved.problem.message}`;
  if (saved.last_error) return `The last one did not arrive. ${whyNotDelivered(saved.last_error)}`;
  return "On. They reach this phone while it is locked.";
}

export function pushSwitch(session) {
  const outcome = h("p.outcome", { role: "status" });
  const thenReload = (work) => async () => {
    outcome.textContent = "";
    outcome.textContent = (await work()) ?? "";
    await control.reload();
  };
  const control = loaded(async () => {
    const obstacle = obstacleOf();
    if (obstacle) return h("p.hint", obstacle);
    const saved = await renewSubscription(session).catch((problem) => ({ problem }));
    const flip = thenReload(() => (saved ? turnOff(session, saved) : turnOn(session)));
    const test = thenReload(() => sendTest(session));
    return [
      h("p.hint", stateOf(saved)),
      h(
        "div.actions",
        button(saved ? "Turn off" : "Turn on", flip, { "data-focus": "notifications" }),
        saved && button("Send a test", test, { "data-focus": "test" }),
      ),
    ];
  });
  return [control, outcome];
}

/** Tells a wearer once that notifications exist. */
export function pushInvitation(session) {
  const invitation = h("aside.banner.invitation", { hidden: true });
  const dismiss = () => {
    session.keep("push", "off");
    invitation.remove();
  };
  const accept = async () => {
    if (obstacleOf()) return location.assign("#/settings");
    await turnOn(session);
    invitation.remove();
  };
  invitation.append(
    h("span", session.me.blinded ? "Notify me if it stops" : "Notify me of bad air"),
    button("Turn on", accept, { look: "quiet" }),
    button(icon("close"), dismiss, { look: "quiet", "aria-label": "No notifications for now" }),
  );
  if (!session.kept("push")) subscription().then((current) => (invitation.hidden = Boolean(current)), console.warn);
  return invitation;
}
