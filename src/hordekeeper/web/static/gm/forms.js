// Forms that say a command, figures that are saved as they are changed, and search fields.
import { $ } from "../live.js";
import { parse } from "../morph.js";
import { request } from "../transport.js";
import { backToBox } from "./box.js";
import { targetOf } from "./controls.js";
import { enter } from "./keyboard.js";
import { attempt, panel, refresh, tell } from "./panel.js";
import { say } from "./queue.js";

// A form's command is its own words, then those of each field that is filled in.
function commandOf(form, submitter) {
  const words = [...form.querySelectorAll("[data-words]")].map((field) => {
    const { words, unless } = field.dataset;
    let value = field.type === "checkbox" ? field.checked && "on" : field.value.trim();
    if (submitter?.name && submitter.name === field.name) value = submitter.value;
    if (!value || value === unless) return "";
    const safe = words.includes('"{}"') ? value.replace(/["“”]/g, "'") : value;
    return words.replace("{}", () => safe);
  });
  return [form.dataset.command, ...words, form.dataset.ending].filter(Boolean).join(" ");
}

// `pc` changes a character who is already there, which a form for a new one must not do unasked.
function isMeant(form) {
  const name = form.querySelector("[data-new-name]")?.value.trim();
  if (!name) return true;
  const same = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });
  const rows = [...$("list").querySelectorAll("[data-target]")].map(targetOf);
  const known = rows.find((row) => row.kind === "character" && same.compare(row.name, name) === 0);
  return !known || confirm(`${known.name} is already in the party. Replace ${known.name}'s figures with these?`);
}

async function sayAndClose(form, command) {
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", true);
  const done = await say(command);
  form.removeAttribute("aria-busy");
  if (!done) return;
  form.reset();
  panel.close();
  backToBox();
}

// The form is cleared at once, so that she can type the next one without waiting.
function sayAndClear(form, command) {
  const fields = [...form.querySelectorAll("input")];
  const values = fields.map((field) => field.value);
  form.reset();
  if (form.contains(document.activeElement)) fields[0]?.focus();
  say(command, {
    takeBack() {
      if (fields.some((field) => field.value !== field.defaultValue)) return false;
      fields.forEach((field, place) => (field.value = values[place]));
      return true;
    },
  });
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.id !== "command" && !("command" in form.dataset)) return;
  event.preventDefault();
  if (form.id === "command") enter();
  else if ("closes" in form.dataset) sayAndClose(form, commandOf(form, submitter));
  else if (isMeant(form)) sayAndClear(form, commandOf(form, submitter));
});

// The screen never shows a figure that was not saved.
async function saveFigure(field) {
  const { set, most, tooMany, ifEmpty } = field.dataset;
  const value = field.value.trim() || ifEmpty;
  field.dataset.sent = field.value;
  if (most && Number(value) > Number(most)) tell(tooMany);
  else if (value && (await say(`${set} ${value}`))) return;
  field.value = field.defaultValue;
  refresh();
}

document.addEventListener("change", ({ target: field }) => {
  if (field.dataset.set) saveFigure(field);
  if ("singly" in field.dataset && field.checked) comeSingly(field.form);
});

// Leaders come one at a time, unless she has given a number.
export function comeSingly(form) {
  const { count } = form.elements;
  if (count.value === count.defaultValue) count.value = 1;
}

// A figure is typed over, not added to, and Enter hands the keyboard back to the command box.
document.addEventListener("focusin", ({ target }) => target.matches("input[data-set]") && target.select());
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.dataset.set || panel.open) return;
  event.preventDefault();
  event.target.blur();
  backToBox();
});

document.addEventListener("input", async ({ target: field }) => {
  if (!field.dataset.search) return;
  const words = field.value;
  const html = await attempt(request(`${field.dataset.search}?q=${encodeURIComponent(words)}`));
  if (html !== null && field.value === words) $(field.dataset.into)?.replaceChildren(parse(html));
});
