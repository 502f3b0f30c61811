// Follows docs/modding.md in the playground. PILLBOX names the desktop program, which installs the zips.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { unzipSync } from "../../assets/web/node_modules/fflate/esm/index.mjs";
import { inBrowser } from "./browser.mjs";
import { answer, complete, downloadDraft, file, listed, openPlayground, runTool, setUp } from "./playground.mjs";

const ROOT = join(import.meta.dirname, "../..");
const EXAMPLE = join(ROOT, "assets/templates/pack");
const TUTORIAL = readFileSync(join(ROOT, "docs/modding.md"), "utf8");

/** Returns the tutorial's code blocks whose first line is this comment. */
function blocks(comment) {
  const all = [...TUTORIAL.matchAll(/^```\w+\n(-- (.*)\n[^]*?)^```/gm)];
  const found = all.filter((block) => block[2] === comment).map((block) => block[1]);
  assert.ok(found.length > 0, `the tutorial has no block for ${comment}`);
  return found;
}

/** Installs a zip in a new player's folder, and returns what `pillbox check` prints for the installed mode. */
function installAndCheck({ name, buffer }, mode) {
  assert.ok(process.env.PILLBOX, "set PILLBOX to the desktop program");
  const cwd = mkdtempSync(join(tmpdir(), "pillbox-tutorial-"));
  const env = { ...process.env, PILLBOX_HOME: join(cwd, "home") };
  const pillbox = (...args) => execFileSync(process.env.PILLBOX, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
  try {
    writeFileSync(join(cwd, name), buffer);
    pillbox("install", name);
    rmSync(join(cwd, name));
    return pillbox("check", mode);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

async function expectChecked(tab, pattern) {
  const output = await runTool(tab, "#check");
  assert.match(output, pattern);
  assert.doesNotMatch(output, /FAULT/);
}

async function addFile(tab, path, text, start) {
  await complete(tab, "#new-file", path, start);
  await tab.write(text);
}

inBrowser("the tutorial's mode, module, scenarios and kick work in the playground", async (tab) => {
  await openPlayground(tab);
  await complete(tab, "#new-draft", "my_bombs", "mode bombs");
  await expectChecked(tab, /ok +my_bombs\/my_bombs.lua: a mode/);
  await complete(tab, "#new-draft", "lifeline", "mode");
  const [rules, hooks, final] = blocks("lifeline.lua");
  for (const version of [rules, hooks]) {
    await tab.write(version);
    await expectChecked(tab, /lifeline.lua: a mode/);
  }
  await addFile(tab, "parts/sweep.lua", blocks("parts/sweep.lua")[0]);
  await tab.page.selectOption("#draft-files", "lifeline.lua");
  await tab.write(final);
  await tab.page.selectOption("#draft-files", "lifeline_test.lua");
  await tab.write(blocks("lifeline_test.lua")[0]);
  assert.match(await runTool(tab, "#run-scenarios"), /2 passed, 0 failed/);
  await addFile(tab, "climb.lua", blocks("climb.lua")[0], "kick");
  await expectChecked(tab, /climb.lua: a kick/);
  assert.equal(await tab.page.inputValue("#setup-played"), "lifeline.lua");

  await setUp(tab, "#setup-options", "lives=5");
  await setUp(tab, "#setup-kick", "climb.lua");
  await tab.frames(10);
  assert.equal(await tab.page.textContent("#output"), "");
  const zip = await downloadDraft(tab);
  assert.deepEqual(
    Object.keys(unzipSync(zip.buffer)).filter((path) => path.endsWith(".lua")),
    ["climb.lua", "lifeline.lua", "lifeline_test.lua", "parts/sweep.lua"].map((path) => `lifeline/${path}`),
  );
  await tab.page.setInputFiles("#zip-chooser", zip);
  await tab.waitForText("#drafts", "lifeline_2");
  assert.equal(await tab.page.inputValue("#setup-played"), "lifeline.lua");
  assert.equal(await tab.page.inputValue("#setup-options"), "lives=5");
});

inBrowser("the tutorial's pack is built, installed on the desktop, and opened again as a draft", async (tab) => {
  await openPlayground(tab);
  await complete(tab, "#new-draft", "rockpool", "mode");
  await complete(tab, "#rename-file", "init.lua");
  await tab.page.selectOption("#draft-files", "rockpool_test.lua");
  tab.page.once("dialog", (dialog) => dialog.accept());
  await tab.page.click("#file-menu summary");
  await tab.page.click("#remove-file");
  const [mode] = blocks("rockpool/init.lua");
  await tab.write(mode);
  await expectChecked(tab, /rockpool: a mode/);

  const withFields = (...fields) => mode.replace(/\}\n$/, () => `${fields.join("")}}\n`);
  await tab.write(withFields(...blocks("In init.lua")));
  assert.match(await runTool(tab, "#check"), /FAULT[^]*art\/\w+.png/);
  for (const folder of ["art", "sound", ""]) {
    const names = readdirSync(join(EXAMPLE, folder)).filter((name) => name.includes(".") && name !== "init.lua");
    const files = names.map((name) => file(name, readFileSync(join(EXAMPLE, folder, name))));
    await tab.page.setInputFiles("#upload-chooser", files);
    assert.equal(await answer(tab, folder), "");
  }
  // The tutorial shows only excerpts of the panel and the stages, so those and their pictures come from the example's own files.
  await tab.page.selectOption("#draft-files", "init.lua");
  const pools = 'stages = require("pools").stages, on_clear = require("pools").finish,\n';
  const panel = 'draw = require("panel").draw,\n';
  const pictures = ["fish", "whale", "scallop", "pearl"].map((name) => `${name} = "art/${name}.png",`).join(" ");
  const fields = blocks("In init.lua").map((block) => block.replace("assets = {", `assets = { ${pictures}`));
  await tab.write(withFields(...fields, pools, panel, 'id = "rockpool",\n'));
  assert.match(await runTool(tab, "#run-scenarios"), /3 passed, 0 failed/);

  await complete(tab, "#new-file", "notes.txt");
  const whole = await downloadDraft(tab);
  const packed = await tab.downloaded("#pack");
  await tab.waitForText("#output", "notes.txt");
  for (const zip of [whole, packed]) {
    assert.equal(zip.name, "rockpool.zip");
    assert.match(installAndCheck(zip, "rockpool"), /ok +rockpool: a mode/);
  }
  const files = await listed(tab, "#draft-files");
  await tab.page.setInputFiles("#zip-chooser", whole);
  await tab.waitForText("#drafts", "rockpool_2");
  assert.deepEqual(await listed(tab, "#draft-files"), files);
  await tab.page.setInputFiles("#zip-chooser", packed);
  await tab.waitForText("#drafts", "rockpool_3");
  assert.equal(await tab.page.inputValue("#setup-played"), "init.lua");
  await expectChecked(tab, /rockpool_3: a mode/);
});
