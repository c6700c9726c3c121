// The ways in which stat blocks arrive: a paste, chosen or dropped files, and folders.
import { openPanel, panel, tell } from "../gm/panel.js";
import { $ } from "../live.js";
import { addToReview } from "./candidates.js";

// The same kinds of file that the terminal takes from a folder.
const MAY_HOLD_MONSTERS = /\.(db|html?|json|markdown|md|monster|txt|xml|ya?ml)$/i;
const IS_HIDDEN = /(^|\/)\./;

// A line that lists the files, and then their contents.
function bodyOf(files) {
  const list = JSON.stringify(files.map(({ name, size }) => [name, size]));
  return new Blob([`${list}\n`, ...files]);
}

// Whatever she has pasted or corrected so far stays.
function read(files) {
  if (!files.length) return tell("That folder holds no file that can be imported.");
  if ($("review")) return addToReview(bodyOf(files));
  const pasted = $("paste")?.querySelector("textarea").value.trim();
  return openPanel("bestiary/read", { body: bodyOf(pasted ? [new File([pasted], ""), ...files] : files) });
}

async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return MAY_HOLD_MONSTERS.test(entry.name) ? [await new Promise((resolve) => entry.file(resolve))] : [];
  const reader = entry.createReader();
  const files = [];
  // A folder gives its entries a hundred at a time.
  for (;;) {
    const entries = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
    if (!entries.length) return files;
    files.push(...(await Promise.all(entries.map(filesIn))).flat());
  }
}

async function dropFolders(event) {
  const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry?.()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) return;
  event.preventDefault();
  event.stopPropagation();
  read((await Promise.all(entries.map(filesIn))).flat());
}

window.addEventListener("drop", dropFolders, true);
document.addEventListener("monsterfiles", ({ detail: files }) => read(files));

document.addEventListener("submit", (event) => {
  if (event.target.id !== "paste") return;
  event.preventDefault();
  openPanel("bestiary/read", { body: bodyOf([new File([event.target.querySelector("textarea").value], "")]) });
});

document.addEventListener("input", ({ target }) => {
  if (target.matches("#paste textarea")) target.form.toggleAttribute("data-unsaved", Boolean(target.value.trim()));
});

document.addEventListener("change", async ({ target: field }) => {
  const isWanted = ({ webkitRelativePath: path }) => MAY_HOLD_MONSTERS.test(path) && !IS_HIDDEN.test(path);
  if (field.id === "monster-files" && field.files.length) await read([...field.files]);
  else if (field.id === "monster-folder") await read([...field.files].filter(isWanted));
  else return;
  field.value = "";
});

panel.addEventListener("click", async ({ target }) => {
  const { delete: path, name } = target.closest("button")?.dataset ?? {};
  if (!path || !confirm(`Delete ${name}? Saved fights keep their copy.`)) return;
  const paste = $("paste");
  if (await openPanel(path, { body: "" })) $("paste").replaceWith(paste);
});
