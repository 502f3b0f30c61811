// `node build.mjs FOLDER` bundles the page into FOLDER. `.ci/release` adds the game itself and the licences.
import { copyFileSync, readdirSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import { build } from "esbuild";

const here = import.meta.dirname;
const outdir = resolve(process.argv[2] ?? ".");
const modes = readdirSync(join(here, "../../scripts/modes")).map((name) => parse(name).name);
await build({
  absWorkingDir: here,
  entryPoints: ["src/main.ts", "src/worker.ts", { in: "style.css", out: "style" }],
  entryNames: "[name]",
  define: { SHIPPED_MODES: JSON.stringify(modes) },
  bundle: true,
  minify: true,
  // A module would not load from a file: URL, where the page must run to explain how to serve it.
  format: "iife",
  target: "es2022",
  outdir,
});
copyFileSync(join(here, "index.html"), join(outdir, "index.html"));
copyFileSync(join(here, "../release/pillbox.png"), join(outdir, "pillbox.png"));
