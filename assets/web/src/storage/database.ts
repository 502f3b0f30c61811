// The player's files in IndexedDB.
//
// Each change names its base: the version of the file that the tab started from. A commit overwrites the file only if
// the stored version is still that base, or was written by the same tab. Otherwise the two versions are merged, or the
// commit reports a conflict. The comparison and the write are in one transaction, so no tab can come between them.
import { type UseStore, createStore, getMany, promisifyRequest } from "idb-keyval";

/**
 * Returns the name of the ordinary page's database, or of the one for a game of its own. The number is the version of
 * this layout. With a slash, the name is also the prefix of our locks, our channel and our keys in localStorage.
 */
export function databaseName(gameId?: string): string {
  return gameId === undefined ? "pillbox-1" : `pillbox-1-game-${encodeURIComponent(gameId)}`;
}

const MAX_WRITERS = 8;
/** Listed as the latest writer of a merged file, so that no tab mistakes the merged content for its own last write. */
const MERGED = "merged";

export interface StoredFile {
  content: Uint8Array;
  /** A time in milliseconds. It increases with every write, so it also identifies the version. */
  modified: number;
  /** The last tabs that wrote the file, the latest first, each with the `modified` of its change. */
  writers?: [tab: string, modified: number][];
}

/** The version that a change replaces. `content` is present only for files that can be merged. */
export interface Base {
  modified: number;
  content?: Uint8Array;
}

export interface Change {
  path: string;
  tab: string;
  modified: number;
  /** `null` deletes the file. */
  content: Uint8Array | null;
  base: Base | null;
}

/** Returns content that combines both tabs' changes, or `undefined` if they cannot be merged. */
export type Merge = (
  path: string,
  base: Uint8Array | undefined,
  ours: Uint8Array,
  theirs: Uint8Array,
) => Uint8Array | undefined;

export interface CommitOutcome {
  change: Change;
  /** The stored file after the commit. It is absent if the file was deleted. */
  file?: StoredFile;
  /**
   * `written`: the database holds exactly the change.
   * `superseded`: it holds a version that already includes the change, or that overrides a deletion.
   * `conflict`: it holds another tab's version, and the change's content is not stored.
   */
  result: "written" | "superseded" | "conflict";
}

function sameBytes(first: Uint8Array, second: Uint8Array): boolean {
  return first.length === second.length && first.every((byte, index) => byte === second[index]);
}

function nextVersion(current: StoredFile | undefined, change: Change, content: Uint8Array): StoredFile {
  const others = (current?.writers ?? []).filter(([tab]) => tab !== change.tab && tab !== MERGED);
  return {
    content,
    modified: Math.max(change.modified, (current?.modified ?? 0) + 1),
    writers: [[change.tab, change.modified], ...others.slice(0, MAX_WRITERS - 2)],
  };
}

/** Decides what to store for `change`, given the file that the database holds. */
function decide(change: Change, current: StoredFile | undefined, merge: Merge): CommitOutcome {
  const { path, tab, modified, content, base } = change;
  const superseded: CommitOutcome = { change, file: current, result: "superseded" };
  // A change can arrive twice: the second time from the journal of a tab that closed before it saw the commit.
  const alreadyApplied = current?.writers?.some(([writer, time]) => writer === tab && time >= modified);
  if (alreadyApplied) return superseded;
  const lastWriter = current?.writers?.[0]?.[0];
  if (!current || current.modified === base?.modified || lastWriter === tab) {
    return { change, file: content ? nextVersion(current, change, content) : undefined, result: "written" };
  }
  // A file that another tab has just changed is not deleted.
  if (!content || sameBytes(content, current.content)) return superseded;
  const merged = merge(path, base?.content, content, current.content);
  if (!merged) return { change, file: current, result: "conflict" };
  const file = nextVersion(current, change, merged);
  file.writers?.unshift([MERGED, file.modified]);
  return { change, file, result: "superseded" };
}

export class Database {
  private store: UseStore;

  constructor(
    name: string,
    private merge: Merge,
  ) {
    this.store = createStore(name, "files");
  }

  /** Returns the path of every file. */
  paths(): Promise<string[]> {
    return this.store("readonly", (store) => promisifyRequest(store.getAllKeys() as IDBRequest<string[]>));
  }

  async read(paths: string[]): Promise<Map<string, StoredFile | undefined>> {
    const files = paths.length > 0 ? await getMany<StoredFile>(paths, this.store) : [];
    return new Map(paths.map((path, index) => [path, files[index]]));
  }

  /** Makes all the changes in one transaction, or none of them. */
  commit(changes: Change[]): Promise<CommitOutcome[]> {
    return this.store("readwrite", (store) => {
      const { transaction } = store;
      const outcomes: CommitOutcome[] = [];
      return new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve(outcomes);
        transaction.onabort = () => reject(transaction.error);
        for (const change of changes) {
          const request = store.get(change.path);
          request.onsuccess = () => {
            try {
              const outcome = decide(change, request.result, this.merge);
              if (!outcome.file) store.delete(change.path);
              else if (outcome.file !== request.result) store.put(outcome.file, change.path);
              outcomes.push(outcome);
            } catch (error) {
              reject(error);
              transaction.abort();
            }
          };
        }
      });
    });
  }
}
