// The GM's controls. Each one only writes or sends a command; the rules and the wording stay on the server.
import { latest, morph, parse, setOnline, show } from "./live.js";

const $ = (id) => document.getElementById(id);
const [box, pad, panel] = [$("box"), $("pad"), $("panel")];
const RETRY_MS = 1000;

latest.fight ??= Number(document.querySelector(".table").dataset.fight) || null;

// Sending. Commands go one at a time, each with an id, so that a retry applies once.

const waiting = JSON.parse(sessionStorage.waiting ?? "[]");
const history = [...document.querySelectorAll("#log code")].map((code) => code.textContent);
let queue = Promise.resolve();

const post = (path, body) => fetch(path, { method: "POST", body });
const store = () => (sessionStorage.waiting = JSON.stringify(waiting));

function say(command) {
  const order = { command, id: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  waiting.push(order);
  store();
  return enqueue(order);
}

function enqueue(order) {
  return (queue = queue.then(() => deliver(order)));
}

async function deliver(order) {
  order.fight ??= latest.fight;
  let answer;
  while (!answer) {
    try {
      answer = await (await post("/say", JSON.stringify(order))).text();
    } catch {
      setOnline(false);
      complain(`Waiting to send: ${waiting.map(({ command }) => command).join(" · ")}`);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  waiting.shift();
  store();
  const frame = answer.startsWith("{") ? JSON.parse(answer) : { error: answer };
  complain(frame.error ?? "");
  if (!frame.error && frame.revision >= latest.revision) show(frame);
  return !frame.error;
}

function complain(message) {
  $("refusal").textContent = $("panel-status").textContent = "";
  $(panel.open ? "panel-status" : "refusal").textContent = message.replaceAll(/`([^`]*)`/g, "“$1”");
}

// The command box.

let lead = "", recalled = -1, completions = [], chosen = -1, hints = 0;

function write(text) {
  box.value = sessionStorage.draft = text;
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
  if (command) $("refusal").textContent = "";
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

async function submit() {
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
  if (typing && !panel.open && !target.matches("input, select, textarea")) box.focus();
});

// On a touch screen that would raise the keyboard over the pad.
function backToBox() {
  if (matchMedia("(pointer: fine)").matches) box.focus();
}

function setLead(words) {
  const rest = (box.value.startsWith(lead) ? box.value.slice(lead.length) : box.value).trimStart();
  write(`${(lead = words)} ${rest}`.trimStart());
}

function openTab(tab) {
  if (tab === "attack" || lead === "attack") setLead(tab === "attack" ? tab : "");
  pad.dataset.tab = tab;
  for (const button of pad.querySelectorAll(".tabs button")) button.ariaPressed = button.dataset.tab === tab;
  $("chips").scrollTop = 0;
}

// Panels.

let panelPath = null;

async function fill(request, path = null) {
  panelPath = path;
  if (!panel.open) {
    $("panel-body").replaceChildren();
    panel.showModal();
  }
  complain("");
  panel.ariaBusy = true;
  const html = await fetched(request);
  panel.ariaBusy = false;
  if (html === null || panelPath !== path) return;
  $("panel-body").replaceChildren(parse(html));
  panel.scrollTop = 0;
  panel.querySelector("[data-close]").focus();
}

async function fetched(request) {
  try {
    const response = await request;
    if (response.ok) return await response.text();
    complain((await response.json()).error);
  } catch {
    complain("The table cannot be reached. Try again in a moment.");
  }
  return null;
}

// Only the parts marked as live follow the fight, so that a half-filled form stays as it is.
async function refreshPanel() {
  const parts = [...panel.querySelectorAll("[data-live]")];
  if (!panel.open || !parts.length || !panelPath) return;
  const path = panelPath;
  const response = await fetch(path).catch(() => null);
  if (!response?.ok) return;
  const fresh = parse(await response.text());
  if (path !== panelPath) return;
  const renamed = fresh.querySelector("h2").textContent !== panel.querySelector("h2").textContent;
  if (renamed) $("panel-body").replaceChildren(fresh);
  else fresh.querySelectorAll("[data-live]").forEach((part, place) => morph(parts[place], part));
}

async function upload(path, files) {
  const [first, ...rest] = files;
  await fill(post(path, first));
  const errors = [$("panel-status").textContent && `${first.name}: ${$("panel-status").textContent}`];
  for (const file of rest) {
    const [html, list] = [await fetched(post(path, file)), panel.querySelector("[data-adds]")];
    if (html === null) errors.push(`${file.name}: ${$("panel-status").textContent}`);
    else if (list) list.append(...parse(html).querySelector("[data-adds]").children);
    else $("panel-body").replaceChildren(parse(html));
  }
  complain(errors.filter(Boolean).join(" "));
}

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
  refreshPanel();
  if (box.value) hint();
  $("result").scrollTop = 0;
  if (innerWidth >= 1000) document.querySelector(".horde.focused")?.scrollIntoView({ block: "nearest" });
  document.querySelector(".turns [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
});

waiting.forEach(enqueue);
if (!box.value) write(sessionStorage.draft ?? "");
