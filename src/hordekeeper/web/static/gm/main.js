// The GM's screen. Its controls only build and send commands; the rules and the wording stay with the table.
import { $ } from "../live.js";
import { download, openWindow, request } from "../transport.js";
import { backToBox } from "./box.js";
import { copy } from "./files.js";
import { comeSingly } from "./forms.js";
import * as pad from "./pad.js";
import { attempt, closePanel, openRegion, panel, refresh, switchPanel } from "./panel.js";
import { isWaiting, say } from "./queue.js";
import { putAway } from "./result.js";
import { enlarge } from "./stage.js";

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;

// What a button does, by its data attribute. The first that it has counts.
const BUTTONS = {
  async say(command, button) {
    // A second tap on a button that seemed to do nothing is not a second command.
    if (isWaiting(command)) return;
    if ((await say(command)) && "closes" in button.dataset) panel.close();
  },
  tab: (name, button) => pad.tapTab(button),
  verb: (verb, button) => pad.tapVerb(button),
  target: (target, button) => pad.tapTarget(button),
  option: (option, button) => pad.tapOption(button),
  key: pad.tapKey,
  joint: pad.tapJoint,
  scope: pad.tapScope,
  erase: pad.erase,
  letGo: pad.letGo,
  write(text, button) {
    if ("dismiss" in button.dataset) button.parentElement.remove();
    panel.close();
    pad.replaceWith(text);
    backToBox();
  },
  dismiss: (_, button) => button.parentElement.remove(),
  fill(name, button) {
    button.form.elements[name].value = button.value;
    if ("singly" in button.dataset) comeSingly(button.form);
  },
  open: switchPanel,
  edit: (id) => openRegion(`edit-${id}`),
  close: closePanel,
  choose: (id) => $(id).click(),
  download: (path) => attempt(download(path)),
  post: (path) => attempt(request(path, { body: "" })).then(refresh),
  window: openWindow,
  copy,
  putAway: () => putAway(true),
  bringBack: () => putAway(false),
  enlarge: () => enlarge(!document.body.classList.contains("enlarged")),
  theme() {
    const dark = getComputedStyle(document.documentElement).getPropertyValue("--theme").trim() === "dark";
    document.documentElement.dataset.theme = localStorage.theme = dark ? "light" : "dark";
  },
};

// The second half of a double tap is dropped, whatever has come to lie under the finger. Digits are meant twice.
let lastTap = null;
function dropDoubleTap(event) {
  const { timeStamp, clientX, clientY, detail, target } = event;
  if (!detail) return; // pressed by a key
  const near = lastTap && Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < DOUBLE_TAP_PX;
  if (near && timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS) {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!panel.open) backToBox();
    return;
  }
  lastTap = target.closest("button:not([data-key]):not([data-erase])") && { timeStamp, clientX, clientY };
}
window.addEventListener("click", dropDoubleTap, true);

document.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("button");
  if (!button || (button.dataset.confirm && !confirm(button.dataset.confirm))) return;
  const inForm = button.closest("[data-command]");
  const name = Object.keys(BUTTONS).find((name) => name in button.dataset);
  BUTTONS[name]?.(button.dataset[name], button);
  // After a mouse click, Enter belongs to the command box and must not press the button again.
  if (detail && !panel.open && !inForm) backToBox();
});

backToBox();
