// Resolves a conflict, which arises when two tabs change one file at the same moment.
import type { Disk } from "../disk";
import { type Engine, HOME } from "../engine";

const SCRATCH = "/merging";

/** Returns true for the files that `src/app/web/merge.rs` can merge. */
export function isMergeable(path: string): boolean {
  return /^(saved\/)?[^/]+\.(json|toml)$/.test(path) || path === "modes/my_puzzles/puzzles.lua";
}

/** Merges another tab's version with the file at `path`. Returns the result, or `undefined` if the merge failed. */
export function merge(
  engine: Engine,
  disk: Disk,
  path: string,
  base: Uint8Array | undefined,
  theirs: Uint8Array,
): Uint8Array | undefined {
  disk.writeAll(SCRATCH, { theirs, base: base ?? new Uint8Array() });
  engine.send({ is: "merge", path, folder: SCRATCH });
  const { merged } = disk.readAll(SCRATCH);
  disk.remove(SCRATCH);
  return merged;
}

/** Writes a version that could not be merged beside the file, such as `mine_2.lua`, and returns its path. */
export function saveBeside(disk: Disk, path: string, content: Uint8Array): string {
  for (let copy = 2; ; copy++) {
    const free = path.replace(/(\.[^./]*)?$/, `_${copy}$1`);
    if (disk.has(`${HOME}/${free}`)) continue;
    disk.write(`${HOME}/${free}`, content);
    return free;
  }
}
