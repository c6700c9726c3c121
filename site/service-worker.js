// Serves the site's files from the oldest release that is kept. page/releases.js decides which are.

const HOME = new URL(registration.scope);
const PREFIX = `hordekeeper:${HOME.pathname}:release-`;

async function answer(request) {
  const cacheName = (await caches.keys()).find((name) => name.startsWith(PREFIX));
  const address = new URL(request.url);
  if (address.pathname === HOME.pathname) address.pathname += "index.html";
  const kept = cacheName && (await caches.match(address, { cacheName, ignoreSearch: true, ignoreVary: true }));
  if (!kept) return fetch(request);
  // Some hosts redirect index.html to its folder, and a browser will not open a page from a redirected response.
  return kept.redirected ? new Response(kept.body, kept) : kept;
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const isForNewRelease = Boolean(event.request.integrity);
  if (!isForNewRelease) event.respondWith(answer(event.request));
});
