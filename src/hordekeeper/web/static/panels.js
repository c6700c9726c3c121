// The panels that open over the GM's screen.
import { $ } from "./live.js";
import { morph, parse } from "./morph.js";
import { complain, post } from "./orders.js";

export const panel = $("panel");

let panelPath = null;

export async function fill(request, path = null) {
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

export async function fetched(request) {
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

export async function upload(path, files) {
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

document.addEventListener("shown", refreshPanel);
