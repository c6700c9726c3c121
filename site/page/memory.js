// Small things that are handy to have at the next start. Fights are never kept here, so a failure loses nothing.
import { named } from "../shared.js";

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(named(name)));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(named(name), JSON.stringify(value));
  } catch (error) {
    console.warn(error);
  }
}
