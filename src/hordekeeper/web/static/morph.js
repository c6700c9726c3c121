// Changes the page only where it differs, so that focus, half-typed values and transitions survive.
export function morph(node, wanted) {
  const byId = new Map([...node.children].filter((child) => child.id).map((child) => [child.id, child]));
  let place = node.firstChild;
  for (const next of [...wanted.childNodes]) {
    const alike = place && !place.id && place.nodeName === next.nodeName;
    let old = alike ? place : null;
    if (next.id) old = byId.get(next.id);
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

export function element(tag, text, attributes = {}) {
  const made = Object.assign(document.createElement(tag), { textContent: text });
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}
