// Keeps the player's folder in the browser's storage, and the same in every tab.
//
// A write goes to the journal at once, then to the database, and then other tabs are told to read it. A tab holds a
// lock on a game from before its file is stored until after its last change is stored. So a tab that looks at the locks
// both before and after it reads files never takes a game that is being played, or an old save of one, for its own.
import type { Disk } from "../disk";
import type { Engine } from "../engine";
import { element } from "../page";
import { isMergeable, merge } from "./conflicts";
import { type Change, DATABASE, Database } from "./database";
import { Folder } from "./folder";
import { journalOwners, readJournal, sizeOf, smallestFirst, writeJournal } from "./journal";
import { locksFor } from "./locks";
import { askToPersist, isFull, listOf, makeRoom } from "./quota";

/** In milliseconds. Nothing announces that a tab has closed, so its locks are polled. */
const POLL_INTERVAL = 500;
const GAME_LOCK = "game/";
const TAB_LOCK = "tab/";

export interface StorageListener {
  /** Files have changed through another tab's doing. */
  adopted(): void;
  /** Another tab's version has taken the place of this content, which must be kept elsewhere. */
  displaced(path: string, content: Uint8Array): void;
}

/**
 * Returns how many milliseconds a refused change waits for its next try, unless something is deleted first. A large
 * file waits longer, since each try copies it.
 */
function retryDelay(change: Change): number {
  return Math.min(60_000, 2000 + sizeOf(change) / 200);
}

function warn(text: string): void {
  const warning = element("warning");
  if (warning.textContent !== text) Object.assign(warning, { textContent: text, hidden: !text });
}

export class Storage {
  private tab = crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36);
  private locks = locksFor(this.tab);
  /** Each message lists the paths that a tab has just stored. */
  private otherTabs = new BroadcastChannel(`${DATABASE}/changes`);
  private database: Database;
  private folder: Folder;
  /** Nothing is written while the database cannot be read, or after the tab has closed. */
  private isOpen = false;
  /** Paths that other tabs have written, and this one has not read since. */
  private stale = new Set<string>();
  private refusals = new WeakMap<Change, { error: unknown; retryAt: number }>();
  private heldHere: string[] = [];
  private heldElsewhere: string[] = [];
  private syncing?: Promise<void>;
  private syncAgain = false;

  constructor(
    private engine: Engine,
    private disk: Disk,
    private listener: StorageListener,
  ) {
    this.database = new Database((path, base, ours, theirs) => {
      // Only the tab that was playing a game has new moves for it.
      if (path.startsWith("unfinished/")) return ours;
      if (!isMergeable(path)) return undefined;
      return this.folder.withVersion(path, ours, () => merge(engine, disk, path, base, theirs));
    });
    this.folder = new Folder(disk, this.tab, () => this.save());
    this.otherTabs.onmessage = ({ data }: MessageEvent<string[]>) => {
      for (const path of data) this.stale.add(path);
      void this.sync();
    };
  }

  /** The game must hear nothing else before this has finished. */
  async load(): Promise<void> {
    try {
      await this.holdLocks([]);
      for (const path of await this.database.paths()) this.stale.add(path);
      await this.receive();
    } catch {
      return warn("This browser's storage is blocked. You can play, but nothing will be kept after you leave.");
    }
    this.isOpen = true;
    await this.sync();
    if (this.folder.knownPaths().length > 0) void askToPersist();
    setInterval(() => this.sync(), POLL_INTERVAL);
  }

  /** When this returns, small changes outlast the tab. */
  save(): void {
    if (!this.isOpen) return;
    this.folder.collect();
    writeJournal(this.tab, this.folder.unsaved.values());
    void this.sync();
  }

  /** Call this after each frame, since a game can be claimed with no file written. */
  followClaims(): void {
    if (!this.syncing && String(this.engine.claims) !== String(this.heldHere)) void this.sync();
  }

  /** Leaves what is unsaved, and this tab's game, to the next tab. */
  close(): void {
    this.save();
    this.isOpen = false;
    void this.locks.hold([]);
  }

  private sync(): Promise<void> {
    this.syncAgain = true;
    return (this.syncing ??= this.syncUntilDone().finally(() => (this.syncing = undefined)));
  }

  private async syncUntilDone(): Promise<void> {
    try {
      while (this.syncAgain && this.isOpen) {
        this.syncAgain = false;
        await this.send();
        await this.receive();
        this.showRefusals();
      }
    } catch (error) {
      warn(`This browser's storage has stopped working (${error}). Save a backup from Files, and reload the page.`);
    }
  }

  private async holdLocks(games: string[]): Promise<void> {
    const changed = String(games) !== String(this.heldHere);
    this.heldHere = games;
    await this.locks.hold([TAB_LOCK + this.tab, ...games.map((game) => GAME_LOCK + game)]);
    if (changed) this.otherTabs.postMessage([]);
  }

  /** Takes this tab's changes and claims to the other tabs. */
  private async send(): Promise<void> {
    this.folder.collect();
    const { claims } = this.engine;
    const isDue = (change: Change) => (this.refusals.get(change)?.retryAt ?? 0) <= performance.now();
    const changes = smallestFirst(this.folder.unsaved.values()).filter(isDue);
    if (changes.length > 0) {
      await this.holdLocks([...new Set([...this.heldHere, ...claims])]);
      // One file that does not fit must not keep the others out.
      if (!(await this.commit(changes)) && changes.length > 1) {
        for (const change of changes) await this.commit([change]);
      }
    }
    if (this.isOpen) await this.holdLocks(claims);
  }

  /** Returns false if the database refused the changes. */
  private async commit(changes: Change[]): Promise<boolean> {
    const outcomes = await this.database.commit(changes).catch((error) => this.refuse(changes, error));
    if (!outcomes) return false;
    this.folder.collect();
    for (const outcome of outcomes) this.folder.settle(outcome);
    for (const { change, result } of outcomes) {
      if (result === "conflict" && change.content) this.listener.displaced(change.path, change.content);
    }
    if (outcomes.some(({ result }) => result !== "written")) this.listener.adopted();
    this.otherTabs.postMessage(changes.map(({ path }) => path));
    this.folder.collect();
    if (this.isOpen) writeJournal(this.tab, this.folder.unsaved.values());
    if (changes.some(({ content }) => !content) && this.folder.unsaved.size > 0) {
      this.refusals = new WeakMap();
      this.syncAgain = true;
    }
    // Firefox leaves fullscreen to ask the player, and the settings are written on the way into fullscreen.
    if (!document.fullscreenElement && changes.some(({ path }) => path !== "settings.toml")) void askToPersist();
    return true;
  }

  private refuse([change, ...others]: Change[], error: unknown): void {
    if (!change || others.length > 0) return;
    this.refusals.set(change, { error, retryAt: performance.now() + retryDelay(change) });
    if (isFull(error)) makeRoom(this.disk, sizeOf(change));
  }

  private showRefusals(): void {
    const refused = smallestFirst(this.folder.unsaved.values()).filter((change) => this.refusals.has(change));
    const largest = refused.at(-1);
    if (!largest) return warn("");
    const error = this.refusals.get(largest)?.error;
    const cause = isFull(error) ? "is full" : `has failed (${error})`;
    const names = listOf(refused.reverse().map(({ path }) => path));
    warn(`This browser's storage ${cause}, so it is not keeping ${names}. Files has a backup of everything.`);
  }

  /** Takes other tabs' changes and claims to the game. */
  private async receive(): Promise<void> {
    const before = await this.locks.heldElsewhere();
    if (String(before) !== String(this.heldElsewhere)) {
      // A lock can be seen to go before the message about its game's last save arrives.
      const paths = [...(await this.database.paths()), ...this.folder.knownPaths()];
      for (const path of paths) if (/^(unfinished|saved)\//.test(path)) this.stale.add(path);
    }
    const paths = [...this.stale];
    const journals = journalOwners();
    this.stale.clear();
    const files = await this.database.read(paths).catch((error) => {
      for (const path of paths) this.stale.add(path);
      throw error;
    });
    const held = [...before, ...(await this.locks.heldElsewhere())];
    this.heldElsewhere = before;

    const games = held.filter((name) => name.startsWith(GAME_LOCK)).map((name) => name.slice(GAME_LOCK.length));
    this.engine.send({ is: "held_elsewhere", names: games });
    this.folder.collect();
    const adopted = [...files].filter(([path, file]) => this.folder.adopt(path, file));
    const closed = journals.filter((tab) => tab !== this.tab && !held.includes(TAB_LOCK + tab));
    const recovered = closed.filter((tab) => this.recover(tab));
    if (adopted.length > 0 || recovered.length > 0) this.listener.adopted();
  }

  /** Moves a closed tab's journal to this tab's, and returns true if any of it could be moved yet. */
  private recover(tab: string): boolean {
    const changes = readJournal(tab);
    const left = changes.filter((change) => !this.folder.takeOver(change));
    if (left.length > 0 && left.length === changes.length) return false;
    writeJournal(tab, left);
    writeJournal(this.tab, this.folder.unsaved.values());
    this.syncAgain = true;
    return true;
  }
}
