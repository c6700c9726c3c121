// Every page of the site runs this first. It gets the table running, and says how that is going.
import { saveFile } from "../../static/transport.js";
import { STORE_FILE, STORE_FOLDER } from "../shared.js";
import { announce, hasOtherTabs, join, onState } from "./channel.js";
import { wasUnderWay } from "./frames.js";
import { dismiss, notify } from "./notices.js";
import { isOwner, standForOwner } from "./owner.js";
import { applyUpdate, waitingUpdate } from "./releases.js";

const OTHER_TAB_PATIENCE_MS = 5000;

let silence;

function showState(state) {
  clearTimeout(silence);
  if (state.phase === "ready") return dismiss("start");
  if (state.phase === "failed") return showFailure(state);
  const loading = state.part < 1;
  const text = loading ? `Loading… ${Math.floor(state.part * 100)}%` : "Starting…";
  notify("start", text, { part: state.part });
  if (!state.worker) silence = setTimeout(blameOtherTab, OTHER_TAB_PATIENCE_MS);
}

// Tablets put tabs to sleep, the one that runs the table included.
function blameOtherTab() {
  if (!isOwner) notify("start", "Hordekeeper is open in another tab, which is asleep. Close that tab.");
}

function showFailure({ reason, unreadable }) {
  const actions = { "Try again": () => location.reload() };
  if (!unreadable) return notify("start", `Hordekeeper could not start. ${reason}`, { actions, alarm: true });
  notify("start", "The fights saved in this browser cannot be opened: they are damaged, or from a newer Hordekeeper.", {
    actions: { ...actions, "Save them as a file": offerFreshStart },
    alarm: true,
  });
}

async function offerFreshStart() {
  const root = await navigator.storage.getDirectory();
  const file = await (await root.getDirectoryHandle(STORE_FOLDER)).getFileHandle(STORE_FILE);
  saveFile(new Blob([await (await file.getFile()).arrayBuffer()]), STORE_FILE);
  async function startAfresh() {
    await root.removeEntry(STORE_FOLDER, { recursive: true });
    announce({ type: "reload" });
  }
  notify("start", "Once that file is saved, you can clear this browser's fights, and then restore a backup.", {
    actions: { "Clear them and start afresh": startAfresh },
    alarm: true,
  });
}

async function start() {
  if (!isSecureContext) return showFailure({ reason: "Its address must begin with https://, or be localhost." });
  if (!navigator.locks) return showFailure({ reason: "This browser is too old." });
  onState(showState);
  await join();
  const update = await waitingUpdate().catch(() => null);
  if (update && !wasUnderWay() && !(await hasOtherTabs())) return applyUpdate(update);
  standForOwner();
}

start().catch((error) => showFailure({ reason: `This browser does not let it store anything (${error.name}).` }));
