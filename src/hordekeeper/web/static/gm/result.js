// The last result, and above it the answer to a command that is no step of the fight, such as `undo` or `help`.
import { $, draw, frame, scrollSoon } from "../live.js";

let answered = null;
let revision = null;

export function showAnswer(answer) {
  answered = answer.revision;
  draw($("answer"), answer.answer);
  bringUp();
}

export function putAway(away) {
  $("result").classList.toggle("away", away);
  arrange();
}

function bringUp() {
  putAway(false);
  scrollSoon($("middle"));
  scrollSoon($("result"));
}

function arrange() {
  const hasVolley = Boolean($("latest").querySelector(".volley"));
  $("latest").hidden = !hasVolley && $("answer").hasChildNodes();
  document.body.classList.toggle("amending", hasVolley && !$("result").classList.contains("away"));
}

document.addEventListener("shown", () => {
  if (frame.revision === revision) return;
  revision = frame.revision;
  if (revision !== answered) draw($("answer"), "");
  bringUp();
});
