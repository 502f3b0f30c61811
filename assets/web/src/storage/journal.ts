// The journal holds a tab's small changes in localStorage until the database has them.
//
// When a tab closes, the browser may drop an unfinished write to IndexedDB, but it completes a write to localStorage.
// So each tab has one key there, which lists its unsaved changes as JSON, and rewrites it whenever that list changes.
// A journal whose tab holds no lock was left by a closed tab. Any other tab that finds it commits its changes.
import { fromBase64, toBase64 } from "../base64";
import type { Change } from "./database";

/** Enough for a saved game that includes its assets. As base 64, this still fits in every browser's localStorage. */
const MAX_BYTES = 1536 << 10;

function prefixOf(database: string): string {
  return `${database}/journal/`;
}

export function sizeOf(change: Change): number {
  return change.content?.length ?? 0;
}

export function smallestFirst(changes: Iterable<Change>): Change[] {
  return [...changes].sort((first, second) => sizeOf(first) - sizeOf(second));
}

/** Returns the keys that begin with `prefix`. There are none if the browser blocks localStorage. */
export function keysWith(prefix: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/** Replaces the tab's journal with as many of these changes as fit. */
export function writeJournal(database: string, tab: string, changes: Iterable<Change>): void {
  let bytes = 0;
  const fitting: Change[] = [];
  for (const change of smallestFirst(changes)) {
    bytes += sizeOf(change) + (change.base?.content?.length ?? 0);
    if (bytes > MAX_BYTES) break;
    fitting.push(change);
  }
  const text = JSON.stringify(fitting, (_, value) => (value instanceof Uint8Array ? toBase64(value) : value));
  try {
    if (fitting.length > 0) localStorage.setItem(prefixOf(database) + tab, text);
    else localStorage.removeItem(prefixOf(database) + tab);
  } catch {
    // The database still gets the changes, and the player is warned if that fails too.
  }
}

/** Returns the tabs that have a journal. */
export function journalOwners(database: string): string[] {
  return keysWith(prefixOf(database)).map((key) => key.slice(prefixOf(database).length));
}

/** A damaged journal counts as empty. */
export function readJournal(database: string, tab: string): Change[] {
  const decode = (key: string, value: unknown) =>
    key === "content" && value !== null ? fromBase64(value as string) : value;
  try {
    const changes: Change[] = JSON.parse(localStorage.getItem(prefixOf(database) + tab) ?? "[]", decode);
    return changes.filter(({ path, modified, content }) => path.length > 0 && modified > 0 && content !== undefined);
  } catch {
    return [];
  }
}
