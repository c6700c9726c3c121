// The command box, with its preview, completions and history, and the pad that writes in it.
import { $ } from "./live.js";
import { post, say } from "./orders.js";

export const box = $("box");
const history = [...document.querySelectorAll("#log code")].map((code) => code.textContent);

let lead = "", recalled = -1, completions = [], chosen = -1, hints = 0;

export function write(text) {
  box.value = sessionStorage.draft = text;
  $("refusal").textContent = "";
  box.scrollLeft = box.scrollWidth;
  hint();
}

async function hint() {
  const [asked, command] = [++hints, box.value];
  let answer = { completions: [], preview: "" };
  if (command.trim()) {
    const response = await post("/hint", JSON.stringify({ command })).catch(() => null);
    if (response?.ok) answer = await response.json();
  }
  if (asked !== hints) return;
  $("preview").textContent = answer.preview.replaceAll("`", "").replaceAll("\n", " ");
  $("preview").className = answer.ready ? "ready" : "";
  offer(answer.completions);
}

function offer(list, at = -1) {
  [completions, chosen] = [list, at];
  $("completions").replaceChildren(
    ...list.map(({ word, line }, place) => {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: word, tabIndex: -1 });
      Object.assign(button.dataset, { write: line });
      button.ariaPressed = place === at;
      return button;
    }),
  );
}

export async function submit() {
  const command = box.value.trim();
  if (!command) return;
  history.unshift(command);
  [lead, recalled] = ["", -1];
  write("");
  openTab("damage");
  if (!(await say(command)) && !box.value) box.value = sessionStorage.draft = command;
}

box.addEventListener("input", () => {
  sessionStorage.draft = box.value;
  $("refusal").textContent = "";
  hint();
});

box.addEventListener("keydown", (event) => {
  if (event.key === "Tab" && !event.shiftKey && completions.length) {
    offer(completions, (chosen + 1) % completions.length);
    if (completions.length === 1) write(completions[0].line);
    else box.value = completions[chosen].line;
  } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    recalled = Math.max(-1, Math.min(history.length - 1, recalled + (event.key === "ArrowUp" ? 1 : -1)));
    write(history[recalled] ?? "");
  } else if (event.key === "Escape") {
    if (completions.length) offer([]);
    else write("");
  } else return;
  event.preventDefault();
});

// Typing anywhere goes to the box, so that a click never costs the next command.
document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  const typing = /^\S$/.test(key) && !ctrlKey && !metaKey && !altKey;
  if (typing && !$("panel").open && !target.matches("input, select, textarea")) box.focus();
});

// On a touch screen that would raise the keyboard over the pad.
export function backToBox() {
  if (matchMedia("(pointer: fine)").matches) box.focus();
}

export function setLead(words) {
  const rest = (box.value.startsWith(lead) ? box.value.slice(lead.length) : box.value).trimStart();
  write(`${(lead = words)} ${rest}`.trimStart());
}

export function openTab(tab) {
  if (tab === "attack" || lead === "attack") setLead(tab === "attack" ? tab : "");
  $("pad").dataset.tab = tab;
  for (const button of $("pad").querySelectorAll(".tabs button")) button.ariaPressed = button.dataset.tab === tab;
  $("chips").scrollTop = 0;
}

document.addEventListener("shown", () => box.value && hint());

if (!box.value) write(sessionStorage.draft ?? "");
