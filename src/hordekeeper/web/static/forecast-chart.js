// The party's chance to win over a fight's course: a line, filled from below.
const SVG = "http://www.w3.org/2000/svg";
const LABEL_HEIGHT = 16;
const LABEL_GAP = 52;

function element(tag, attributes, text = "") {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

export function drawCourse(points, { width, height, labelled = false }) {
  const svg = element("svg", { class: "course", viewBox: `0 0 ${width} ${height + (labelled ? LABEL_HEIGHT : 0)}` });
  if (!points.length) return svg;
  const shown = points.length > 1 ? points : [points[0], points[0]];
  const x = (place) => (place / (shown.length - 1)) * width;
  const line = shown.map(({ win }, place) => `${x(place)},${(1 - win) * height}`).join(" ");
  svg.append(
    element("rect", { class: "ground", width, height }),
    element("polygon", { class: "party", points: `0,${height} ${line} ${width},${height}` }),
    element("path", { class: "rule", d: `M0 ${height / 2}H${width}` }),
    element("polyline", { points: line }),
  );
  if (labelled) labelAxes(svg, shown, x, width, height);
  return svg;
}

function labelAxes(svg, points, x, width, height) {
  const [first, last] = [points[0], points[points.length - 1]].map(({ win }) => Math.round(win * 100));
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", `The chance to win has gone from ${first}% to ${last}%.`);
  svg.append(element("text", { x: 4, y: 14 }, "100%"), element("text", { x: 4, y: height / 2 - 3 }, "50%"), element("text", { x: 4, y: height - 4 }, "0%"));
  let labelledAt = -LABEL_GAP;
  points.forEach(({ round }, place) => {
    if (!round || round === points[place - 1]?.round || x(place) - labelledAt < LABEL_GAP) return;
    labelledAt = x(place);
    svg.append(
      element("path", { class: "rule", d: `M${labelledAt} 0V${height}` }),
      element("text", { x: Math.min(labelledAt, width - LABEL_GAP), y: height + 13 }, `Round ${round}`),
    );
  });
}
