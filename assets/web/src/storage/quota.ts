// What the page does when the browser's storage is full, or might be cleared.
import { type Disk, lastPart } from "../disk";
import { HOME } from "../engine";
import { showMessage } from "../page";

const REMOVED = `${HOME}/removed`;
/** A file below this share of the needed room is not deleted: that would not help, and it may be original work. */
const MIN_SHARE = 0.01;

export function isFull(error: unknown): boolean {
  return error instanceof DOMException && error.name === "QuotaExceededError";
}

export function listOf(paths: string[]): string {
  const names = paths.slice(0, 3).map((path) => `'${lastPart(path)}'`);
  return names.join(", ") + (paths.length > names.length ? ` and ${paths.length - names.length} more` : "");
}

/** Deletes packs and scripts that the player has removed, the largest first, until `bytes` are freed. */
export function makeRoom(disk: Disk, bytes: number): void {
  const files = disk.paths(REMOVED).map((path) => ({ path, size: disk.size(`${REMOVED}/${path}`) }));
  const deleted: string[] = [];
  let freed = 0;
  for (const { path, size } of files.sort((first, second) => second.size - first.size)) {
    if (freed >= bytes || size < bytes * MIN_SHARE) break;
    disk.removeWithEmptyFolders(`${REMOVED}/${path}`, REMOVED);
    deleted.push(path);
    freed += size;
  }
  if (deleted.length > 0)
    showMessage(`To make room, the page has deleted what you had removed or replaced: ${listOf(deleted)}.`);
}

let persistence: Promise<boolean> | undefined;

/** Asks the browser, once per visit, not to clear our storage automatically. Resolves to true if it agrees. */
export function askToPersist(): Promise<boolean> {
  persistence ??= navigator.storage?.persist().catch(() => false) ?? Promise.resolve(false);
  return persistence;
}
