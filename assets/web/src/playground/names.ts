// The rules for the names and sizes of drafts and their files.

/** The limits of a pack. */
export const DRAFT_LIMITS = { bytes: 64 << 20, files: 4096 };
export const MAX_DRAFT_NAME = 40;
const MAX_PATH = 200;
const MAX_FOLDERS = 7;

/** Windows and macOS treat names as the same if this makes them equal. */
export function folded(name: string): string {
  return name.normalize().toLowerCase();
}

export function checkDraftName(name: string, taken: string[]): void {
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_-]*$/u.test(name) || name.length > MAX_DRAFT_NAME) {
    throw new Error(`A draft's name has 1 to ${MAX_DRAFT_NAME} letters, digits, _ or -, and does not begin with -.`);
  }
  if (taken.map(folded).includes(folded(name))) throw new Error(`You already have a draft called '${name}'.`);
}

/** Throws unless a file can have this path on every system, beside the files at `others`. */
export function checkPath(path: string, others: string[]): void {
  const parts = path.split("/");
  const refuse = (why: string) => {
    throw new Error(`'${path.slice(0, MAX_PATH)}' is no name for a file: ${why}.`);
  };
  if (path.length > MAX_PATH) refuse(`it is over ${MAX_PATH} characters`);
  if (parts.length > MAX_FOLDERS + 1) refuse(`it is over ${MAX_FOLDERS} folders deep`);
  if (/[\\:*?"<>|\p{Cc}]/u.test(path)) refuse('it cannot hold \\ : * ? " < > | or control characters');
  if (parts.some((part) => /^$|^[. ]|[. ]$/.test(part))) {
    refuse("no part of it can be empty, or begin or end with a dot or a space");
  }
  if (parts.some((part) => /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(part))) refuse("Windows reserves that name");
  // The page's storage skips these, as the game's own lock files.
  if (path.endsWith(".lock")) refuse("it cannot end in .lock");
  const own = `${folded(path)}/`;
  const clash = others.find((other) => own.startsWith(`${folded(other)}/`) || `${folded(other)}/`.startsWith(own));
  if (clash) refuse(`the draft already has '${clash}'`);
}

export function checkSize(files: number, bytes: number): void {
  if (files > DRAFT_LIMITS.files || bytes > DRAFT_LIMITS.bytes) {
    throw new Error(`A draft holds at most ${DRAFT_LIMITS.bytes >> 20} MiB and ${DRAFT_LIMITS.files} files.`);
  }
}
