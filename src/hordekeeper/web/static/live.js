// Keeps a page in step with the server, which pushes named regions of HTML.

const RETRY_MS = 1000;
const SILENCE_MS = 15000; // the server sends a pulse every five seconds

const shown = new Map();
const banner = document.getElementById("connection");
let stream, timer;

export const latest = { revision: -1, fight: null };

document.documentElement.dataset.theme = localStorage.theme ?? "";

// Changes the page only where it differs, so that focus, half-typed values and transitions survive.
export function morph(node, wanted) {
  const byId = new Map([...node.children].filter((child) => child.id).map((child) => [child.id, child]));
  let place = node.firstChild;
  for (const next of [...wanted.childNodes]) {
    const alike = place && !place.id && place.nodeName === next.nodeName;
    const old = next.id ? byId.get(next.id) : alike ? place : null;
    if (old && old === place) place = place.nextSibling;
    else if (old?.contains(document.activeElement)) {
      // Moving an element would take its focus, so what stands before it makes way.
      while (place !== old) place = remove(place);
      place = old.nextSibling;
    } else node.insertBefore(old ?? next, place);
    if (old) update(old, next);
  }
  while (place) place = remove(place);
}

function remove(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function update(old, next) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== next.data) old.data = next.data;
    return;
  }
  if (old.matches("[data-keep]")) return;
  const typing = old === document.activeElement && old.value !== old.dataset.sent && old.value !== old.defaultValue;
  if (!old.isEqualNode(next)) {
    for (const name of old.getAttributeNames()) {
      if (!next.hasAttribute(name) && name !== "open") old.removeAttribute(name);
    }
    for (const { name, value } of next.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    morph(old, next);
  }
  if (old.matches("[data-set]") && !typing) old.value = old.defaultValue;
}

export function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

export function show(frame) {
  Object.assign(latest, { revision: frame.revision, fight: frame.fight });
  for (const [name, html] of Object.entries(frame.regions)) {
    if (shown.get(name) !== html) morph(document.getElementById(name), parse(html));
    shown.set(name, html);
  }
  document.dispatchEvent(new Event("shown"));
}

export function setOnline(online) {
  banner.hidden = online;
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
