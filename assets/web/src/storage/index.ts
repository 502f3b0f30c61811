// Saves the player's folder in the browser's storage, and keeps it the same in every tab.
//
// The game reads and writes files in memory, and each tab has its own copy of them (`folder.ts`). All tabs share one
// IndexedDB database (`database.ts`). A change takes three steps:
//
// 1. It is written at once to the tab's journal in localStorage (`journal.ts`), so that it survives if the tab closes.
// 2. It is committed to the database. If another tab has changed the same file, the two versions are merged, or else
//    both are saved (`conflicts.ts`).
// 3. Its path is broadcast, and the other tabs read the file from the database.
//
// Locks (`locks.ts`) show which tabs are open and which unfinished games they are playing. A tab locks a game before it
// first stores the game's file, and unlocks it after it has stored the last change. A reader checks the locks both
// before and after it reads files. So it never offers to continue a game that another tab is playing, and never
// continues a game from an outdated save.
import type { Disk } from "../disk";
import type { Engine } from "../engine";
import { element } from "../page";
import { isMergeable, merge } from "./conflicts";
import { type Change, Database, databaseName } from "./database";
import { Folder } from "./folder";
import { journalOwners, readJournal, sizeOf, smallestFirst, writeJournal } from "./journal";
import { type Locks, locksFor } from "./locks";
import { askToPersist, isFull, listOf, makeRoom } from "./quota";

/** In milliseconds. Nothing announces that a tab has closed, so its locks are polled. */
const POLL_INTERVAL = 500;
const GAME_LOCK = "game/";
const TAB_LOCK = "tab/";

export interface StorageListener {
  /** Called after another tab's changes have been applied to this tab's files. */
  filesChanged(): void;
  /** Called when another tab's version has replaced `content` at `path`. The listener must save `content` elsewhere. */
  conflict(path: string, content: Uint8Array): void;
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
  if (warning.textContent === text) return;
  warning.textContent = text;
  warning.hidden = !text;
}

export class Storage {
  private tab = crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36);
  private databaseName: string;
  private locks: Locks;
  /** Each message lists the paths that a tab has just stored. */
  private otherTabs: BroadcastChannel;
  private database: Database;
  private folder: Folder;
  /** Nothing is written while the database cannot be read, or after the tab has closed. */
  private isOpen = false;
  /** Paths that other tabs have written, and this one has not read since. */
  private stale = new Set<string>();
  /** The changes that the database refused, with the time of the next try. */
  private refusals = new WeakMap<Change, { error: unknown; retryAt: number }>();
  /** The games that this tab has locked. */
  private lockedGames: string[] = [];
  /** The names of other tabs' locks, as the last `receive` found them. */
  private heldElsewhere: string[] = [];
  private syncing?: Promise<void>;
  private syncAgain = false;

  constructor(
    private engine: Engine,
    private disk: Disk,
    private listener: StorageListener,
  ) {
    this.databaseName = databaseName(engine.ownGame?.id);
    this.locks = locksFor(this.databaseName, this.tab);
    this.otherTabs = new BroadcastChannel(`${this.databaseName}/changes`);
    this.database = new Database(this.databaseName, (path, base, ours, theirs) => {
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

  /** Reads the stored files into memory. Send the game no other message until this has finished. */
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

  /** Starts to store all changes. Small ones are in the journal when this returns, and so survive if the tab closes. */
  save(): void {
    if (!this.isOpen) return;
    this.folder.collect();
    writeJournal(this.databaseName, this.tab, this.folder.unsaved.values());
    void this.sync();
  }

  /** Updates the locks on games. Call this after each frame, since the game can claim one without writing a file. */
  syncClaims(): void {
    if (!this.syncing && String(this.engine.claims) !== String(this.lockedGames)) void this.sync();
  }

  /** Writes the journal and releases the locks, so that another tab can take over the unsaved changes and the game. */
  close(): void {
    this.save();
    this.isOpen = false;
    void this.locks.hold([]);
  }

  /** Only one sync runs at a time. A call during a sync makes that sync run once more. */
  private sync(): Promise<void> {
    this.syncAgain = true;
    this.syncing ??= this.syncUntilDone().finally(() => (this.syncing = undefined));
    return this.syncing;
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
    const changed = String(games) !== String(this.lockedGames);
    this.lockedGames = games;
    await this.locks.hold([TAB_LOCK + this.tab, ...games.map((game) => GAME_LOCK + game)]);
    if (changed) this.otherTabs.postMessage([]);
  }

  /** Commits this tab's changes, and locks the games that it has claimed. */
  private async send(): Promise<void> {
    this.folder.collect();
    const { claims } = this.engine;
    const isDue = (change: Change) => (this.refusals.get(change)?.retryAt ?? 0) <= performance.now();
    const changes = smallestFirst(this.folder.unsaved.values()).filter(isDue);
    if (changes.length > 0) {
      await this.holdLocks([...new Set([...this.lockedGames, ...claims])]);
      // If the batch fails, each change is tried alone, so that one file that does not fit cannot block the others.
      if (!(await this.commit(changes)) && changes.length > 1) {
        for (const change of changes) await this.commit([change]);
      }
    }
    if (this.isOpen) await this.holdLocks(claims);
  }

  /** Returns false if the database refused the changes. */
  private async commit(changes: Change[]): Promise<boolean> {
    const outcomes = await this.database.commit(changes).catch((error) => this.recordRefusal(changes, error));
    if (!outcomes) return false;
    this.folder.collect();
    for (const outcome of outcomes) this.folder.applyOutcome(outcome);
    for (const { change, result } of outcomes) {
      if (result === "conflict" && change.content) this.listener.conflict(change.path, change.content);
    }
    if (outcomes.some(({ result }) => result !== "written")) this.listener.filesChanged();
    this.otherTabs.postMessage(changes.map(({ path }) => path));
    this.folder.collect();
    if (this.isOpen) writeJournal(this.databaseName, this.tab, this.folder.unsaved.values());
    // A deletion may have made room, so refused changes are tried again at once.
    if (changes.some(({ content }) => !content) && this.folder.unsaved.size > 0) {
      this.refusals = new WeakMap();
      this.syncAgain = true;
    }
    // Firefox leaves fullscreen to ask for permission, and entering fullscreen writes the settings.
    if (!document.fullscreenElement && changes.some(({ path }) => path !== "settings.toml")) void askToPersist();
    return true;
  }

  /** Records a failed commit of a single change. A failed batch does not show which of its changes was the cause. */
  private recordRefusal([change, ...others]: Change[], error: unknown): void {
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

  /** Reads other tabs' changes, passes their locks to the game, and recovers closed tabs' journals. */
  private async receive(): Promise<void> {
    const before = await this.locks.heldElsewhere();
    if (String(before) !== String(this.heldElsewhere)) {
      // A lock's release can be visible before the message about its game's last save arrives.
      const paths = [...(await this.database.paths()), ...this.folder.knownPaths()];
      for (const path of paths) if (/^(unfinished|saved)\//.test(path)) this.stale.add(path);
    }
    const paths = [...this.stale];
    const journals = journalOwners(this.databaseName);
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
    let anyChanged = false;
    for (const [path, file] of files) {
      if (this.folder.applyStored(path, file)) anyChanged = true;
    }
    for (const tab of journals) {
      const isClosed = tab !== this.tab && !held.includes(TAB_LOCK + tab);
      if (isClosed && this.recover(tab)) anyChanged = true;
    }
    if (anyChanged) this.listener.filesChanged();
  }

  /** Moves a closed tab's changes to this tab's journal. Returns false if all of them must wait for a later sync. */
  private recover(tab: string): boolean {
    const changes = readJournal(this.databaseName, tab);
    const left: Change[] = [];
    for (const change of changes) {
      if (!this.folder.takeOver(change)) left.push(change);
    }
    if (left.length > 0 && left.length === changes.length) return false;
    writeJournal(this.databaseName, tab, left);
    writeJournal(this.databaseName, this.tab, this.folder.unsaved.values());
    this.syncAgain = true;
    return true;
  }
}
