// The player's folder in memory, and how it differs from the database.
import type { Disk } from "../disk";
import { HOME } from "../engine";
import { isMergeable } from "./conflicts";
import type { Base, Change, Outcome, StoredFile } from "./database";

/** The `modified` of a base that the database never held. */
const NEVER_STORED = -1;

function baseOf(path: string, modified: number, content: Uint8Array): Base {
  return isMergeable(path) ? { modified, content } : { modified };
}

function isKept(path: string): boolean {
  return !path.endsWith(".lock") && !path.split("/").some((part) => part.startsWith("."));
}

export class Folder {
  /** The changes that the database does not have yet, by their paths. */
  readonly unsaved = new Map<string, Change>();
  /** The version of each file that this tab last had from the database. */
  private bases = new Map<string, Base>();
  /** Files and folders that have been written since the last `collect`. */
  private touched = new Set<string>();
  /** Set during writes that are not changes of this tab's. */
  private isQuiet = false;

  /** `written` is called, later in the same task, whenever the game or the page has written something. */
  constructor(
    private disk: Disk,
    private tab: string,
    written: () => void,
  ) {
    disk.writeAll(HOME, {});
    disk.watch((fullPath) => {
      const path = fullPath.slice(HOME.length + 1);
      if (this.isQuiet || !fullPath.startsWith(`${HOME}/`) || !isKept(path)) return;
      if (this.touched.size === 0) queueMicrotask(written);
      this.touched.add(path);
    });
  }

  /** Returns the paths that this tab has had from the database. */
  knownPaths(): string[] {
    return [...this.bases.keys()];
  }

  /** Adds what has been written to `unsaved`. */
  collect(): void {
    const known = this.touched.size > 0 ? [...this.bases.keys(), ...this.unsaved.keys()] : [];
    const paths = [...this.touched].flatMap((path) => [
      path,
      ...this.disk.paths(`${HOME}/${path}`).map((inside) => `${path}/${inside}`),
      ...known.filter((other) => other.startsWith(`${path}/`)),
    ]);
    this.touched.clear();
    for (const path of new Set(paths.filter(isKept))) this.note(path);
  }

  private note(path: string): void {
    const fullPath = `${HOME}/${path}`;
    const exists = this.disk.has(fullPath) && !this.disk.isFolder(fullPath);
    const earlier = this.unsaved.get(path);
    const base = earlier ? earlier.base : (this.bases.get(path) ?? null);
    if (!exists && !earlier && !base) return;
    const time = exists ? this.disk.modified(fullPath) : Date.now();
    const modified = Math.max(time, ((earlier ?? base)?.modified ?? 0) + 1);
    this.unsaved.set(path, { path, tab: this.tab, modified, content: exists ? this.disk.read(fullPath) : null, base });
  }

  private quietly<T>(action: () => T): T {
    const { isQuiet } = this;
    this.isQuiet = true;
    try {
      return action();
    } finally {
      this.isQuiet = isQuiet;
    }
  }

  private put(path: string, content: Uint8Array | null | undefined, modified?: number): void {
    const fullPath = `${HOME}/${path}`;
    try {
      this.quietly(() =>
        content ? this.disk.write(fullPath, content, modified) : this.disk.removeWithEmptyFolders(fullPath, HOME),
      );
    } catch {
      // A file is where this one needs a folder, or the reverse. The database keeps both.
    }
  }

  /** Runs `action` with this content at `path`, and then puts the file back as it was. */
  withVersion<T>(path: string, content: Uint8Array, action: () => T): T {
    const fullPath = `${HOME}/${path}`;
    const was = this.disk.has(fullPath)
      ? { content: this.disk.read(fullPath), modified: this.disk.modified(fullPath) }
      : null;
    this.put(path, content);
    try {
      return this.quietly(action);
    } finally {
      this.put(path, was?.content, was?.modified);
    }
  }

  private setBase(path: string, file?: StoredFile): void {
    if (file) this.bases.set(path, baseOf(path, file.modified, file.content));
    else this.bases.delete(path);
  }

  /** Takes the database's version, and returns true if it is new. An unsaved change is left for its commit to merge. */
  adopt(path: string, file?: StoredFile): boolean {
    if (this.unsaved.has(path) || file?.modified === this.bases.get(path)?.modified) return false;
    this.put(path, file?.content, file?.modified);
    this.setBase(path, file);
    return true;
  }

  /** Makes a change of a closed tab this tab's to save. Returns false if the file has an unsaved change already. */
  takeOver(change: Change): boolean {
    if (this.unsaved.has(change.path)) return false;
    this.put(change.path, change.content, change.modified);
    this.unsaved.set(change.path, change);
    return true;
  }

  /** Takes note of a commit. */
  settle({ change, file, result }: Outcome): void {
    const { path, content } = change;
    const latest = this.unsaved.get(path);
    if (latest && latest !== change) {
      // The file was written again meanwhile, on top of the content that was sent.
      const modified = result === "written" && file ? file.modified : NEVER_STORED;
      latest.base = content ? baseOf(path, modified, content) : null;
      return;
    }
    this.unsaved.delete(path);
    if (result !== "written") this.put(path, file?.content, file?.modified);
    this.setBase(path, file);
  }
}
