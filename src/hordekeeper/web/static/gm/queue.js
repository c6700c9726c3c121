// Sends commands one at a time until each is answered. An order has an id, so that sending it again applies it once,
// and the number of its fight, so that it never reaches another. It is kept in the browser until it is answered.
import { $, frame, show } from "../live.js";
import { request } from "../transport.js";
import { showRefusal, showWaiting, tell } from "./notices.js";
import { showAnswer } from "./result.js";

const PATIENCE_MS = 1000;
const TIMEOUT_MS = 2500;
const RETRY_MS = 500;
// Every table on one address shares its localStorage, so the page's folder is part of the key.
const KEY = `order ${new URL(".", location).pathname} `;

const waiting = [];
let queue = Promise.resolve();
let entered = 0;

const keep = (order) => localStorage.setItem(KEY + order.id, JSON.stringify(order));
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Resolves to whether the command was carried out. `takeBack` puts a refused one back where it was entered, and
// returns whether it could.
export function say(command, { takeBack } = {}) {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  entered = Math.max(entered + 1, Date.now());
  const order = { command, id, fight: frame.fight ?? 0, entered };
  keep(order);
  tell("");
  return enqueue(order, takeBack);
}

export const isWaiting = (command) => waiting.some((order) => order.command === command);
export const whenSent = () => queue;

function enqueue(order, takeBack) {
  waiting.push(order);
  if ($("waiting").textContent) showWaiting(waiting);
  const done = queue.then(() => deliver(order, takeBack));
  queue = done.catch(console.error);
  return done;
}

async function deliver(order, takeBack) {
  const patience = setTimeout(() => showWaiting(waiting), PATIENCE_MS);
  const shown = frame;
  const { ok, text, error } = await answerTo(order, shown.revision);
  clearTimeout(patience);
  const late = Boolean($("waiting").textContent);
  localStorage.removeItem(KEY + order.id);
  waiting.shift();
  if (late) showWaiting(waiting);
  const answer = text.startsWith("{") ? JSON.parse(text) : {};
  if (!ok) {
    const atOnce = !late && !waiting.length;
    showRefusal(order.command, { ...answer, error }, atOnce && (takeBack?.() ?? true));
    return false;
  }
  followOwnSwitch(order, answer.opened);
  if (answer.revision > frame.revision) show({ ...answer, regions: { ...shown.regions, ...answer.regions } });
  showAnswer(answer);
  return true;
}

async function answerTo({ command, id, fight }, shown) {
  const body = JSON.stringify({ command, id, fight, shown });
  for (;;) {
    const answer = await request("say", { body, timeout: TIMEOUT_MS }).catch(() => null);
    if (answer) return answer;
    showWaiting(waiting);
    await sleep(RETRY_MS);
  }
}

// What she entered behind her own `fight new` is meant for the new fight.
function followOwnSwitch(order, opened) {
  for (const later of waiting.filter(({ fight }) => fight === order.fight)) {
    later.fight = opened ?? 0;
    keep(later);
  }
}

const left = Object.keys(localStorage).filter((key) => key.startsWith(KEY));
const orders = left.map((key) => JSON.parse(localStorage[key]));
for (const order of orders.sort((one, other) => one.entered - other.entered)) enqueue(order, () => false);
