// The player's folder in memory, and how it differs from the database.
import type { Disk } from "../disk";
import { HOME } from "../engine";
import { isMergeable } from "./conflicts";
import type { Base, Change, CommitOutcome, StoredFile } from "./database";

/** The `modified` of a base that the database never held. */
const NEVER_STORED = -1;

function baseOf(path: string, modified: number, content: Uint8Array): Base {
  return isMergeable(path) ? { modified, content } : { modified };
}

function shouldStore(path: string): boolean {
  return !path.endsWith(".lock") && !path.split("/").some((part) => part.startsWith("."));
}

export class Folder {
  /** The changes that the database does not have yet, by their paths. */
  readonly unsaved = new Map<string, Change>();
  /** The version of each file that this tab last read from the database, or wrote to it. */
  private bases = new Map<string, Base>();
  /** Files and folders that have been written since the last `collect`. */
  private touched = new Set<string>();
  /** True during writes that must not count as this tab's changes. */
  private ignoresWrites = false;

  /** `onWrite` is called, later in the same task, whenever the game or the page has written something. */
  constructor(
    private disk: Disk,
    private tab: string,
    onWrite: () => void,
  ) {
    disk.writeAll(HOME, {});
    disk.watch((fullPath) => {
      const path = fullPath.slice(HOME.length + 1);
      if (this.ignoresWrites || !fullPath.startsWith(`${HOME}/`) || !shouldStore(path)) return;
      if (this.touched.size === 0) queueMicrotask(onWrite);
      this.touched.add(path);
    });
  }

  /** Returns the paths that this tab knows to be in the database. */
  knownPaths(): string[] {
    return [...this.bases.keys()];
  }

  /** Adds every file that was written or deleted since the last call to `unsaved`. */
  collect(): void {
    const known = this.touched.size > 0 ? [...this.bases.keys(), ...this.unsaved.keys()] : [];
    const paths = [...this.touched].flatMap((path) => [
      path,
      ...this.disk.paths(`${HOME}/${path}`).map((inside) => `${path}/${inside}`),
      ...known.filter((other) => other.startsWith(`${path}/`)),
    ]);
    this.touched.clear();
    for (const path of new Set(paths.filter(shouldStore))) this.recordChange(path);
  }

  private recordChange(path: string): void {
    const fullPath = `${HOME}/${path}`;
    const exists = this.disk.has(fullPath) && !this.disk.isFolder(fullPath);
    const earlier = this.unsaved.get(path);
    const base = earlier ? earlier.base : (this.bases.get(path) ?? null);
    if (!exists && !earlier && !base) return;
    const time = exists ? this.disk.modified(fullPath) : Date.now();
    const modified = Math.max(time, ((earlier ?? base)?.modified ?? 0) + 1);
    this.unsaved.set(path, { path, tab: this.tab, modified, content: exists ? this.disk.read(fullPath) : null, base });
  }

  private untracked<T>(action: () => T): T {
    const { ignoresWrites } = this;
    this.ignoresWrites = true;
    try {
      return action();
    } finally {
      this.ignoresWrites = ignoresWrites;
    }
  }

  private put(path: string, content: Uint8Array | null | undefined, modified?: number): void {
    const fullPath = `${HOME}/${path}`;
    try {
      this.untracked(() =>
        content ? this.disk.write(fullPath, content, modified) : this.disk.removeWithEmptyFolders(fullPath, HOME),
      );
    } catch {
      // The path needs a folder where a file is, or the reverse. The database still holds both files.
    }
  }

  /** Runs `action` with this content at `path`, and then puts the file back as it was. */
  withVersion<T>(path: string, content: Uint8Array, action: () => T): T {
    const fullPath = `${HOME}/${path}`;
    const original = this.disk.has(fullPath)
      ? { content: this.disk.read(fullPath), modified: this.disk.modified(fullPath) }
      : null;
    this.put(path, content);
    try {
      return this.untracked(action);
    } finally {
      this.put(path, original?.content, original?.modified);
    }
  }

  private setBase(path: string, file?: StoredFile): void {
    if (file) this.bases.set(path, baseOf(path, file.modified, file.content));
    else this.bases.delete(path);
  }

  /**
   * Copies the database's version into memory. Returns true if that changed the file. A file with an unsaved change is
   * left alone, because the commit of that change will merge the two.
   */
  applyStored(path: string, file?: StoredFile): boolean {
    if (this.unsaved.has(path) || file?.modified === this.bases.get(path)?.modified) return false;
    this.put(path, file?.content, file?.modified);
    this.setBase(path, file);
    return true;
  }

  /** Adds a closed tab's change to this tab's own. Returns false if the file already has an unsaved change. */
  takeOver(change: Change): boolean {
    if (this.unsaved.has(change.path)) return false;
    this.put(change.path, change.content, change.modified);
    this.unsaved.set(change.path, change);
    return true;
  }

  /** Updates the file, its base and `unsaved` after a commit. */
  applyOutcome({ change, file, result }: CommitOutcome): void {
    const { path, content } = change;
    const latest = this.unsaved.get(path);
    if (latest && latest !== change) {
      // The file was written again during the commit, so the content that was sent is the newer change's base.
      const modified = result === "written" && file ? file.modified : NEVER_STORED;
      latest.base = content ? baseOf(path, modified, content) : null;
      return;
    }
    this.unsaved.delete(path);
    if (result !== "written") this.put(path, file?.content, file?.modified);
    this.setBase(path, file);
  }
}
