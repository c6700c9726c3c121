// Starts Pyodide, with the build's archives unpacked where Python imports from.
import { loadPyodide } from "../../python/pyodide.mjs";

const PYTHON = new URL("../../python/", import.meta.url);
const PACKAGES = "/packages";
// The browser's stack runs out long before Python's own, and that kills the interpreter. With this little of its
// own, Python raises RecursionError first.
const STACK_BYTES = 128 * 1024;
const TAR_BLOCK = 512;

export async function startPython(archives) {
  const [python, ...tars] = await Promise.all([loadInterpreter(), ...archives.map(fetchArchive)]);
  for (const tar of tars) unpack(tar, python.FS);
  python.pyimport("sys").path.append(PACKAGES);
  limitStack(python._module);
  return python;
}

async function loadInterpreter() {
  const stdLibURL = URL.createObjectURL(new Blob([await fetchArchive("stdlib.bin")]));
  const python = await loadPyodide({
    indexURL: PYTHON.href,
    stdLibURL,
    env: { PYTHONDONTWRITEBYTECODE: "1" },
    enableRunUntilComplete: false, // it would run Python on other stacks than the one that is limited here
  });
  URL.revokeObjectURL(stdLibURL);
  return python;
}

// Importing makes many objects and little garbage, so collecting it meanwhile, or looking at them again, is waste.
export function importQuickly(python, name) {
  const gc = python.pyimport("gc");
  gc.disable();
  const module = python.pyimport(name);
  gc.freeze();
  gc.enable();
  return module;
}

async function fetchArchive(name) {
  const response = await fetch(new URL(name, PYTHON));
  if (!response.ok) throw new Error(`${name} is missing.`);
  return new Uint8Array(await new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

// Reads the plain tar files that the build writes. Python's tarfile would take ten times as long.
function unpack(tar, FS) {
  const decoder = new TextDecoder();
  const field = (start, length) => decoder.decode(tar.subarray(start, start + length)).split("\0")[0];
  for (let header = 0; tar[header]; ) {
    const path = [PACKAGES, field(header + 345, 155), field(header, 100)].filter(Boolean).join("/");
    const size = parseInt(field(header + 124, 12), 8);
    const start = header + TAR_BLOCK;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, tar.subarray(start, start + size), { canOwn: true });
    header = start + Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
}

function limitStack(module) {
  const lowest = module._emscripten_stack_get_base() - STACK_BYTES;
  module._PyUnstable_ThreadState_SetStackProtection(module._PyThreadState_Get(), lowest, STACK_BYTES);
}
