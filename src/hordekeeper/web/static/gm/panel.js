// The panel that opens over the GM's screen.
import { $, frame } from "../live.js";
import { morph, parse } from "../morph.js";
import { request } from "../transport.js";
import { backToBox, box } from "./box.js";
import { tell } from "./notices.js";
import { whenSent } from "./queue.js";

export const panel = $("panel");
export { tell };

const UNREACHABLE = "The table cannot be reached. Try again in a moment.";
const WAIT_FOR_QUEUE_MS = 1000;

// The last copy of each panel that the page asks for as it loads, so that it opens at once, and with no connection.
const copies = new Map();
let shownPath = null;
let loading = new AbortController();

const mayDiscard = () => !panel.querySelector("[data-unsaved]") || confirm("Throw away what you have not saved?");

function open() {
  if (panel.open) return;
  $("panel-body").replaceChildren();
  // Chromium would give the focus back to the box without a caret, and it would then take no keys.
  box.blur();
  panel.showModal();
}

function fill(html, path) {
  shownPath = path;
  open();
  $("panel-body").replaceChildren(prepared(html));
  panel.classList.toggle("wide", Boolean(panel.querySelector("[data-wide]")));
  panel.classList.toggle("narrow", Boolean(panel.querySelector("[data-narrow]")));
  panel.scrollTop = 0;
  const first = matchMedia("(pointer: fine)").matches && panel.querySelector("[data-first]");
  (first || panel.querySelector("[data-close]")).focus();
}

// Only the browser knows her time zone.
function prepared(html) {
  const content = parse(html);
  for (const time of content.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
  return content;
}

// A panel that comes with every frame.
export function openRegion(name) {
  loading.abort();
  fill(frame.regions[name], name);
  tell("");
}

// Resolves to whether the panel was filled. If not, it says why and keeps what it held.
export async function openPanel(path, { body } = {}) {
  loading.abort();
  const { signal } = (loading = new AbortController());
  open();
  tell("");
  if (body === undefined && copies.has(path)) {
    fill(copies.get(path), path);
    refresh();
    return true;
  }
  panel.setAttribute("aria-busy", true);
  $("panel-progress").removeAttribute("value");
  await Promise.race([whenSent(), new Promise((resolve) => setTimeout(resolve, WAIT_FOR_QUEUE_MS))]);
  const onProgress = (part) => part && ($("panel-progress").value = part);
  const answer = await request(path, { body, signal, onProgress }).catch(() => ({ error: UNREACHABLE }));
  if (signal.aborted) return false;
  panel.removeAttribute("aria-busy");
  if (answer.ok) fill(answer.text, body === undefined ? path : null);
  else tell(answer.error);
  return Boolean(answer.ok);
}

export const switchPanel = (path) => mayDiscard() && openPanel(path);

export function closePanel() {
  if (!mayDiscard()) return;
  panel.close();
  backToBox(); // the `close` event can come after her next key
}

// Resolves to the answer's text, or to null once it has said why there is none.
export async function attempt(asked) {
  const answer = await asked.catch(() => ({ error: UNREACHABLE }));
  if (!answer.ok) tell(answer.error);
  return answer.ok ? answer.text : null;
}

async function fetchCopy(path) {
  const answer = await request(path).catch(() => null);
  return answer?.ok ? answer.text : null;
}

// Only the parts marked as live follow the fight, so that a half-filled form stays as it is.
export async function refresh() {
  const path = shownPath;
  if (!panel.open || !path || !panel.querySelector("[data-live]")) return;
  const html = frame.regions[path] ?? (await fetchCopy(path));
  if (html === null) return;
  if (copies.has(path)) copies.set(path, html);
  if (path !== shownPath) return;
  const [parts, fresh] = [panel, prepared(html)].map((root) => root.querySelectorAll("[data-live]"));
  if (parts.length === fresh.length) fresh.forEach((part, place) => morph(parts[place], part));
  else fill(html, path);
}

// Browsers let a second Esc through a prevented `cancel`, so the key itself is taken.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !panel.open) return;
  event.preventDefault();
  closePanel();
});
panel.addEventListener("cancel", (event) => mayDiscard() || event.preventDefault());
panel.addEventListener("close", () => {
  loading.abort();
  panel.removeAttribute("aria-busy");
  if (panel.open) return;
  shownPath = null;
  $("panel-body").replaceChildren();
  backToBox();
});

// Only a press that both begins and ends beside the panel closes it.
let pressed = null;
panel.addEventListener("pointerdown", ({ target }) => (pressed = target));
panel.addEventListener("click", ({ target }) => {
  if (target === panel && pressed === panel && !panel.querySelector("[data-unsaved]")) panel.close();
});

document.addEventListener("shown", refresh);
document.addEventListener("shown", keepCopies, { once: true });

async function keepCopies() {
  for (const path of panel.dataset.copies.split(" ")) {
    const html = await fetchCopy(path);
    if (html !== null) copies.set(path, html);
  }
}
