// The GM's controls. Each one only writes or sends a command; the rules and the wording stay on the server.
import { backToBox, box, openTab, setLead, submit, write } from "./box.js";
import { $ } from "./live.js";
import { parse } from "./morph.js";
import { complain, post, say } from "./orders.js";
import { fetched, fill, panel, upload } from "./panels.js";

// Everything that a button can do, by its data attribute.

const BUTTONS = {
  async say(command, button) {
    if ((await say(command)) && "closes" in button.dataset) panel.close();
  },
  key: (key) => write(box.value + key),
  word: (word) => write(`${box.value.trimEnd()} ${word} `.trimStart()),
  erase: () => write(box.value.replace(/(\d|"[^"]*"|[^\s\d]+)\s*$/, "")),
  tab: openTab,
  lead: setLead,
  write(text) {
    panel.close();
    write(text);
    box.focus();
  },
  fill(selector, button) {
    button.form.querySelector(selector).value = button.value;
  },
  open: (path) => fill(fetch(path), path),
  post: (path) => fill(post(path)),
  close: () => panel.close(),
  copy(id) {
    $(id).select();
    // The clipboard API is withheld from plain HTTP on a local network.
    complain(document.execCommand("copy") ? "Copied." : "Copy the selected text.");
  },
  themeSwitch() {
    const dark = getComputedStyle(document.documentElement).colorScheme === "dark";
    document.documentElement.dataset.theme = localStorage.theme = dark ? "light" : "dark";
  },
};

document.addEventListener("click", ({ target, detail }) => {
  if (target === panel) return panel.close();
  const button = target.closest("button");
  if (!button || (button.dataset.confirm && !confirm(button.dataset.confirm))) return;
  for (const [name, value] of Object.entries(button.dataset)) BUTTONS[name]?.(value, button);
  // After a mouse click, Enter belongs to the command box and must not press the button again.
  if (detail && !panel.open && !button.closest("[data-command]")) backToBox();
});

// A form's command is its own words, then those of each field that is filled in.
function commandOf(form, submitter) {
  const words = [...form.querySelectorAll("[data-words]")].map((field) => {
    const { words } = field.dataset;
    const value = field.type === "checkbox" ? field.checked && "on" : field.value.trim();
    const safe = words.includes('"{}"') ? value.replaceAll(/["“”]/g, "'") : value;
    return value && words.replace("{}", () => safe);
  });
  return [form.dataset.command, submitter?.value, ...words].filter(Boolean).join(" ");
}

function draftsOf(form) {
  return [...form.querySelectorAll("fieldset")].map(({ elements: { text, was, replace, skip } }) => (
    { text: text.value, was: was.value, replace: !!replace?.checked, skip: !!skip?.checked }
  ));
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  if (form.id === "command") submit();
  else if (form.dataset.paste) fill(post(form.dataset.paste, form.querySelector("textarea").value));
  else if ("drafts" in form.dataset) fill(post(submitter.value, JSON.stringify(draftsOf(form))));
  else if (await say(commandOf(form, submitter))) {
    form.reset();
    if ("closes" in form.dataset) panel.close();
    else if (form.contains(document.activeElement)) form.elements[0].focus();
  }
});

document.addEventListener("change", async ({ target: field }) => {
  if (field.dataset.upload && field.files.length) upload(field.dataset.upload, [...field.files]);
  if (!field.dataset.set) return;
  field.dataset.sent = field.value;
  // The screen never shows a figure that was not saved.
  if (!field.value || !(await say(`${field.dataset.set} ${field.value}`))) field.value = field.defaultValue;
});

// A figure is typed over, not added to, and Enter hands the keyboard back to the command box.
document.addEventListener("focusin", ({ target }) => target.dataset?.set && target.select());
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.dataset?.set || panel.open) return;
  event.preventDefault();
  event.target.blur();
  backToBox();
});
panel.addEventListener("close", backToBox);

document.addEventListener("input", async ({ target: field }) => {
  if (!field.dataset.search) return;
  const words = field.value;
  const html = await fetched(fetch(`${field.dataset.search}?q=${encodeURIComponent(words)}`));
  if (html !== null && field.value === words) $(field.dataset.into)?.replaceChildren(parse(html));
});

document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  const files = [...event.dataTransfer.files];
  if (!files.length) return;
  event.preventDefault();
  upload(files[0].name.endsWith(".fight") ? "/fights/import" : "/bestiary/read", files);
});

document.addEventListener("shown", () => {
  $("result").scrollTop = 0;
  if (innerWidth >= 1000) document.querySelector(".horde.focused")?.scrollIntoView({ block: "nearest" });
  document.querySelector(".turns [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
});
