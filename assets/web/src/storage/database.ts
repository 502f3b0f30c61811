// The player's files in IndexedDB. A tab replaces only the version of a file that it has seen.
import { createStore, getMany, promisifyRequest } from "idb-keyval";

/** The name holds the version of this layout. It also begins the names of our locks and of our keys in localStorage. */
export const DATABASE = "pillbox-1";

const MOST_WRITERS = 8;
/** Stands for a tab among the writers of a file whose content no one tab has seen. */
const MERGED = "merged";

export interface StoredFile {
  content: Uint8Array;
  /** It grows with every write, and so names the version. */
  modified: number;
  /** The last tabs that wrote the file, the latest first, each with the `modified` of its change. */
  writers?: [tab: string, modified: number][];
}

/** A version that a change replaces. Only files that can be merged keep their content. */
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

/** Returns the content that holds the work of both tabs, or `undefined` if there is none. */
export type Merge = (
  path: string,
  base: Uint8Array | undefined,
  ours: Uint8Array,
  theirs: Uint8Array,
) => Uint8Array | undefined;

export interface Outcome {
  change: Change;
  /** What the database holds now. */
  file?: StoredFile;
  /**
   * `written`: the database holds exactly the change. `superseded`: it holds a version that makes the change needless.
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
    writers: [[change.tab, change.modified], ...others.slice(0, MOST_WRITERS - 2)],
  };
}

/** A change may come a second time, from the journal of a tab that closed before it saw the commit. */
function decide(change: Change, current: StoredFile | undefined, merge: Merge): Outcome {
  const { path, tab, modified, content, base } = change;
  const superseded: Outcome = { change, file: current, result: "superseded" };
  if (current?.writers?.some((writer) => writer[0] === tab && writer[1] >= modified)) return superseded;
  if (!current || current.modified === base?.modified || current.writers?.[0]?.[0] === tab) {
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
  private store = createStore(DATABASE, "files");

  constructor(private merge: Merge) {}

  /** Returns the path of every file. */
  paths(): Promise<string[]> {
    return this.store("readonly", (store) => promisifyRequest(store.getAllKeys() as IDBRequest<string[]>));
  }

  async read(paths: string[]): Promise<Map<string, StoredFile | undefined>> {
    const files = paths.length > 0 ? await getMany<StoredFile>(paths, this.store) : [];
    return new Map(paths.map((path, index) => [path, files[index]]));
  }

  /** Makes all the changes in one transaction, or none of them. */
  commit(changes: Change[]): Promise<Outcome[]> {
    return this.store("readwrite", (store) => {
      const { transaction } = store;
      const outcomes: Outcome[] = [];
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
