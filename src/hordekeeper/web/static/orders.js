// Sends commands one at a time, each with an id, so that a retry applies once.
import { $, latest, setOnline, show } from "./live.js";

const RETRY_MS = 1000;

latest.fight ??= Number(document.querySelector(".table").dataset.fight) || null;

const waiting = JSON.parse(sessionStorage.waiting ?? "[]");
let queue = Promise.resolve();

export const post = (path, body) => fetch(path, { method: "POST", body });
const store = () => (sessionStorage.waiting = JSON.stringify(waiting));

export function say(command) {
  const order = { command, id: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  waiting.push(order);
  store();
  return enqueue(order);
}

function enqueue(order) {
  return (queue = queue.then(() => deliver(order)));
}

async function deliver(order) {
  order.fight ??= latest.fight;
  let answer;
  while (!answer) {
    try {
      answer = await (await post("/say", JSON.stringify(order))).text();
    } catch {
      setOnline(false);
      complain(`Waiting to send: ${waiting.map(({ command }) => command).join(" · ")}`);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  waiting.shift();
  store();
  const frame = answer.startsWith("{") ? JSON.parse(answer) : { error: answer };
  complain(frame.error ?? "");
  if (!frame.error && frame.revision >= latest.revision) show(frame);
  return !frame.error;
}

export function complain(message) {
  $("refusal").textContent = $("panel-status").textContent = "";
  $($("panel").open ? "panel-status" : "refusal").textContent = message.replaceAll(/`([^`]*)`/g, "“$1”");
}

waiting.forEach(enqueue);
