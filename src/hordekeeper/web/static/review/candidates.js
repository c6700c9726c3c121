// The review's list. Each row holds its own text, so the table keeps nothing until she saves.
import { attempt, openPanel, panel } from "../gm/panel.js";
import { $ } from "../live.js";
import { parse } from "../morph.js";
import { request } from "../transport.js";

const PAGE = 50;
const TYPING_PAUSE_MS = 400;

let shown = PAGE;
let typing;

const rows = () => [...$("candidates").children];
const field = (row, name) => row.querySelector(`[name="${name}"]`);
const isTaken = (row) => field(row, "take").checked;
const counted = (number, one, many) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

function matching() {
  const words = $("review-search").value.trim().toLowerCase();
  return rows().filter((row) => row.dataset.name.toLowerCase().includes(words));
}

function editOf(row) {
  const edit = JSON.parse(row.dataset.edit);
  const original = edit.original ?? edit.text;
  const text = field(row, "text")?.value ?? edit.text;
  const replace = field(row, "replace")?.checked ?? false;
  const insist = field(row, "insist")?.checked ?? false;
  return { ...edit, text, original: text === original ? null : original, replace, insist };
}

function update() {
  const [all, found] = [rows(), matching()];
  const visible = new Set(found.slice(0, shown));
  for (const row of all) row.hidden = !visible.has(row);
  const taken = all.filter(isTaken).length;
  const doubtful = all.filter((row) => row.querySelector(".problem")).length;
  const failures = $("review-failures").querySelectorAll("li").length;
  $("review").classList.toggle("single", all.length === 1);
  $("review-many").hidden = all.length === 1;
  $("review-count").textContent = all.length === 1 ? "" : `${counted(all.length, "monster", "monsters")}, ${doubtful} to look at`;
  $("review-save").textContent = all.length === 1 ? "Save" : `Save ${taken.toLocaleString("en")}`;
  $("review-save").disabled = !taken;
  $("review-none").hidden = found.length > 0;
  $("review-more").hidden = found.length <= shown;
  $("review-more").textContent = `Show more (${(found.length - shown).toLocaleString("en")} to go)`;
  $("review-failures").hidden = !failures;
  $("review-failures").querySelector("summary").textContent = `${counted(failures, "note", "notes")} on what was not read`;
}

// Draws the stat block as it now reads. The field that she is typing in is left alone.
async function check(row) {
  const edit = editOf(row);
  const html = await attempt(request("bestiary/check", { body: JSON.stringify(edit) }));
  if (html === null || !row.isConnected || editOf(row).text !== edit.text) return;
  const fresh = parse(html).querySelector(".candidate");
  const { replace } = editOf(row);
  if (field(row, "text")) {
    for (const part of ["summary", ".verdict", ".reading"]) row.querySelector(part).replaceWith(fresh.querySelector(part));
  } else {
    row.querySelector("details").replaceChildren(...fresh.querySelector("details").children);
  }
  if (field(row, "replace")) field(row, "replace").checked = replace;
  row.dataset.name = fresh.dataset.name;
  update();
}

export async function addToReview(body) {
  panel.setAttribute("aria-busy", true);
  const html = await attempt(request("bestiary/read", { body, onProgress() {} }));
  panel.removeAttribute("aria-busy");
  if (html === null || !$("review")) return;
  const fresh = parse(html);
  const known = new Set(rows().map((row) => JSON.parse(row.dataset.edit).text));
  const added = [...fresh.querySelectorAll(".candidate")].filter((row) => !known.has(JSON.parse(row.dataset.edit).text));
  $("candidates").prepend(...added);
  $("review-failures").querySelector("ul").append(...fresh.querySelectorAll("#review-failures li"));
  update();
}

// The review arrives in the panel by several ways, and this sees them all.
new MutationObserver(() => {
  shown = PAGE;
  if ($("review")) update();
}).observe($("panel-body"), { childList: true });

panel.addEventListener("submit", (event) => {
  if (event.target.id !== "review") return;
  event.preventDefault();
  clearTimeout(typing);
  openPanel("bestiary/save", { body: JSON.stringify(rows().filter(isTaken).map(editOf)) });
});

panel.addEventListener("input", ({ target }) => {
  const row = target.closest(".candidate");
  if (row && target.name === "text") {
    // She agreed to how it was read before this change, not after it.
    if (field(row, "insist")) field(row, "insist").checked = false;
    clearTimeout(typing);
    typing = setTimeout(check, TYPING_PAUSE_MS, row);
  } else if (target.closest("#review")) {
    update();
  }
});

// Enter in the search field must not save.
panel.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.id === "review-search") event.preventDefault();
});

panel.addEventListener("click", ({ target }) => {
  if (target.id === "review-more") shown += PAGE;
  else if (target.dataset.take) for (const row of matching()) field(row, "take").checked = target.dataset.take === "all";
  else return;
  update();
});

// The `toggle` event does not bubble.
panel.addEventListener(
  "toggle",
  ({ target }) => {
    const row = target.closest(".candidate");
    if (row && target.open && !field(row, "text")) check(row);
  },
  true,
);
