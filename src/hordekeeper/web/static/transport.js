// The one way in which a page talks to the table: requests, the stream of screens, downloads and other windows.
import { addressOf, noteFrame, recallFrame, send, whenReady } from "./connection.js";

const REQUEST_TIMEOUT_MS = 10000;
const DOWNLOAD_TIMEOUT_MS = 120000;
const STREAM_TIMEOUT_MS = 15000; // the table sends a pulse every five seconds
const RECONNECT_MS = 1000;
const PROGRESS_MS = 250;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// A signal that aborts after `ms` of silence. `heard` starts the wait again.
function silenceLimit(ms) {
  const controller = new AbortController();
  let timer;
  const limit = {
    signal: controller.signal,
    heard() {
      clearTimeout(timer);
      timer = setTimeout(limit.abort, ms);
    },
    abort() {
      clearTimeout(timer);
      controller.abort();
    },
  };
  limit.heard();
  return limit;
}

// Resolves to { ok, status, text, error } for any answer, and rejects if there is none. With a body it is a POST.
// With `onProgress`, which takes the part done, it waits for as long as the table goes on reporting.
export function request(path, options = {}) {
  return exchange(path, options, (response) => response.text());
}

// Saves the answer as a file, under the name that the table gives it.
export function download(path) {
  return exchange(path, { timeout: DOWNLOAD_TIMEOUT_MS }, async (response) => {
    const [, name] = response.headers.get("content-disposition").match(/filename="(.*?)"/);
    saveFile(await response.blob(), name);
    return "";
  });
}

export function saveFile(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_TIMEOUT_MS);
}

export function openWindow(path) {
  window.open(addressOf(path), "_blank", "noopener");
}

async function exchange(path, { body, signal, onProgress, timeout = REQUEST_TIMEOUT_MS }, read) {
  await whenReady();
  const limit = silenceLimit(timeout);
  if (signal?.aborted) limit.abort();
  signal?.addEventListener("abort", limit.abort);
  const headers = onProgress ? { "x-job": watchProgress(limit, onProgress) } : {};
  try {
    const method = body === undefined ? "GET" : "POST";
    const response = await send(path, { method, headers, body, signal: limit.signal });
    const { ok, status } = response;
    if (ok) return { ok, status, text: await read(response), error: null };
    const text = await response.text();
    return { ok, status, text, error: refusalIn(text, status) };
  } finally {
    limit.abort();
  }
}

function refusalIn(text, status) {
  return text.startsWith("{") ? JSON.parse(text).error : `The table could not do that (error ${status}).`;
}

// Asks after a job until its request has ended, and returns the job's id.
function watchProgress({ signal, heard }, onProgress) {
  const job = crypto.getRandomValues(new Uint32Array(2)).join("-");
  async function ask() {
    const answer = await request(`progress?job=${job}`, { signal }).catch(() => null);
    if (signal.aborted) return;
    if (answer?.ok) {
      heard();
      onProgress(JSON.parse(answer.text));
    }
    setTimeout(ask, PROGRESS_MS);
  }
  setTimeout(ask, PROGRESS_MS);
  return job;
}

// Calls `onFrame(frame, first)` with the whole screen whenever it changes; `first` marks a new connection's.
// Calls `onState` with "online", "offline" or, when the link's key is no longer good, "revoked".
export async function follow(path, { onFrame, onState }) {
  await sleep(0); // the page's scripts finish setting up before the first frame
  const recalled = recallFrame(path);
  if (recalled) onFrame(recalled, true);
  for (;;) {
    await whenReady();
    await whenVisible();
    if ((await listen(path, onFrame, onState)) === "revoked") return onState("revoked");
    if (document.hidden) continue;
    onState("offline");
    await sleep(RECONNECT_MS);
  }
}

async function whenVisible() {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}

// Follows one connection to its end. Browsers allow six to a host, so a hidden tab gives its own up.
async function listen(path, onFrame, onState) {
  const limit = silenceLimit(STREAM_TIMEOUT_MS);
  document.addEventListener("visibilitychange", limit.abort);
  const response = await send(path, { signal: limit.signal }).catch(() => null);
  let regions = null;
  if (response?.ok) {
    for await (const line of linesOf(response)) {
      limit.heard();
      if (!line.startsWith("data: ")) continue;
      const first = regions === null;
      const frame = JSON.parse(line.slice("data: ".length));
      frame.regions = regions = { ...regions, ...frame.regions };
      if (first) onState("online");
      // As its own task, so that a fault in drawing one frame does not end the stream.
      queueMicrotask(() => onFrame(frame, first));
      noteFrame(path, frame);
    }
  }
  document.removeEventListener("visibilitychange", limit.abort);
  limit.abort();
  return response?.status === 401 ? "revoked" : "ended";
}

async function* linesOf(response) {
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (;;) {
    const { done, value } = await reader.read().catch(() => ({ done: true }));
    if (done) return;
    const lines = (unfinished + decoder.decode(value, { stream: true })).split("\n");
    unfinished = lines.pop();
    yield* lines;
  }
}
