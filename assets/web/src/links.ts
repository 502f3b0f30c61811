// What a link carries. It is in the fragment, which a browser sends to no server.
import { unzipSync, zipSync } from "fflate";
import type { Files } from "./disk";
import { button, copy, tell, textToCopy } from "./page";

const LONGEST_LINK = 256 << 10;
/** The characters that a message on Discord can have. */
const LONGEST_MESSAGE = 2000;
/** Of a mod, unpacked. */
const [MOST_BYTES, MOST_FILES] = [4 << 20, 256];

type Kind = "puzzle" | "mod" | "replay";

/** Files that are too large for a link are not compressed, which would hold the page up. */
export function zip(folder: string, files: Files): Uint8Array {
  const bytes = Object.values(files).reduce((sum, content) => sum + content.length, 0);
  return zipSync({ [folder]: files }, { level: bytes > MOST_BYTES ? 0 : 9 });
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

/** `saveFile` downloads the same thing as a file, which is offered when the link is long. */
export async function copyLink(kind: Kind, text: string, saveFile?: () => void): Promise<void> {
  const offer = saveFile ? [button("Download the file", saveFile)] : [];
  if (text.length > LONGEST_LINK) {
    return tell(`That is too much for a link, which holds ${LONGEST_LINK >> 10} KiB.`, ...offer);
  }
  const link = new URL(`#${kind}=${text}`, location.href).href;
  const copied = await copy(link);
  if (link.length <= LONGEST_MESSAGE) return copied ? tell("The link is copied.") : undefined;
  const count = (characters: number) => characters.toLocaleString("en");
  const advice = `It has ${count(link.length)} characters, and a chat such as Discord takes ${count(LONGEST_MESSAGE)}. Send the file there.`;
  if (copied) tell(`The link is copied. ${advice}`, ...offer);
  else tell("Copy this link: ", textToCopy(link), advice, ...offer);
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
