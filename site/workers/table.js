// The worker that runs the table. It starts Python on the stored files, and carries the tabs' requests to it.
import { RELEASE } from "../release.js";
import { markAlive, named, newId, whenGone } from "../shared.js";
import { startHeavyWorker } from "./heavy-client.js";
import { importQuickly, startPython } from "./python.js";
import { mirror, openStoredFiles } from "./storage.js";

const FOLDER = "/store";
const CRASHED = JSON.stringify({ error: "Hordekeeper had to restart. See whether that was done, and if not try again." });

const worker = newId();
const everyone = new BroadcastChannel(named("everyone"));
const requests = new BroadcastChannel(named("requests"));
const tabs = new Map();
const exchanges = new Map();
let state;

function announce(next) {
  state = { type: "state", worker, ...next };
  everyone.postMessage(state);
}

// Pyodide fetches its own files and reports no progress, so this counts the bytes of every fetch.
function reportLoading() {
  const plainFetch = fetch;
  let loaded = 0;
  async function count(response) {
    const reader = response.body.getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      loaded += chunk.value.length;
      const part = Math.min(1, Math.floor((50 * loaded) / RELEASE.bytesToStart) / 50);
      if (state.phase === "starting" && part > state.part) announce({ phase: "starting", part });
    }
  }
  self.fetch = async (...request) => {
    const response = await plainFetch(...request);
    if (!response.url.startsWith("blob:")) count(response.clone());
    return response;
  };
}

function channelTo(tab) {
  if (!tabs.has(tab)) {
    tabs.set(tab, new BroadcastChannel(named(tab)));
    whenGone(tab).then(() => {
      for (const exchange of exchanges.values()) if (exchange.tab === tab) exchange.abort();
    });
  }
  return tabs.get(tab);
}

// What Python knows as `javascript.Exchange`.
function exchangeFor({ tab, id, method, path, headers, body }) {
  const channel = channelTo(tab);
  const content = typeof body === "string" ? new TextEncoder().encode(body) : body;
  const exchange = {
    tab,
    method,
    path,
    headers: JSON.stringify({ ...headers, "content-length": String(content.size ?? content.length) }),
    started: false,
    read: async () => (content instanceof Blob ? new Uint8Array(await content.arrayBuffer()) : content),
    aborted: () => aborted,
    start(status, headers) {
      exchange.started = true;
      channel.postMessage({ id, head: { status, headers: JSON.parse(headers) } });
    },
    write: (chunk, more) => channel.postMessage({ id, chunk: chunk.toJs?.() ?? chunk, more }),
  };
  const aborted = new Promise((resolve) => (exchange.abort = resolve));
  return exchange;
}

async function hear(site, message) {
  if (message.type === "abort") return exchanges.get(message.id)?.abort();
  if (message.worker !== worker) return;
  const exchange = exchangeFor(message);
  exchanges.set(message.id, exchange);
  await site.answer(exchange);
  exchanges.delete(message.id);
}

// An error that gets this far has killed the interpreter. The tab that owns this worker starts another.
// Requests are refused first, or else the one that caused it would be sent again.
function crash() {
  for (const exchange of exchanges.values()) {
    if (exchange.started) continue;
    exchange.start(500, "{}");
    exchange.write(new TextEncoder().encode(CRASHED), false);
  }
  close();
}

async function start() {
  await markAlive(worker);
  postMessage({ alive: worker });
  everyone.onmessage = ({ data }) => data.type === "hello" && everyone.postMessage(state);
  announce({ phase: "starting", part: 0 });
  reportLoading();
  const [python, files] = await Promise.all([startPython(["table.bin"]), openStoredFiles()]);
  python.FS.mkdir(FOLDER);
  if (files) mirror(python.FS, FOLDER, files);
  const site = importQuickly(python, "hordekeeper.web.offline.site").Site(FOLDER, startHeavyWorker);
  requests.onmessage = ({ data }) => hear(site, data);
  self.onerror = self.onunhandledrejection = crash;
  postMessage({ failure: null });
  announce({ phase: "ready", stores: files !== null });
  site.warm_up().catch(console.error);
}

start().catch((error) => {
  const reason = error.message.trim().split("\n").at(-1); // the end of a traceback
  const unreadable = error.type === "StoreError";
  if (!unreadable) console.error(error);
  postMessage({ failure: { reason, unreadable } });
});
