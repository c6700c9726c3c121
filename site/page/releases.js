// Keeping the site's files for use offline, and moving to a newer release.
//
// Each release has a cache, which is filled all at once or stays empty. The service worker serves the oldest, so a
// newer release waits, whole, until the older one's cache is deleted.
import { RELEASE } from "../release.js";
import { HOME, named } from "../shared.js";
import { announce } from "./channel.js";

const PREFIX = named("release-");
const OWN = PREFIX + RELEASE.id;

const cacheNames = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));
const isFilled = async (cacheName) => Boolean(await caches.match(new URL("index.html", HOME), { cacheName }));

async function keepOnly(...kept) {
  const others = (await cacheNames()).filter((name) => !kept.includes(name));
  await Promise.all(others.map((name) => caches.delete(name)));
}

// The name of a newer release's cache, if all of it has arrived.
export async function waitingUpdate() {
  const names = await cacheNames();
  const newest = names.at(-1);
  return names[0] === OWN && newest !== OWN && (await isFilled(newest)) ? newest : null;
}

export async function applyUpdate(name) {
  await keepOnly(name);
  announce({ type: "reload" });
}

// Fetches the release that is published now, unless it is here already. Rejects if any file is missing or differs.
export async function fetchRelease() {
  await navigator.locks.request(named("fetching"), async () => {
    // A forced reload passes the service worker by, and so can start a release that is not the one kept.
    if ((await cacheNames())[0] !== OWN || !(await isFilled(OWN))) await keepOnly();
    await navigator.serviceWorker.register(new URL("service-worker.js", HOME));
    const { id, files } = await (await fetch(new URL("release.json", HOME), { cache: "no-store" })).json();
    const published = PREFIX + id;
    await keepOnly(OWN, published);
    if (await isFilled(published)) return;
    // The browser has most of this page's own release at hand, but nothing of another's that can be trusted.
    const cache = published === OWN ? "no-cache" : "no-store";
    const requestFor = ([path, integrity]) => new Request(new URL(path, HOME), { integrity, cache });
    await (await caches.open(published)).addAll(Object.entries(files).map(requestFor));
  });
}

export async function worksOffline() {
  const registration = await navigator.serviceWorker?.getRegistration(HOME);
  return Boolean(registration) && isFilled(OWN);
}
