// When the last backup was made in this browser.
import { recall, remember } from "./memory.js";

const DAY_MS = 24 * 60 * 60 * 1000;

export function noteBackup() {
  remember("backup", Date.now());
  dispatchEvent(new Event("backup"));
}

// Such as "today" or "12 days ago", and null if there has been none.
export function lastBackup() {
  const made = recall("backup");
  if (!made) return null;
  const midnight = (time) => new Date(time).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(made) - midnight(Date.now())) / DAY_MS);
  return new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(days, "day");
}
