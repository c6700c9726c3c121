// A tab's line to the table's worker, whichever tab that runs in.
import { markAlive, named, newId, whenGone } from "../shared.js";

const tab = `tab-${newId()}`;
const everyone = new BroadcastChannel(named("everyone"));
const requests = new BroadcastChannel(named("requests"));
const answers = new BroadcastChannel(named(tab));
const exchanges = new Map();
const listeners = new Set();

// The phase is "starting" (with the `part` loaded), "ready" (with `worker`, and `stores`) or "failed" (with `reason`).
let state = { phase: "starting", part: 0 };

export function onState(listener) {
  listeners.add(listener);
  listener(state);
  return () => listeners.delete(listener);
}

function setState(next) {
  state = next;
  for (const listener of listeners) listener(state);
}

export const isOnlyInMemory = () => state.stores === false;

export async function whenReady() {
  if (state.phase === "ready") return;
  let stop;
  await new Promise((resolve) => (stop = onState(({ phase }) => phase === "ready" && resolve())));
  stop();
}

export async function join() {
  await markAlive(tab);
  everyone.onmessage = ({ data }) => hear(data);
  everyone.postMessage({ type: "hello" });
}

export async function hasOtherTabs() {
  const { held } = await navigator.locks.query();
  return held.some(({ name }) => name.startsWith(named("tab-")) && name !== named(tab));
}

export function onOtherTab(listener) {
  everyone.addEventListener("message", ({ data }) => data.type === "hello" && listener());
}

// A message to every tab, this one included.
export function announce(message) {
  everyone.postMessage(message);
  hear(message);
}

function hear(message) {
  if (message.type === "reload") location.reload();
  if (message.type !== "state" || (state.phase === "ready" && message.worker === state.worker)) return;
  setState(message);
  if (message.phase === "ready") whenGone(message.worker).then(() => lose(message.worker));
}

function lose(worker) {
  if (state.worker === worker) setState({ phase: "starting", part: 0 });
  for (const exchange of exchanges.values()) {
    if (exchange.worker === worker) exchange.fail(new Error("The table's worker has stopped."));
  }
}

// Like fetch.
export function send(path, { method = "GET", headers = {}, body = "", signal }) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    if (state.phase !== "ready") throw new Error("The table is not running.");
    const id = newId();
    const { worker } = state;
    let writer;
    const stream = new ReadableStream({ start: (controller) => (writer = controller) });

    function receive({ head, chunk, more }) {
      if (head) return resolve(new Response(stream, head));
      writer.enqueue(chunk);
      if (more) return;
      exchanges.delete(id);
      writer.close();
    }

    function fail(error) {
      if (!exchanges.delete(id)) return;
      requests.postMessage({ type: "abort", id });
      writer.error(error);
      reject(error);
    }

    exchanges.set(id, { worker, receive, fail });
    signal.addEventListener("abort", () => fail(signal.reason));
    requests.postMessage({ type: "request", worker, tab, id, method, path, headers, body });
  });
}

answers.onmessage = ({ data }) => exchanges.get(data.id)?.receive(data);
