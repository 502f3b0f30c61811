// Makes a web site that plays one pack: this page's own files, its licences, and the pack as `game.zip`.
import { zipSync } from "fflate";
import { GAME_ZIP } from "../game_zip";

/** The files that `build.mjs` writes. It defines this constant. */
declare const PAGE_FILES: string[];

const LICENCES = ["LICENSE.txt", "LICENSES.txt"];

async function fetchFromHost(name: string, signal: AbortSignal): Promise<Uint8Array> {
  // The query makes the service worker pass the request on. Its cache lacks some of the files, and may hold an older
  // build than the host does.
  const response = await fetch(`${name}?from-host`, { cache: "no-cache", signal }).catch(() => {
    throw new Error(`The site cannot be made, because ${name} could not be downloaded. Check your connection.`);
  });
  const isErrorPage = !name.endsWith(".html") && response.headers.get("content-type")?.includes("html");
  if (!response.ok || isErrorPage) throw new Error(`The site cannot be made, because this host has no ${name}.`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Returns a zip with `index.html` at its top, as itch.io requires. */
export async function zipSite(pack: Uint8Array, signal: AbortSignal): Promise<Uint8Array> {
  const files = await Promise.all(
    [...PAGE_FILES, ...LICENCES].map(async (name) => [name, await fetchFromHost(name, signal)] as const),
  );
  return zipSync({ ...Object.fromEntries(files), [GAME_ZIP]: [pack, { level: 0 }] }, { level: 3 });
}
