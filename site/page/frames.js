// What the site does with each screen: keep the GM's for the next start, and keep the display on during a fight.
import { RELEASE } from "../release.js";
import { isOnlyInMemory } from "./channel.js";
import { recall, remember } from "./memory.js";

const GM_STREAM = "stream";
const KEEP_AFTER_MS = 100;
// localStorage is small, and must have room for the commands that wait to be sent.
const MOST_CHARACTERS = 1000000;

let unkept = null;
let underWay = false;
let wakeLock = null;

// A frame that another release drew may not fit this one's page.
export function recallFrame(path) {
  const kept = recall("frame");
  return path === GM_STREAM && kept?.release === RELEASE.id ? kept.frame : null;
}

export const wasUnderWay = () => Boolean(recall("under-way"));

export function noteFrame(path, frame) {
  underWay = frame.under_way;
  updateWakeLock();
  // A fight that is not stored will be gone at the next start, and must not be drawn then.
  if (path !== GM_STREAM || isOnlyInMemory()) return;
  unkept = frame;
  setTimeout(keep, KEEP_AFTER_MS); // once it has been drawn
}

addEventListener("pagehide", keep);

function keep() {
  const frame = unkept;
  if (!frame) return;
  unkept = null;
  remember("under-way", frame.under_way);
  const size = Object.values(frame.regions).reduce((sum, html) => sum + html.length, 0);
  remember("frame", size > MOST_CHARACTERS ? null : { release: RELEASE.id, frame });
}

// The browser takes the lock back when the tab is hidden. A frame arrives when it is shown again.
function updateWakeLock() {
  if (underWay && !wakeLock) {
    wakeLock = navigator.wakeLock?.request("screen").catch(() => null);
    wakeLock?.then((lock) => {
      if (lock) lock.onrelease = () => (wakeLock = null);
      else wakeLock = null;
    });
  } else if (!underWay) {
    wakeLock?.then((lock) => lock?.release());
  }
}
