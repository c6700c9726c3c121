// Keeps a page in step with the table, which sends frames: named regions of HTML.
import { morph, parse } from "./morph.js";
import { follow } from "./transport.js";

const TROUBLE = {
  offline: "Connection lost. Reconnecting…",
  revoked: "This link no longer works. Ask the GM's computer for a new one.",
};

export const $ = (id) => document.getElementById(id);

// The frame on the screen. Until the first arrives, the page holds one that the server drew.
export let frame = { regions: {}, revision: -1, fight: Number(document.body.dataset.fight) };

const drawn = new WeakMap();

export function draw(element, html) {
  if (drawn.get(element) !== html) morph(element, parse(html));
  drawn.set(element, html);
}

// Scrolling at once would lay the page out before every change has been made.
export function scrollSoon(element, top = () => 0) {
  requestAnimationFrame(() => (element.scrollTop = top()));
}

export function show(next) {
  frame = next;
  for (const element of document.querySelectorAll("[data-region]")) draw(element, frame.regions[element.id]);
  document.dispatchEvent(new CustomEvent("shown", { detail: frame }));
}

document.documentElement.dataset.theme = localStorage.theme ?? "";

follow(document.body.dataset.stream, {
  onFrame(next, first) {
    // A command's own answer may have got here first.
    if (first || next.revision === null || next.revision > frame.revision) show(next);
  },
  onState(state) {
    $("connection").textContent = TROUBLE[state] ?? "";
  },
});
