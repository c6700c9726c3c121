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
  const preview = withoutBackticks(answer.preview);
  const alreadySaid = preview === $("refusal").textContent;
  $("preview").replaceChildren(...short, alreadySaid ? "" : preview.replace(/\n/g, " "));
  $("preview").className = answer.ready ? "ready" : "";
  offer(answer.completions);
}

// Long readings often differ only in their last words, so the opening that they share is cut short.
function differences(labels) {
  const split = labels.map((label) => label.split(" "));
  let shared = 0;
  while (split.length > 1 && split.every((words) => shared < words.length - 1 && words[shared] === split[0][shared])) shared++;
  return shared < 3 ? labels : split.map((words) => `… ${words.slice(shared - 1).join(" ")}`);
}

export function offer(list, at = -1) {
  [choices, place] = [list, at];
  const labels = differences(list.map(({ word }) => word));
  const buttons = list.map(({ line }, index) =>
    element("button", labels[index], { type: "button", tabindex: -1, "data-write": line, "aria-pressed": index === at }),
  );
  $("completions").replaceChildren(...buttons);
  document.body.classList.toggle("offering", list.length > 0);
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
