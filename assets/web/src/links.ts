// Links that contain a puzzle, a mod or a replay. The data is in the URL's fragment, which is never sent to a server.
import { unzipSync, zipSync } from "fflate";
import type { Files } from "./disk";
import { button, copy, showMessage, textToCopy } from "./page";

const MAX_LINK_LENGTH = 256 << 10;
/** The most characters that a message on Discord can have. */
const MAX_MESSAGE_LENGTH = 2000;
/** The limits on a mod after it is unzipped. */
const LINK_LIMITS = { bytes: 4 << 20, files: 256 };

type Kind = "puzzle" | "mod" | "replay";

/** Zips `files` inside `folder`. Files too large for a link are not compressed, since that would freeze the page. */
export function zip(folder: string, files: Files): Uint8Array {
  const bytes = Object.values(files).reduce((sum, content) => sum + content.length, 0);
  return zipSync({ [folder]: files }, { level: bytes > LINK_LIMITS.bytes ? 0 : 9 });
}

/**
 * The reverse of `zip`: returns the files, and the name of the folder that holds them all, or "" if there is none.
 * It skips hidden files, the files that systems leave in folders, and paths that lead out of the zip.
 */
export function unzip(zipped: Uint8Array, limits = LINK_LIMITS): { name: string; files: Files } {
  let bytes = 0;
  let count = 0;
  const pathOf = (name: string) => name.replaceAll("\\", "/").replace(/^\.\//, "");
  const filter = ({ name, size, originalSize }: { name: string; size: number; originalSize: number }) => {
    const path = pathOf(name);
    bytes += Math.max(size, originalSize);
    if (!path.endsWith("/")) count++;
    if (bytes > limits.bytes || count > limits.files) {
      throw new Error(`it is over ${limits.bytes >> 20} MiB or ${limits.files} files`);
    }
    return (
      /^[^./][^/]*(\/[^./][^/]*){0,8}$/.test(path) && !/(^|\/)(__macosx|thumbs\.db|desktop\.ini)(\/|$)/i.test(path)
    );
  };
  const found = Object.entries(unzipSync(zipped, { filter })).map(([name, file]) => [pathOf(name), file] as const);
  const top = found.find(([path]) => path.endsWith(".lua"))?.[0].split("/")[0];
  if (!top) throw new Error("it holds no script");
  const name = found.every(([path]) => path.startsWith(`${top}/`)) ? top : "";
  return {
    name,
    files: Object.fromEntries(found.map(([path, file]) => [path.slice(name ? name.length + 1 : 0), file])),
  };
}

/** Returns why a link or a zip did not open. Errors from libraries have a `code`, and mean nothing to a player. */
export function whyUnreadable(error: unknown): string {
  return error instanceof Error && !("code" in error) ? error.message : "it is cut short or damaged";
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
export function followLink(handlers: Partial<Record<Kind, (text: string) => void>>): void {
  const [, kind, text = ""] = /^#(puzzle|mod|replay)=(.*)$/s.exec(location.hash) ?? [];
  const handler = handlers[kind as Kind];
  if (!handler) return;
  history.replaceState(null, "", location.pathname + location.search);
  try {
    if (text.length > MAX_LINK_LENGTH) throw new Error(`it is over ${MAX_LINK_LENGTH >> 10} KiB`);
    handler(text);
  } catch (error) {
    showMessage(`The link's ${kind} cannot be opened: ${whyUnreadable(error)}.`);
  }
}
