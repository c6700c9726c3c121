// Entering a command, and the keys that recall, complete and undo.
import { $ } from "../live.js";
import { box, hasChoices, nextChoice, offer } from "./box.js";
import { clearForNext, letGo, replaceWith } from "./pad.js";
import { say } from "./queue.js";

// The latest first. While she looks through them, `unfinished` keeps what she had typed.
const entered = [...document.querySelectorAll("#log code")].map((code) => code.textContent);
let recalled = -1;
let unfinished = "";

export function enter() {
  const command = box.value.trim();
  if (!command) return;
  entered.unshift(command);
  recalled = -1;
  const bringBack = clearForNext();
  say(command, {
    takeBack() {
      if (box.value) return false;
      bringBack();
      return true;
    },
  });
}

function recall(by) {
  if (recalled === -1) unfinished = box.value;
  recalled = Math.max(-1, Math.min(entered.length - 1, recalled + by));
  replaceWith(entered[recalled] ?? unfinished);
}

function complete() {
  const { line, only } = nextChoice();
  if (only) replaceWith(line);
  else box.value = line;
}

box.addEventListener("keydown", (event) => {
  if (event.key === "Tab" && !event.shiftKey && hasChoices()) complete();
  else if (event.key === "ArrowUp") recall(1);
  else if (event.key === "ArrowDown") recall(-1);
  else if (event.key === "Escape" && hasChoices()) offer([]);
  else if (event.key === "Escape") letGo();
  else return;
  event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  const { key, target, shiftKey, altKey, repeat } = event;
  const control = event.ctrlKey || event.metaKey;
  const inField = target.matches("input, select, textarea");
  if ($("panel").open || altKey) return;
  // While there is text to undo, Ctrl+Z is the browser's.
  if (control && /^[zy]$/i.test(key) && (!inField || (target === box && !box.value))) {
    event.preventDefault();
    if (!repeat) say(shiftKey || /y/i.test(key) ? "redo" : "undo");
  }
  // Typing anywhere goes to the box, so that a click never costs the next command.
  if (!control && !inField && /^\S$/.test(key)) box.focus();
});
