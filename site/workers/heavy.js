// A worker for heavy work: a second Python, with NumPy and without the store.
import { markAlive, newId } from "../shared.js";
import { importQuickly, startPython } from "./python.js";

async function start() {
  const id = newId();
  await markAlive(id);
  postMessage({ alive: id });
  const python = await startPython(["table.bin", "heavy.bin"]);
  const { execute } = python.pyimport("hordekeeper.web.workers");
  // Imported now, because work that is dropped has only a moment to end before its worker is killed.
  importQuickly(python, "hordekeeper.web.forecast.panels");
  onmessage = ({ data }) => execute(python.toPy(data), (message) => postMessage(message.toJs()));
  postMessage("ready");
}

start().catch((error) => {
  console.error(error);
  close();
});
