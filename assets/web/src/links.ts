// What a link carries. It is in the fragment, which a browser sends to no server.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import type { Files } from "./disk";
import { copy, tell } from "./page";

const LONGEST_LINK = 256 << 10;
/** Of a mod, unpacked. */
const [MOST_BYTES, MOST_FILES] = [4 << 20, 256];

type Kind = "puzzle" | "mod" | "replay";

export function toText(bytes: Uint8Array): string {
  return btoa(strFromU8(bytes, true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function toBytes(text: string): Uint8Array {
  return strToU8(atob(text.replaceAll("-", "+").replaceAll("_", "/")), true);
}

export function zip(folder: string, files: Files): Uint8Array {
  return zipSync({ [folder]: files }, { level: 9 });
}

/** The name and the files of what `zip` made. No path leads out of the folder. */
export function unzip(zipped: Uint8Array): [string, Files] {
  let [bytes, count] = [0, 0];
  const filter = ({ name, size, originalSize }: { name: string; size: number; originalSize: number }) => {
    if ((bytes += Math.max(size, originalSize)) > MOST_BYTES || ++count > MOST_FILES) {
      throw new Error(`it is over ${MOST_BYTES >> 20} MiB or ${MOST_FILES} files`);
    }
    return /^[^./][^/]*(\/[^./][^/]*){1,8}$/.test(name);
  };
  const found = Object.entries(unzipSync(zipped, { filter }));
  const [folder] = found.find(([path]) => path.endsWith(".lua"))?.[0].split("/") ?? [];
  if (!folder) throw new Error("it holds no script");
  const inside = found.filter(([path]) => path.startsWith(`${folder}/`));
  return [folder, Object.fromEntries(inside.map(([path, content]) => [path.slice(folder.length + 1), content]))];
}

export async function copyLink(kind: Kind, text: string): Promise<void> {
  if (text.length > LONGEST_LINK) {
    throw new Error(`That is too much for a link, which holds ${LONGEST_LINK >> 10} KiB. Download it instead.`);
  }
  if (await copy(new URL(`#${kind}=${text}`, location.href).href)) tell("The link is copied.");
}

/** Takes the link out of the address, so that a reload does not follow it again. */
export function followLink(handlers: Record<Kind, (text: string) => void>): void {
  const [, kind, text = ""] = /^#(puzzle|mod|replay)=(.*)$/s.exec(location.hash) ?? [];
  if (!kind) return;
  history.replaceState(null, "", location.pathname + location.search);
  try {
    if (text.length > LONGEST_LINK) throw new Error(`it is over ${LONGEST_LINK >> 10} KiB`);
    handlers[kind as Kind](text);
  } catch (error) {
    // The reasons that libraries give have a code, and mean nothing to a player.
    const isOurs = error instanceof Error && !("code" in error);
    tell(`The link's ${kind} cannot be opened: ${isOurs ? error.message : "it is cut short or damaged"}.`);
  }
}
