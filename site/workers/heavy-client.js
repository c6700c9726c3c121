// The table's handle on a worker for heavy work: what Python knows as `javascript.WebWorker`.
import { whenGone } from "../shared.js";

// Resolves once the worker is ready, or has died in the attempt.
export async function startHeavyWorker() {
  const worker = new Worker(new URL("heavy.js", import.meta.url), { type: "module", name: "heavy" });
  let inbox;
  const messages = new ReadableStream({ start: (controller) => (inbox = controller) }).getReader();
  const handle = {
    alive: true,
    send: (message) => worker.postMessage(message.toJs()),
    receive: async () => (await messages.read()).value,
    kill() {
      if (!handle.alive) return;
      handle.alive = false;
      worker.terminate();
      inbox.close();
    },
  };
  worker.onerror = (event) => {
    event.preventDefault(); // or the table's worker would take the error for its own
    handle.kill();
  };
  worker.onmessage = ({ data }) => {
    if (data.alive) whenGone(data.alive).then(handle.kill);
    else if (handle.alive) inbox.enqueue(data);
  };
  await handle.receive();
  return handle;
}
