// Keeps a page in step with the server, which pushes named regions of HTML.
import { morph, parse } from "./morph.js";

const RETRY_MS = 1000;
const SILENCE_MS = 15000; // the server sends a pulse every five seconds

export const $ = (id) => document.getElementById(id);

const shown = new Map();
let stream, timer;

export const latest = { revision: -1, fight: null };

document.documentElement.dataset.theme = localStorage.theme ?? "";

export function show(frame) {
  Object.assign(latest, { revision: frame.revision, fight: frame.fight });
  for (const [name, html] of Object.entries(frame.regions)) {
    if (shown.get(name) !== html) morph($(name), parse(html));
    shown.set(name, html);
  }
  document.dispatchEvent(new Event("shown"));
}

export function setOnline(online) {
  $("connection").hidden = online;
}

// Browsers allow six connections to a host, so a hidden tab gives its own up.
function connect() {
  clearTimeout(timer);
  stream?.close();
  if (document.hidden) return;
  const lost = (wait) => () => {
    setOnline(false);
    stream.close();
    clearTimeout(timer);
    timer = setTimeout(connect, wait);
  };
  const alive = () => {
    setOnline(true);
    clearTimeout(timer);
    timer = setTimeout(lost(0), SILENCE_MS);
  };
  const regions = {};
  let first = true;
  stream = new EventSource(document.body.dataset.stream);
  stream.onerror = lost(RETRY_MS);
  stream.addEventListener("pulse", alive);
  stream.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    Object.assign(regions, frame.regions);
    // A command's own answer may have got here first. After a restart the count may begin again.
    const news = first ? frame.revision !== latest.revision : frame.revision > latest.revision;
    if (news || frame.revision === null) show({ ...frame, regions });
    first = false;
    alive();
  };
  timer = setTimeout(lost(0), SILENCE_MS);
}

document.addEventListener("visibilitychange", connect);
connect();
