// Fills sheet.html with the sheet that the table draws.
import { request } from "../../static/transport.js";

const { ok, text } = await request(`sheet${location.search}`);
if (ok) {
  document.documentElement.replaceWith(new DOMParser().parseFromString(text, "text/html").documentElement);
  document.getElementById("print").onclick = () => print(); // a parsed page's own script does not run
} else {
  document.body.textContent = text;
}
