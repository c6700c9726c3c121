// The command box, with the preview beneath it and the completions above it.
import { $ } from "../live.js";
import { element } from "../morph.js";
import { request } from "../transport.js";

export const box = $("box");

// Whole lines that Tab goes through, each with a label: completions, or the readings of an unclear line.
let choices = [];
let place = -1;
let hints = 0;

export function write(text) {
  if (box.value !== text) {
    box.value = text;
    if (text) box.scrollLeft = box.scrollWidth;
  }
  sessionStorage.draft = text;
  $("refusal").textContent = "";
  hint();
}

export const withoutBackticks = (text) => text.replace(/`([^`]*)`/g, "“$1”");

async function hint() {
  const [asked, command] = [++hints, box.value];
  let answer = { completions: [], preview: "" };
  if (command.trim()) {
    const response = await request("hint", { body: JSON.stringify({ command }), timeout: 2000 }).catch(() => null);
    if (response?.ok) answer = JSON.parse(response.text);
  }
  if (asked !== hints) return;
  const short = answer.command && answer.command !== command.trim() ? [element("code", answer.command)] : [];
  $("preview").replaceChildren(...short, withoutBackticks(answer.preview).replace(/\n/g, " "));
  $("preview").className = answer.ready ? "ready" : "";
  offer(answer.completions);
}

export function offer(list, at = -1) {
  [choices, place] = [list, at];
  const buttons = list.map(({ word, line }, index) =>
    element("button", word, { type: "button", tabindex: -1, "data-write": line, "aria-pressed": index === at }),
  );
  $("completions").replaceChildren(...buttons);
}

export const hasChoices = () => choices.length > 0;

// The line that Tab puts in the box, and whether it was the only one.
export function nextChoice() {
  hints++;
  offer(choices, (place + 1) % choices.length);
  return { line: choices[place].line, only: choices.length === 1 };
}

// On a touch screen that would raise the keyboard over the pad.
export function backToBox() {
  if (matchMedia("(pointer: fine)").matches) box.focus();
}

document.addEventListener("shown", () => box.value && hint());

write(box.value || (sessionStorage.draft ?? ""));
