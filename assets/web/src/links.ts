// Links that contain a puzzle, a mod or a replay. The data is in the URL's fragment, which is never sent to a server.
import { unzipSync, zipSync } from "fflate";
import type { Files } from "./disk";
import { button, copy, showMessage, textToCopy } from "./page";

const MAX_LINK_LENGTH = 256 << 10;
/** The most characters that a message on Discord can have. */
const MAX_MESSAGE_LENGTH = 2000;
/** The limits on a mod after it is unzipped. */
const MAX_BYTES = 4 << 20;
const MAX_FILES = 256;

type Kind = "puzzle" | "mod" | "replay";

/** Zips `files` inside `folder`. Files too large for a link are not compressed, since that would freeze the page. */
export function zip(folder: string, files: Files): Uint8Array {
  const bytes = Object.values(files).reduce((sum, content) => sum + content.length, 0);
  return zipSync({ [folder]: files }, { level: bytes > MAX_BYTES ? 0 : 9 });
}

/** The reverse of `zip`: returns the folder's name and its files. Paths that lead out of the folder are skipped. */
export function unzip(zipped: Uint8Array): { name: string; files: Files } {
  let bytes = 0;
  let count = 0;
  const filter = ({ name, size, originalSize }: { name: string; size: number; originalSize: number }) => {
    bytes += Math.max(size, originalSize);
    count++;
    if (bytes > MAX_BYTES || count > MAX_FILES) {
      throw new Error(`it is over ${MAX_BYTES >> 20} MiB or ${MAX_FILES} files`);
    }
    return /^[^./][^/]*(\/[^./][^/]*){1,8}$/.test(name);
  };
  const found = Object.entries(unzipSync(zipped, { filter }));
  const [folder] = found.find(([path]) => path.endsWith(".lua"))?.[0].split("/") ?? [];
  if (!folder) throw new Error("it holds no script");
  const inside = found.filter(([path]) => path.startsWith(`${folder}/`));
  const files = Object.fromEntries(inside.map(([path, content]) => [path.slice(folder.length + 1), content]));
  return { name: folder, files };
}

/** Copies a link to the clipboard. If the link is long, a button offers `saveFile`, which downloads the same data. */
export async function copyLink(kind: Kind, text: string, saveFile?: () => void): Promise<void> {
  const offer = saveFile ? [button("Download the file", saveFile)] : [];
  if (text.length > MAX_LINK_LENGTH) {
    return showMessage(`That is too much for a link, which holds ${MAX_LINK_LENGTH >> 10} KiB.`, ...offer);
  }
  const link = new URL(`#${kind}=${text}`, location.href).href;
  const copied = await copy(link);
  if (link.length <= MAX_MESSAGE_LENGTH) {
    if (copied) showMessage("The link is copied.");
    return;
  }
  const count = (characters: number) => characters.toLocaleString("en");
  const advice = `It has ${count(link.length)} characters, and a chat such as Discord takes ${count(MAX_MESSAGE_LENGTH)}. Send the file there.`;
  if (copied) showMessage(`The link is copied. ${advice}`, ...offer);
  else showMessage("Copy this link: ", textToCopy(link), advice, ...offer);
}

/** Opens the link in the page's address, if any, and removes it from there so that a reload does not open it again. */
export function followLink(handlers: Record<Kind, (text: string) => void>): void {
  const [, kind, text = ""] = /^#(puzzle|mod|replay)=(.*)$/s.exec(location.hash) ?? [];
  if (!kind) return;
  history.replaceState(null, "", location.pathname + location.search);
  try {
    if (text.length > MAX_LINK_LENGTH) throw new Error(`it is over ${MAX_LINK_LENGTH >> 10} KiB`);
    handlers[kind as Kind](text);
  } catch (error) {
    // Errors from libraries have a `code`, and their messages mean nothing to a player.
    const isOurs = error instanceof Error && !("code" in error);
    showMessage(`The link's ${kind} cannot be opened: ${isOurs ? error.message : "it is cut short or damaged"}.`);
  }
}
