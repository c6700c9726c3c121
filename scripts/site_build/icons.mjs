// Draws the icons that a home screen needs: node icons.mjs NODE_MODULES ICON.svg FOLDER
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [modules, iconPath, folder] = process.argv.slice(2);
const resvg = join(modules, "@resvg", "resvg-wasm");
const { initWasm, Resvg } = await import(pathToFileURL(join(resvg, "index.mjs")));
await initWasm(readFileSync(join(resvg, "index_bg.wasm")));

// A device may crop an icon to a circle, so the picture keeps to the middle.
const picture = readFileSync(iconPath, "utf8").replace("<svg", '<svg x="20" y="20" width="60" height="60"');
const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
  <rect width="100" height="100" fill="#15120f"/>${picture}</svg>`;
for (const size of [192, 512]) {
  const png = new Resvg(icon, { fitTo: { mode: "width", value: size } }).render().asPng();
  writeFileSync(join(folder, `icon-${size}.png`), png);
}
