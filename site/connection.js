// Takes the place of static/connection.js: transport.js reaches the table in a worker, and not on a server.
import { noteBackup } from "../site/page/backups.js";
import { send as sendToTable } from "../site/page/channel.js";

export { whenReady } from "../site/page/channel.js";
export { noteFrame, recallFrame } from "../site/page/frames.js";

export async function send(path, options) {
  const response = await sendToTable(path, options);
  if (path === "backup" && response.ok) noteBackup();
  return response;
}

export const addressOf = (path) => path.replace(/^\w+/, "$&.html");
