// What the screen says about commands that wait or were refused.
import { $ } from "../live.js";
import { element } from "../morph.js";
import { offer, withoutBackticks } from "./box.js";

// The line beneath the command box, or at the foot of an open panel. It goes with the next thing that she does.
export function tell(message) {
  $("refusal").textContent = $("panel-status").textContent = "";
  $($("panel").open ? "panel-status" : "refusal").textContent = withoutBackticks(message);
}

export function showWaiting(orders) {
  const commands = orders.map(({ command }) => command).join(" · ");
  $("waiting").textContent = $("panel-waiting").textContent = commands && `Waiting to send: ${commands}`;
}

// A refusal that she may not have seen, because she had gone on, stays until she dismisses it.
export function showRefusal(command, answer, atOnce) {
  if (atOnce) {
    tell(answer.error);
    offer((answer.readings ?? []).map((line) => ({ word: line, line })));
    return;
  }
  const notice = element("li", "");
  notice.append(
    element("p", `Not done: “${command}”. ${withoutBackticks(answer.error)}`),
    element("button", "Edit", { type: "button", "data-write": command, "data-dismiss": "" }),
    element("button", "✕", { type: "button", "data-dismiss": "", "aria-label": "Dismiss" }),
  );
  $("refused").append(notice);
  if ($("panel").open) tell(answer.error);
}
