// What the tabs and the workers both need.

export const HOME = new URL("..", import.meta.url);

// Sites on one host share its storage, locks and channels, so each name includes this site's path.
export const named = (name) => `hordekeeper:${HOME.pathname}:${name}`;

export const STORE_FOLDER = encodeURIComponent(named("store"));
export const STORE_FILE = "hordekeeper.sqlite3";

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

// Browsers do not report that a tab or a worker has died, but they do release its locks.
// So each holds a lock in its own name for as long as it lives.
export function markAlive(id) {
  return new Promise((held) => navigator.locks.request(named(id), () => new Promise(held)));
}

export function whenGone(id) {
  return navigator.locks.request(named(id), { mode: "shared" }, () => {});
}
