// Finds the `game.zip` that turns the page into one pack's own game, and keeps a copy of it for offline use.
//
// The service worker cannot cache this file with the others, because an author replaces it without building the page.
// So the page asks the host at every start, and uses the last visit's answer if the host is down or slow.
import { MAX_PACK_BYTES } from "./files";
import { showMessage } from "./page";

export const GAME_ZIP = "game.zip";
const ADDRESS = new URL(GAME_ZIP, location.href).href;
/** This cache exists only on a game's site. It is empty if the browser had no room for the zip. */
const CACHE = `pillbox-game ${ADDRESS}`;
/** How many milliseconds the host has to send the zip, before the kept copy is played. */
const DOWNLOAD_TIMEOUT = 3000;
/** How many milliseconds the host has to answer, if it had no zip at the last visit. */
const ANSWER_TIMEOUT = 300;

/** An error that another try will not mend. */
class UnusableZip extends Error {}

/** Returns `undefined` if the host has no such file. */
async function request(): Promise<Response | undefined> {
  const response = await fetch(ADDRESS, { cache: "no-cache" }).catch(async () => {
    // Some hosts redirect a missing file to an error page on another site, which the page may not fetch.
    const unfollowed = await fetch(ADDRESS, { cache: "no-cache", redirect: "manual" });
    return unfollowed.type === "opaqueredirect" ? undefined : unfollowed;
  });
  if (!response || response.ok) return response;
  void response.body?.cancel();
  // Storage services answer 403, and not 404, for a missing file.
  if (response.status < 500 && ![408, 429].includes(response.status)) return undefined;
  throw new Error(`the host answered ${response.status}`);
}

/** Returns `undefined` for a web page, which some hosts send for every path. */
async function readZip(response: Response): Promise<Blob | undefined> {
  const tooLarge = new UnusableZip(`${GAME_ZIP} is over the limit of ${MAX_PACK_BYTES >> 20} MiB`);
  const reader = response.body?.getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let bytes = 0;
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    parts.push(part.value);
    bytes += part.value.length;
    if (Math.max(bytes, Number(response.headers.get("content-length"))) > MAX_PACK_BYTES) {
      void reader?.cancel();
      throw tooLarge;
    }
  }
  const content = new Blob(parts);
  const start = await content.slice(0, 256).text();
  if (start.startsWith("PK")) return content;
  if (/^\s*</.test(start) || response.headers.get("content-type")?.includes("html")) return undefined;
  throw new UnusableZip(`${GAME_ZIP} is not a zip file`);
}

async function keep(zip?: Blob): Promise<void> {
  try {
    if (zip) await (await caches.open(CACHE)).put(ADDRESS, new Response(zip));
    else await caches.delete(CACHE);
  } catch {
    // The cache is full or blocked, or the page is on plain http. The game still works online.
  }
}

/** Returns what the host had at the last visit: a zip, `"none"`, or `undefined` if that is not known. */
async function lastAnswer(): Promise<Blob | "none" | undefined> {
  try {
    if (await caches.has(CACHE)) return await (await caches.match(ADDRESS, { cacheName: CACHE }))?.blob();
    // The service worker is installed only after a start, and a start with a zip would have made the cache.
    // The worker of a page in a folder above this one tells us nothing.
    const ownWorker = new URL("service_worker.js", ADDRESS).href;
    return navigator.serviceWorker.controller?.scriptURL === ownWorker ? "none" : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Returns the site's zip, or `undefined` if the site is the ordinary page. It throws if it cannot tell which.
 * Until `engineLoaded` resolves, waiting for the host costs no time.
 */
export async function findGameZip(engineLoaded: Promise<unknown>): Promise<Blob | undefined> {
  const last = await lastAnswer();
  const answer = request();
  const current = answer.then(async (response) => {
    const zip = response && (await readZip(response));
    await keep(zip);
    return zip;
  });
  const isLate = (work: Promise<unknown>, timeout: number) => {
    const timer = Promise.all([engineLoaded, new Promise((resolve) => setTimeout(resolve, timeout))]);
    return Promise.race([Promise.allSettled([work]).then(() => false), timer.then(() => true)]);
  };
  // A download that is late goes on, so that the next start has its result.
  current.catch(() => {});
  if (last instanceof Blob && (await isLate(current, DOWNLOAD_TIMEOUT))) return last;
  if (last === "none" && (await isLate(answer, ANSWER_TIMEOUT))) {
    current.then((zip) => zip && showMessage("This site has a new game. Reload the page to play it."), console.warn);
    return undefined;
  }
  try {
    return await current;
  } catch (error) {
    if (error instanceof UnusableZip) throw error;
    if (last) return last === "none" ? undefined : last;
    throw new Error(`${GAME_ZIP} could not be downloaded: ${(error as Error).message}`);
  }
}
