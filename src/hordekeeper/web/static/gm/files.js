// Files that are dropped on the page or chosen in a panel, and text that is copied out of it.
import { element } from "../morph.js";
import { request } from "../transport.js";
import { attempt, panel, tell } from "./panel.js";
import { showAnswer } from "./result.js";

const FIGHT = /\.(fight|horde)(\.txt)?$/i;
const BACKUP = /\.(sqlite3|backup)$/i;
const UPLOAD_TIMEOUT_MS = 120000;

async function upload(path, file) {
  const text = await attempt(request(path, { body: file, timeout: UPLOAD_TIMEOUT_MS }));
  return text && JSON.parse(text);
}

async function openFight(file) {
  const answer = await upload(`fights/open?name=${encodeURIComponent(file.name)}`, file);
  if (!answer) return;
  if (!panel.querySelector("[data-unsaved]")) panel.close();
  showAnswer(answer);
}

async function restore(file) {
  const answer = await upload("restore", file);
  if (answer) tell(answer.message);
}

async function take(files) {
  const monsters = files.filter(({ name }) => !FIGHT.test(name) && !BACKUP.test(name));
  for (const file of files) {
    if (FIGHT.test(file.name)) await openFight(file);
    if (BACKUP.test(file.name)) await restore(file);
  }
  if (monsters.length) document.dispatchEvent(new CustomEvent("monsterfiles", { detail: monsters }));
}

document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  const files = [...event.dataTransfer.files];
  if (!files.length) return;
  event.preventDefault();
  take(files);
});

document.addEventListener("change", async ({ target: field }) => {
  const use = { fight: openFight, backup: restore }[field.dataset.file];
  if (!use || !field.files.length) return;
  await use(field.files[0]);
  field.value = "";
});

// The clipboard API is withheld from plain HTTP on a local network, so this uses the older way.
export function copy(text, button) {
  const field = element("textarea", text, { readonly: "", class: "unseen" });
  button.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  if (copied) button.classList.add("copied");
  else tell("This browser would not copy it.");
}
