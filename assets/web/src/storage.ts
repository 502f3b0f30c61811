// Mirrors the player's folder in IndexedDB. Only files that have changed are written, so tabs do not undo each other.
import { createStore, entries, promisifyRequest } from "idb-keyval";
import type { Disk } from "./disk";
import { HOME } from "./engine";
import { element } from "./page";

/** The database's name holds the version of this layout. */
const DATABASE = "pillbox-1";

/** `null` is a file that has gone. */
type Change = [path: string, file: { content: Uint8Array; modified: number } | null];

export class Storage {
  private store = createStore(DATABASE, "files");
  private otherTabs = new BroadcastChannel(DATABASE);
  /** When each file that is stored was modified. */
  private stored = new Map<string, number>();
  /** What could not be read must not be written over. */
  private loaded = false;

  constructor(private disk: Disk) {
    disk.writeAll(HOME, {});
    this.otherTabs.onmessage = (event: MessageEvent<Change[]>) => this.adopt(event.data);
  }

  async load(): Promise<void> {
    try {
      this.adopt(await entries(this.store));
      this.loaded = true;
    } catch {
      warn("This browser's storage is blocked. You can play, but nothing will be kept after you leave.");
    }
  }

  private adopt(changes: Change[]): void {
    for (const [path, file] of changes) {
      if (file) this.disk.write(`${HOME}/${path}`, file.content, file.modified);
      else this.disk.remove(`${HOME}/${path}`);
    }
    this.note(changes);
  }

  private note(changes: Change[]): void {
    changes.forEach(([path, file]) => (file ? this.stored.set(path, file.modified) : this.stored.delete(path)));
  }

  private changes(): Change[] {
    const changes = new Map<string, Change[1]>([...this.stored.keys()].map((path) => [path, null]));
    for (const path of this.disk.paths(HOME)) {
      const modified = this.disk.modified(`${HOME}/${path}`);
      if (this.stored.get(path) === modified) changes.delete(path);
      else changes.set(path, { content: this.disk.read(`${HOME}/${path}`), modified });
    }
    return [...changes];
  }

  /** What fails is tried again by the next call. */
  async save(): Promise<void> {
    const changes = this.loaded ? this.changes() : [];
    if (changes.length === 0) return;
    try {
      await this.store("readwrite", (store) => {
        changes.forEach(([path, file]) => (file ? store.put(file, path) : store.delete(path)));
        // A page that is closing would not get as far as committing by itself.
        store.transaction.commit();
        return promisifyRequest(store.transaction);
      });
      this.note(changes);
      this.otherTabs.postMessage(changes);
      warn("");
    } catch {
      warn("This browser's storage is full. You can play, but nothing new is being kept: download it from Files.");
    }
  }
}

function warn(text: string): void {
  Object.assign(element("warning"), { textContent: text, hidden: !text });
}
