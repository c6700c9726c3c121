// Which combatant the middle of the screen shows: the chosen one, or else those that the frame names.
import { $, draw, frame, scrollSoon } from "../live.js";
import { targetOf } from "./controls.js";
import { putAway } from "./result.js";

// The row or the member that was chosen, as a target.
export let chosen = null;
let turn = null;

export function choose(target) {
  chosen = target;
  if (target) putAway(true);
  drawStage();
  scrollSoon($("card"));
  // On a phone the stage shares its place with the result.
  scrollSoon($("middle"), () => (target ? $("stage").offsetTop : 0));
}

export function enlarge(on) {
  document.body.classList.toggle("enlarged", on);
  scrollSoon($("middle"), () => $("stage").offsetTop);
}

function drawStage() {
  const kind = chosen?.kind ?? "";
  if ($("stage").dataset.chosen !== kind) $("stage").dataset.chosen = kind;
  if (!frame.staged) return; // no frame has come yet
  const cards = chosen ? [chosen.card] : frame.staged;
  draw($("card"), cards.map((name) => frame.regions[name]).join(""));
  // A stat block gets some of the result's room.
  document.body.classList.toggle("with-stat-block", Boolean($("card").querySelector(".monster")));
}

// The chosen target as this frame has it, since it may have been renamed, or have gone.
function stillThere() {
  const buttons = [...document.querySelectorAll("[data-target]")];
  const targets = buttons.map(targetOf).filter(({ id }) => id === chosen.id);
  return targets.find(({ member }) => member === chosen.member) ?? targets[0] ?? null;
}

document.addEventListener("shown", () => {
  const turnBefore = turn;
  turn = `${frame.fight} ${frame.turn}`;
  if (turnBefore && turn !== turnBefore) {
    chosen = null;
    scrollSoon($("card"));
  }
  drawStage();
  if (chosen) {
    chosen = stillThere();
    drawStage();
  }
  document.body.classList.toggle("new-turn", Boolean(turnBefore) && turn !== turnBefore);
  document.body.classList.toggle("starting", frame.starting);
  document.body.classList.toggle("in-turns", frame.turn !== null);
});
