// The service worker. The server puts `RELEASE`, the app's files and their digest, above this line.
// It keeps the app's files and never an answer from the API.

const CACHE = `breathzone-${RELEASE.digest}`;

async function keepRelease() {
  const cache = await caches.open(CACHE);
  await cache.addAll(["./", ...RELEASE.files]);
  await self.skipWaiting();
}

async function dropOlderReleases() {
  const older = (await caches.keys()).filter((name) => name.startsWith("breathzone-") && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function keptOrFetched(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

/** The browser has ended its subscription while the app was closed. `wearer/push.js` left word of whose it was. */
async function subscribeAgain() {
  const kept = await caches.match("owner", { cacheName: "push" });
  if (!kept) return;
  const { key, userId, applicationServerKey } = await kept.json();
  const subscription = await self.registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  const headers = { Authorization: `Bearer ${key}` };
  await fetch(`../users/${userId}/push-subscriptions`, { method: "POST", headers, body: JSON.stringify(subscription) });
}

async function showApp() {
  const [open] = await self.clients.matchAll({ type: "window" });
  await (open ? open.focus() : self.clients.openWindow("./#/now"));
}

self.addEventListener("install", (event) => event.waitUntil(keepRelease()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderReleases()));

self.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(self.registration.scope)) event.respondWith(keptOrFetched(event.request));
});

self.addEventListener("push", (event) => {
  const { title, body, tag } = event.data.json();
  const options = { body, tag, renotify: true, icon: "icons/icon-192.png", badge: "icons/badge.png" };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(showApp());
});

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain()));
