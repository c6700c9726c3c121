// The strip at the top of the page, for what the site itself has to say.

const strip = Object.assign(document.createElement("div"), { id: "site-notices" });
document.body.append(strip);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Replaces the last notice on that topic. `actions` maps each button's label to what it does.
export function notify(topic, text, { actions = {}, part, alarm = false } = {}) {
  const notice = element("div", { id: `site-${topic}`, className: alarm ? "alarm" : "" }, element("p", {}, text));
  notice.setAttribute("role", alarm ? "alert" : "status");
  if (part !== undefined) {
    notice.classList.add("starting-up");
    notice.append(element("progress", { value: part, ariaLabel: "Loaded" }));
  }
  for (const [label, onclick] of Object.entries(actions)) {
    notice.append(element("button", { type: "button", onclick }, label));
  }
  const old = document.getElementById(notice.id);
  if (old) old.replaceWith(notice);
  else strip.append(notice);
}

export function dismiss(topic) {
  document.getElementById(`site-${topic}`)?.remove();
}
