// Turns taps on rows, stat blocks and the pad into an action, and shows it in the command box.
import { $, frame, scrollSoon } from "../live.js";
import { element } from "../morph.js";
import * as actions from "./action.js";
import { box, write } from "./box.js";
import { optionOf, targetOf, verbOf } from "./controls.js";
import { choose, chosen, enlarge } from "./stage.js";

const DAMAGE = verbOf($("pad").querySelector('[data-tab="damage"]'));

// The action after each tap, so that ⌫ takes back one whole tap. Empty while the box is empty or holds typed text.
let steps = [];
// The rows tapped since the last command. A verb takes its targets from them.
let tapped = [];
// A page of verbs that she is looking through.
let browsing = null;

const last = (list) => list[list.length - 1];
const isNumbers = (text) => /^[\d\s]*$/.test(text);

// Typed text stands as the amount, so that a tap adds to it and never loses it.
function current() {
  if (steps.length) return last(steps);
  const targets = chosen && isNumbers(box.value) ? [chosen] : [];
  return { ...actions.begin(DAMAGE, targets), amount: box.value };
}

function step(action) {
  if (!steps.length) steps.push(current());
  steps.push(action);
  browsing = null;
  showAction();
}

function showAction() {
  const action = current();
  const nothingYet = action.verb === DAMAGE && !action.amount && !Object.keys(action.options).length;
  write(nothingYet ? "" : actions.commandOf(action));
  drawPad();
}

function carriedOver(verb, action) {
  const earlier = action.verb.many ? action.targets : tapped;
  const candidates = (earlier.length ? earlier : [chosen]).filter(Boolean);
  const fitting = candidates.filter(({ id, kind }) => verb.carries.includes(kind) && id !== verb.actor);
  return (verb.many && !verb.last_only ? fitting : fitting.slice(-1)).map(({ amount, options, ...target }) => target);
}

export function tapVerb(button) {
  const [verb, action] = [verbOf(button), current()];
  step(actions.withVerb(action, verb, carriedOver(verb, action)));
  $("panel").close();
  if (document.body.classList.contains("enlarged")) enlarge(false);
}

// A row's own button for its usual attack.
const attackButton = (target) => $(`row-${target.id}`)?.querySelector("[data-verb]");

export function tapTab(button) {
  const name = button.dataset.tab;
  const actingAlly = $("list").querySelector(".ally[aria-current] [data-verb]");
  if (name === "attack") return tapVerb((chosen && attackButton(chosen)) ?? actingAlly ?? button);
  if (name !== "damage" && button.dataset.verb) return tapVerb(button);
  const action = current();
  if (action.verb !== DAMAGE) step(actions.withVerb(action, DAMAGE, chosen ? [chosen] : []));
  browsing = name;
  drawPad();
}

export function tapTarget(button) {
  const [target, action] = [targetOf(button), current()];
  if (action.verb.many) {
    // After Attack, one of the attacker's own side is meant as the attacker.
    const attacker = action.verb.side === target.side && attackButton(target);
    return attacker ? tapVerb(attacker) : step(actions.withTarget(action, target));
  }
  const again = chosen?.words === target.words;
  tapped = again ? [] : [...tapped.filter(({ side, words }) => side === target.side && words !== target.words), target];
  choose(again ? null : target);
  if (steps.length || isNumbers(box.value)) step({ ...action, targets: again ? [] : [target] });
  else drawPad();
}

export function tapOption(button) {
  const rank = [...button.parentElement.children].indexOf(button);
  step(actions.withOption(current(), { ...optionOf(button), rank }));
}

export const tapKey = (key) => step(actions.withKey(current(), key));
export const tapJoint = (joint) => step(actions.withJoint(current(), joint));
export const tapScope = (words) => step(actions.withScope(current(), words));

export function erase() {
  if (steps.length < 2) return replaceWith(box.value.replace(/(\d|"[^"]*"|[^\s\d]+)\s*$/, ""));
  steps.pop();
  const { verb, targets } = current();
  if (!verb.many) choose(targets[0] ?? null);
  showAction();
}

// Puts text in the box in place of the action, and returns a function that brings back what was there.
export function replaceWith(text) {
  const before = { steps, text: box.value };
  const wasInUse = steps.length || browsing;
  [steps, tapped, browsing] = [[], [], null];
  write(text);
  if (wasInUse) drawPad();
  return () => {
    steps = before.steps;
    write(before.text);
    drawPad();
  };
}

// A foe stays chosen while the commands are about it. A friend does not: the next bare number is for the enemy.
export function clearForNext() {
  const stays = chosen?.side === "foe" && box.value.includes(chosen.words);
  const bringBack = replaceWith("");
  if (chosen && !stays) letGo();
  return bringBack;
}

export function letGo() {
  if (steps.length || !box.value) choose(null);
  replaceWith("");
  drawPad();
}

function press(selector, isPressed) {
  for (const button of document.querySelectorAll(selector)) {
    const pressed = String(Boolean(isPressed(button)));
    if (button.getAttribute("aria-pressed") !== pressed) button.setAttribute("aria-pressed", pressed);
  }
}

function drawPad() {
  const action = current();
  const { verb, targets, scope } = action;
  const page = $(`chips-${browsing ?? verb.page}`);
  if (page.hidden) scrollSoon($("choices"));
  for (const other of $("chips").children) other.toggleAttribute("hidden", other !== page);

  const marked = steps.length ? targets : [chosen].filter(Boolean);
  const options = Object.values(actions.inScope(action).options ?? {});
  press("[data-tab]", (button) => button.dataset.tab === page.dataset.under);
  press("[data-target]", (button) => marked.some(({ words }) => words === targetOf(button).words));
  press("[data-option]", (button) => options.some(({ words }) => words === optionOf(button).words));
  press("[data-verb]:not([data-tab])", (button) => verbOf(button) === verb);

  const scopes = (verb.each ? targets : []).map(({ words, name }) =>
    element("button", name, { type: "button", "data-scope": words, "aria-pressed": words === scope, "aria-label": `Only ${name}` }),
  );
  $("scopes").replaceChildren(...scopes);
  const example = frame.starting ? "add 40 skeletons" : "12, fireball 28, attack";
  box.placeholder = chosen ? `Damage to ${chosen.name}` : example;
  document.body.classList.toggle("building", steps.length > 0 || browsing !== null);
}

// A typed digit is a key of the pad while there is an action, or a chosen target, for it to go to.
box.addEventListener("beforeinput", (event) => {
  const atEnd = box.selectionStart === box.value.length;
  const hasPlace = steps.length || (chosen && !box.value);
  if (!/^\d$/.test(event.data) || !atEnd || !hasPlace) return;
  event.preventDefault();
  tapKey(event.data);
});
box.addEventListener("input", () => replaceWith(box.value));

document.addEventListener("shown", () => {
  // A choice with nothing more to it goes when the stage lets it go.
  if (!box.value) steps = [];
  if (!chosen) tapped = [];
  drawPad();
});
