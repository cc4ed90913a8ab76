// Web Push: alerts on a locked phone.

import { h } from "../kit/dom.js";
import { button } from "../kit/forms.js";
import { loaded } from "../kit/parts.js";

const registration = async () => navigator.serviceWorker?.getRegistration();
const subscription = async () => (await registration())?.pushManager?.getSubscription();

/** A browser may change its address, and the server drops one that has failed. Saying it again costs nothing. */
export async function renewSubscription({ api, userId }) {
  const current = await subscription();
  return current && api.post(`/users/${userId}/push-subscriptions`, current);
}

export async function dropSubscription() {
  for (const notification of (await (await registration())?.getNotifications?.()) ?? []) notification.close();
  await (await subscription())?.unsubscribe();
}

export function pushSwitch(session) {
  const control = loaded(async () => {
    const obstacle = obstacleOf();
    const saved = !obstacle && (await renewSubscription(session));
    const flip = async () => {
      await (saved ? turnOff(session, saved.id) : turnOn(session));
      await control.reload();
    };
    const state = obstacle ?? (saved ? "On. They reach this phone while it is locked." : "Off on this phone.");
    return h(
      "div.row",
      h("div", h("strong", "Notifications"), h("p.hint", state)),
      !obstacle && button(saved ? "Turn off" : "Turn on", flip, { "data-place": "notifications" }),
    );
  });
  return control;
}

function obstacleOf() {
  if (!isSecureContext) return "They need this service to be reached over HTTPS.";
  if (!window.PushManager) return "This browser has none. On an iPhone, add the app to the Home Screen first.";
  if (Notification.permission === "denied") return "They are blocked in this browser’s settings for the site.";
}

async function turnOn(session) {
  if ((await Notification.requestPermission()) !== "granted") return;
  const { public_key: applicationServerKey } = await session.api.get("/push/key");
  const { pushManager } = await navigator.serviceWorker.ready;
  await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  await renewSubscription(session).catch(async (problem) => {
    await dropSubscription();
    throw problem;
  });
}

async function turnOff({ api, userId }, id) {
  await api.delete(`/users/${userId}/push-subscriptions/${id}`);
  await dropSubscription();
}
