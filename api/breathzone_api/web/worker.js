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
