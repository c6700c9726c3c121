// The forecast's panels, and the live odds in the GM's top bar.
import { drawCourse } from "./forecast-chart.js";
import { openPanel, panel } from "./gm/panel.js";
import { say, whenSent } from "./gm/queue.js";
import { $, frame } from "./live.js";
import { request } from "./transport.js";

// Every table on one address shares its localStorage, so the page's folder is part of the key.
const KEY = `live odds ${new URL(".", location).pathname}`;
const MOST_POINTS = 500;
const TIMEOUT_MS = 60000;

// Null while the odds are off. Otherwise the open fight, with a point for each command that has been forecast.
let course = JSON.parse(localStorage.getItem(KEY));
let latest = null;
let asking = new AbortController();
let askedAt = null;

function keep(changed) {
  course = changed;
  localStorage.setItem(KEY, JSON.stringify(course));
}

// Only the newest command's odds matter, so asking again drops the work on the last.
async function refresh() {
  if (!course || askedAt === frame.revision) return;
  askedAt = frame.revision;
  asking.abort();
  const { signal } = (asking = new AbortController());
  $("odds").setAttribute("aria-busy", true);
  const answer = await request("odds", { signal, timeout: TIMEOUT_MS }).catch(() => null);
  if (signal.aborted) return;
  $("odds").removeAttribute("aria-busy");
  latest = answer?.ok ? JSON.parse(answer.text) : { win: null, note: answer?.error ?? "The table cannot be reached." };
  if (answer?.ok) record(latest);
  else askedAt = null;
  draw();
}

// After an undo, the points from that step on are of a fight that did not happen.
function record({ fight, step, round, win }) {
  const earlier = course.fight === fight ? course.points.filter((point) => point.step < step) : [];
  const points = win === null ? earlier : [...earlier, { step, round, win }];
  keep({ fight, points: points.slice(-MOST_POINTS) });
}

function percent(win) {
  if (win === null) return "–";
  if (win > 0 && win < 0.01) return "<1%";
  if (win < 1 && win > 0.99) return ">99%";
  return `${Math.round(win * 100)}%`;
}

function draw() {
  $("odds").replaceChildren(...(course && latest ? [oddsButton()] : []));
  drawInPanel();
}

function oddsButton() {
  const button = Object.assign(document.createElement("button"), { type: "button", title: latest.note });
  const figure = Object.assign(document.createElement("b"), { textContent: percent(latest.win) });
  button.dataset.open = "panels/forecast";
  button.setAttribute("aria-label", `Chance to win: ${latest.win === null ? "unknown" : figure.textContent}`);
  button.append(drawCourse(course.points, { width: 56, height: 24 }), figure);
  return button;
}

function drawInPanel() {
  const figure = $("odds-course");
  if (!figure) return;
  $("odds-switch").setAttribute("aria-pressed", Boolean(course));
  figure.hidden = !course?.points.length;
  figure.querySelector("svg")?.remove();
  if (!figure.hidden) figure.append(drawCourse(course.points, { width: 360, height: 110, labelled: true }));
}

function switchOdds() {
  asking.abort();
  askedAt = latest = null;
  keep(course ? null : { fight: null, points: [] });
  draw();
  refresh();
}

async function tryChange(button) {
  const { then } = button.closest("[data-then]").dataset;
  for (const offer of panel.querySelectorAll("[data-try]")) offer.disabled = true;
  if (await say(button.dataset.try)) await openPanel(then);
  else panel.close();
}

// The figures that she has just typed must be in before the table is asked again.
async function tryAgain(path) {
  await whenSent();
  await openPanel(path);
}

panel.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.id === "odds-switch") switchOdds();
  if (button?.dataset.try) tryChange(button);
  if (button?.dataset.retry) tryAgain(button.dataset.retry);
});

new MutationObserver(drawInPanel).observe($("panel-body"), { childList: true });
document.addEventListener("shown", refresh);
refresh();
