// Bundles the page into the folder that is named. `.ci/release` adds the game itself and the licences.
import { copyFileSync, readdirSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import { build } from "esbuild";

const [here, outdir] = [import.meta.dirname, resolve(process.argv[2] ?? ".")];
const modes = readdirSync(join(here, "../../scripts/modes")).map((name) => parse(name).name);
await build({
  absWorkingDir: here,
  entryPoints: ["src/main.ts", "src/worker.ts", { in: "style.css", out: "style" }],
  entryNames: "[name]",
  define: { SHIPPED_MODES: JSON.stringify(modes) },
  bundle: true,
  minify: true,
  // A module would not load from the disk, where the page has advice to give.
  format: "iife",
  target: "es2022",
  outdir,
});
copyFileSync(join(here, "index.html"), join(outdir, "index.html"));
copyFileSync(join(here, "../release/pillbox.png"), join(outdir, "pillbox.png"));
