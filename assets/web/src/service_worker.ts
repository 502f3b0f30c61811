// Serves the page from a cache, so that it works offline.
//
// Each build has a cache of its own, and a service worker serves only its own build. It installs only if every file
// that it downloads has the hash that it was built with, so an upload that is half done changes nothing. A new service
// worker then waits until no tab uses the old one, because a tab loads the game again each time it runs a command.

/** The SHA-256 of each file, in base 64. `build.mjs` defines both constants. */
declare const FILE_HASHES: Record<string, string>;
declare const BUILD_HASH: string;

// TypeScript cannot have the types of a service worker and of a page in one project.
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: { scope: string };
  addEventListener(type: "install" | "activate" | "fetch", listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
/** A host may have several copies of the page, in different folders. */
const CACHE_PREFIX = `pillbox ${scope} `;
const CACHE = CACHE_PREFIX + BUILD_HASH;

/** Fails if the host has another build's file. */
async function download(name: string): Promise<Response> {
  // Some hosts redirect index.html to its folder, and a browser shows no page from a redirected response.
  const url = name === "index.html" ? scope : scope + name;
  const options: RequestInit = { cache: "no-cache", integrity: `sha256-${FILE_HASHES[name]}` };
  return fetch(url, options).catch((error) => (url === scope ? fetch(scope + name, options) : Promise.reject(error)));
}

async function install(): Promise<void> {
  const names = Object.keys(FILE_HASHES);
  const responses = await Promise.all(names.map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(names.map((name, index) => cache.put(scope + name, responses[index]!)));
}

async function deleteOtherBuilds(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) await caches.delete(name);
  }
}

async function serve(name: string): Promise<Response> {
  return (await caches.match(scope + name, { cacheName: CACHE })) ?? download(name);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(deleteOtherBuilds()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname, search } = new URL(event.request.url);
  const url = origin + pathname;
  if (event.request.method !== "GET" || !url.startsWith(scope)) return;
  // The playground asks for the host's own files when it makes a site.
  if (search === "?from-host") return;
  const name = url.slice(scope.length) || "index.html";
  if (Object.hasOwn(FILE_HASHES, name)) event.respondWith(serve(name));
});

export {};
