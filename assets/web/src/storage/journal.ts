// Keeps small changes in localStorage until the database has them. A browser finishes a write to localStorage even
// when the tab closes, and it may drop a write to IndexedDB.
import { toBytes, toText } from "../base64";
import { type Change, DATABASE } from "./database";

const PREFIX = `${DATABASE}/journal/`;
/** Room for a game that carries its assets. In base 64 it is still within every browser's localStorage. */
const MOST_BYTES = 1536 << 10;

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
export function writeJournal(tab: string, changes: Iterable<Change>): void {
  let bytes = 0;
  const fitting = smallestFirst(changes).filter(
    (change) => (bytes += sizeOf(change) + (change.base?.content?.length ?? 0)) <= MOST_BYTES,
  );
  const text = JSON.stringify(fitting, (_, value) => (value instanceof Uint8Array ? toText(value) : value));
  try {
    if (fitting.length > 0) localStorage.setItem(PREFIX + tab, text);
    else localStorage.removeItem(PREFIX + tab);
  } catch {
    // The database still gets the changes, and the player is warned if that fails too.
  }
}

/** Returns the tabs that have a journal. */
export function journalOwners(): string[] {
  return keysWith(PREFIX).map((key) => key.slice(PREFIX.length));
}

/** A damaged journal counts as empty. */
export function readJournal(tab: string): Change[] {
  const decode = (key: string, value: unknown) =>
    key === "content" && value !== null ? toBytes(value as string) : value;
  try {
    const changes: Change[] = JSON.parse(localStorage.getItem(PREFIX + tab) ?? "[]", decode);
    return changes.filter(({ path, modified, content }) => path.length > 0 && modified > 0 && content !== undefined);
  } catch {
    return [];
  }
}
