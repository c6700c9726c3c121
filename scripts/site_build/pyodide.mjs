// Calls a Python program's `main` under Pyodide: node pyodide.mjs PYODIDE MOUNTS PROGRAM
// PYODIDE is the folder that holds it. MOUNTS is JSON, and maps folders as Python sees them to real ones.
// Python can import from each.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, mounts, program] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const python = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
const sys = python.pyimport("sys");
for (const [path, root] of Object.entries(JSON.parse(mounts))) {
  sys.path.append(path);
  python.FS.mkdirTree(path);
  python.FS.mount(python.FS.filesystems.NODEFS, { root }, path);
}
try {
  await python.pyimport("runpy").run_path(program).get("main")();
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
