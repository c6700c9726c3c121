// Keeps the SQLite file and its journal in the browser's private file system (OPFS).
//
// SQLite works on files in Emscripten's memory, and every change to these two is first made to their stored copies.
// Its calls to fsync never get here. Their order is kept all the same, by flushing one file before changing the
// other. A transaction commits by deleting its journal, so that flushes both.
import { STORE_FILE, STORE_FOLDER } from "../shared.js";

const NAMES = [STORE_FILE, `${STORE_FILE}-journal`];
const RETRY_MS = 50;
const ERRNO = { noSpace: 51, inputOutput: 29 };

// The stored files by name, or null in a window that cannot store anything.
export async function openStoredFiles() {
  const root = await navigator.storage?.getDirectory?.().catch(() => null);
  if (!root) return null;
  const folder = await root.getDirectoryHandle(STORE_FOLDER, { create: true });
  const files = new Map();
  try {
    for (const name of NAMES) files.set(name, await openWhenFree(await folder.getFileHandle(name, { create: true })));
  } catch (error) {
    if (error.name === "NotSupportedError") return null; // WebKit on Linux has the files, but cannot open them
    throw error;
  }
  return files;
}

// The worker before this one may not have let go yet.
async function openWhenFree(file) {
  for (;;) {
    try {
      return await file.createSyncAccessHandle();
    } catch (error) {
      if (error.name !== "NoModificationAllowedError" && error.name !== "InvalidStateError") throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

// Fills the folder at `path` from the stored files, and from then on keeps them in step with it.
export function mirror(FS, path, files) {
  let unflushed = null;

  function flush() {
    unflushed?.flush();
    unflushed = null;
  }

  function change(file, work) {
    try {
      if (unflushed !== file) flush();
      unflushed = file;
      work();
    } catch (error) {
      throw new FS.ErrnoError(error.name === "QuotaExceededError" ? ERRNO.noSpace : ERRNO.inputOutput);
    }
  }

  function attach(node, file) {
    const { stream_ops: streamOps, node_ops: nodeOps } = node;
    node.stream_ops = {
      ...streamOps,
      write(stream, buffer, offset, length, position) {
        change(file, () => writeAll(file, buffer.subarray(offset, offset + length), position));
        return streamOps.write(stream, buffer, offset, length, position);
      },
    };
    node.node_ops = {
      ...nodeOps,
      setattr(node, attributes) {
        if (attributes.size !== undefined) change(file, () => file.truncate(attributes.size));
        nodeOps.setattr(node, attributes);
      },
    };
  }

  // A stored file cannot be deleted while it is open, so an empty one stands for none.
  for (const [name, file] of files) {
    const bytes = new Uint8Array(file.getSize());
    if (!bytes.length) continue;
    file.read(bytes, { at: 0 });
    FS.writeFile(`${path}/${name}`, bytes, { canOwn: true });
    attach(FS.lookupPath(`${path}/${name}`).node, file);
  }

  const folder = FS.lookupPath(path).node;
  const folderOps = folder.node_ops;
  folder.node_ops = {
    ...folderOps,
    mknod(parent, name, mode, device) {
      const node = folderOps.mknod(parent, name, mode, device);
      if (files.has(name)) attach(node, files.get(name));
      return node;
    },
    unlink(parent, name) {
      const file = files.get(name);
      if (file) {
        change(file, () => {
          file.truncate(0);
          flush();
        });
      }
      folderOps.unlink(parent, name);
    },
  };
}

// Some browsers report a full disk by writing less than they were given.
function writeAll(file, bytes, at) {
  if (file.write(bytes, { at }) !== bytes.length) throw new DOMException("The disk is full.", "QuotaExceededError");
}
