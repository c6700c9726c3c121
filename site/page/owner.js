// One tab at a time runs the table's worker. When that tab closes, the next in line takes over.
import { named, whenGone } from "../shared.js";
import { announce, hasOtherTabs, isOnlyInMemory, onOtherTab } from "./channel.js";

export let isOwner = false;

let candidacy;

export function standForOwner() {
  queue();
  // Phones and tablets put hidden tabs to sleep, so there a hidden tab leaves the table to the others.
  if (matchMedia("(pointer: coarse)").matches) {
    document.addEventListener("visibilitychange", followVisibility);
    onOtherTab(followVisibility);
  }
}

async function followVisibility() {
  const hasOthers = await hasOtherTabs();
  if (isOwner && isOnlyInMemory()) return; // the fights would go with this tab's worker
  if (document.hidden && hasOthers) candidacy.abort();
  else if (!document.hidden && candidacy.signal.aborted) queue();
}

function queue() {
  candidacy = new AbortController();
  const { signal } = candidacy;
  navigator.locks.request(named("owner"), { signal }, () => own(signal)).catch((error) => {
    if (!signal.aborted) throw error;
  });
}

// A worker that dies is replaced. One that cannot start is not, since the next would fare no better.
async function own(signal) {
  isOwner = true;
  let failure = null;
  while (!failure && !signal.aborted) failure = await runWorker(signal);
  isOwner = false;
  if (!signal.aborted) announce({ type: "state", phase: "failed", ...failure });
}

// Resolves when the worker has ended: with why, if it never started.
async function runWorker(signal) {
  const worker = new Worker(new URL("../workers/table.js", import.meta.url), { type: "module", name: "table" });
  let failure = { reason: "Its files did not load." };
  await new Promise((ended) => {
    signal.onabort = worker.onerror = ended;
    worker.onmessage = ({ data }) => {
      if (data.alive) whenGone(data.alive).then(ended);
      else failure = data.failure;
      if (data.failure) ended();
    };
  });
  worker.terminate();
  return failure;
}
