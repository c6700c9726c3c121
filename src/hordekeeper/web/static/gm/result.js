// The last result, and above it the answer to a command that is no step of the fight, such as `undo` or `help`.
import { $, draw, frame, scrollSoon } from "../live.js";

const phone = matchMedia("(max-width: 639px)");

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
  const away = $("result").classList.contains("away");
  $("latest").hidden = !hasVolley && $("answer").hasChildNodes();
  $("result").classList.toggle("asking", !away && Boolean($("result").querySelector(".offers")));
  document.body.classList.toggle("amending", hasVolley && !away);
  document.body.classList.toggle("keys-folded", phone.matches && !away && (hasVolley || hidesQuestion()));
}

// Whether a question's buttons would be out of sight while the pad has its keys.
function hidesQuestion() {
  document.body.classList.remove("keys-folded");
  const [top, room] = [$("result").getBoundingClientRect().top, $("middle").clientHeight];
  return [...$("result").querySelectorAll(".offers")].some((offers) => offers.getBoundingClientRect().bottom - top > room);
}

document.addEventListener("shown", () => {
  if (frame.revision === revision) return;
  revision = frame.revision;
  if (revision !== answered) draw($("answer"), "");
  bringUp();
});
