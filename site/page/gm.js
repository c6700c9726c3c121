// What the site adds to the GM's screen: the backup button, and word of storage, offline use and updates.
import { download } from "../../static/transport.js";
import { lastBackup } from "./backups.js";
import { onState, whenReady } from "./channel.js";
import { dismiss, element, notify } from "./notices.js";
import { applyUpdate, fetchRelease, waitingUpdate, worksOffline } from "./releases.js";

const BRIEF_NOTICE_MS = 5000;
const OFFER_MS = 20000;

function warn(topic, text) {
  notify(topic, text, { alarm: true, actions: { OK: () => dismiss(topic) } });
}

async function backUp() {
  const { error } = await download("backup").catch(() => ({ error: "The table did not answer." }));
  if (error) warn("backup", `No backup was made. ${error}`);
}

const backupDate = element("small", {});
const backupButton = element("button", { type: "button", id: "site-back-up", onclick: backUp }, "Back up ", backupDate);
backupButton.title = "Save all your fights and monsters as one file. A browser may clear what it stores.";
document.getElementById("site").append(backupButton);

function showBackupDate() {
  backupDate.textContent = `last: ${lastBackup() ?? "never"}`;
}

for (const event of ["backup", "storage", "focus"]) addEventListener(event, showBackupDate);
showBackupDate();

onState(({ phase, stores }) => {
  if (phase !== "ready" || stores) return;
  warn("storage", "This window cannot store anything, as in private browsing. Back up before you close or reload it.");
});

// Asks the browser not to clear the store. Some put the question to the GM, so it waits until she is using the page.
addEventListener("click", askToKeepStore, { once: true });
addEventListener("keydown", askToKeepStore, { once: true });

function askToKeepStore() {
  navigator.storage?.persist?.().catch(console.warn);
}

async function keepForOffline() {
  const hadFiles = await worksOffline();
  try {
    await fetchRelease();
  } catch (error) {
    if (hadFiles) return; // as it should be, with no signal
    const cause = error.name === "QuotaExceededError" ? "this browser has no room for it" : "it could not be stored";
    return warn("offline", `Hordekeeper will not work offline yet: ${cause}. It tries again at the next start.`);
  }
  if (hadFiles) return;
  notify("offline", "Hordekeeper now works offline.");
  setTimeout(() => dismiss("offline"), BRIEF_NOTICE_MS);
}

// An update comes by itself at a start with no fight under way. This is for the GM who leaves every fight unfinished.
async function offerUpdate() {
  const update = await waitingUpdate();
  if (!update) return;
  const actions = { "Update now": () => applyUpdate(update), Later: () => dismiss("update") };
  notify("update", "A new version is ready. Your fights stay as they are.", { actions });
  setTimeout(() => dismiss("update"), OFFER_MS);
}

whenReady().then(offerUpdate).then(keepForOffline).catch(console.warn);
