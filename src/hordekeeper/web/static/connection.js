// How transport.js reaches the table: here, a server. The static site replaces this file with its own.

export const send = (path, options) => fetch(path, options);

export const addressOf = (path) => path;

// A server is ready before its page loads, and sends the page with the fight already drawn.
export const whenReady = () => Promise.resolve();
export const recallFrame = (path) => null;
export const noteFrame = (path, frame) => {};
