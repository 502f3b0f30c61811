// `node build.mjs FOLDER` bundles the page into FOLDER, which must already have pillbox.js and pillbox.wasm.xz.
// `.ci/release` adds the licences.
import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, readdirSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import { build } from "esbuild";
import { readApi } from "./read_api.mjs";

const here = import.meta.dirname;
const outdir = resolve(process.argv[2] ?? ".");
const scripts = join(here, "../../scripts");
const namesOf = (/** @type {string} */ kind) => readdirSync(join(scripts, `${kind}s`)).map((name) => parse(name).name);
const shipped = Object.fromEntries(["mode", "kick"].map((kind) => [kind, namesOf(kind)]));
const api = readApi(readFileSync(join(scripts, "pillbox.d.lua"), "utf8"));
const copied = ["index.html", "manifest.json", "icon-192.png", "icon-512.png"];
const cached = [...copied, "pillbox.png", "main.js", "worker.js", "style.css", "pillbox.js", "pillbox.wasm.xz"];
const options = { absWorkingDir: here, entryNames: "[name]", bundle: true, minify: true, target: "es2022", outdir };
await build({
  ...options,
  entryPoints: ["src/main.ts", "src/worker.ts", { in: "style.css", out: "style" }],
  define: {
    SHIPPED: JSON.stringify(shipped),
    LUA_API: JSON.stringify(api),
    PAGE_FILES: JSON.stringify([...cached, "service_worker.js"]),
  },
  // A module would not load from a file: URL, where the page must run to explain how to serve it.
  format: "iife",
});
for (const name of copied) copyFileSync(join(here, name), join(outdir, name));
copyFileSync(join(here, "../release/pillbox.png"), join(outdir, "pillbox.png"));

// The service worker holds the hash of every file, so any change makes a new service worker with a new cache.
const sha256 = (/** @type {string | Buffer} */ content) => createHash("sha256").update(content).digest("base64");
const hashes = JSON.stringify(
  Object.fromEntries(cached.map((name) => [name, sha256(readFileSync(join(outdir, name)))])),
);
await build({
  ...options,
  entryPoints: ["src/service_worker.ts"],
  define: { FILE_HASHES: hashes, BUILD_HASH: JSON.stringify(sha256(hashes)) },
  format: "iife",
});
