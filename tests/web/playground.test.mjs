import assert from "node:assert/strict";
import { strToU8, zipSync } from "../../assets/web/node_modules/fflate/esm/index.mjs";
import { ADDRESS, MAGENTA, MARKED, inBrowser } from "./browser.mjs";
import { choose, complete, downloadDraft, listed, openMenuOf, openPlayground, runTool } from "./playground.mjs";

const markedLines = (tab) => tab.page.locator(".cm-line:has(.cm-lintRange-error)").allTextContents();
const linkTo = (files) => `${ADDRESS}#mod=${Buffer.from(zipSync(files)).toString("base64url")}`;

inBrowser("an edit reaches the game, an error is marked on its line, and the draft is kept", async (tab) => {
  await tab.write('return {\n  extends = "default",\n  on_frame = function() error("<video> oops") end,\n}');
  await tab.waitForText("#output", "my_mode.lua:3: in on_frame: <video> oops");
  assert.deepEqual(await markedLines(tab), ['  on_frame = function() error("<video> oops") end,']);
  assert.equal(await tab.page.locator("video").count(), 0);
  await tab.write(MARKED);
  await tab.waitForColor(MAGENTA);
  assert.deepEqual(await markedLines(tab), []);
  await tab.page.reload();
  await tab.page.click("#toggle-playground");
  await tab.waitForColor(MAGENTA);
});

inBrowser("a script that never ends is stopped", async (tab) => {
  await tab.write("while true do end");
  await tab.waitForText("#output", "an endless loop?");
  await tab.write("local t = {}\nfor i = 1, 1e6 do t[1 + i * 2 ^ -52] = true end");
  await tab.waitForText("#output", "2 seconds of CPU time");
});

inBrowser("a failing scenario is marked on its line", async (tab) => {
  await tab.page.click("#toggle-playground");
  await tab.page.selectOption("#draft-files", "my_mode_test.lua");
  await tab.write('scenario("sums", function()\n  expect(1 + 1, 3)\nend)');
  assert.match(await runTool(tab, "#run-scenarios"), /0 passed, 1 failed/);
  assert.deepEqual(await markedLines(tab), ["  expect(1 + 1, 3)"]);
});

inBrowser("every template and shipped mode starts, and passes its scenarios", async (tab) => {
  await openPlayground(tab);
  await choose(tab, "#new-draft");
  const starts = await tab.page.locator("#ask-start option").evaluateAll((all) => all.map((it) => it.value));
  await tab.page.click("#ask-cancel");
  assert.ok(starts.length > 20);
  for (const start of starts) {
    await complete(tab, "#new-draft", "", start);
    await tab.frames(5);
    assert.equal(await tab.page.textContent("#output"), "");
    assert.match(await runTool(tab, "#run-scenarios"), /[1-9] passed, 0 failed/);
  }
});

inBrowser("a draft from a link opens without replacing a draft of the same name", async (tab) => {
  await tab.write(MARKED);
  await openMenuOf(tab, "#share-draft");
  const link = await tab.copied("#share-draft");
  await tab.waitForStored("drafts/my_mode/");
  await (await tab.go(link)).waitForColor(MAGENTA);
  assert.deepEqual(await listed(tab, "#drafts"), ["my_mode", "my_mode_2"]);
});

inBrowser("a pack is downloaded, and installed by the button", async (tab) => {
  await openPlayground(tab);
  await complete(tab, "#new-draft", "", "pack");
  await tab.page.setInputFiles("#chooser", await downloadDraft(tab));
  await tab.waitForStored("modes/my_pack.zip");
});

inBrowser("a bad link says what is wrong, and a link cannot write outside its draft", async (tab) => {
  const huge = linkTo({ "a/a.lua": new Uint8Array(5 << 20) });
  for (const [link, message] of [
    [`${ADDRESS}#mod=<b>`, "cut short or damaged"],
    [huge.slice(0, -40), "cut short or damaged"],
    [huge, "over 4 MiB"],
    [linkTo({ "a/../../modes/a.lua": strToU8(MARKED) }), "holds no script"],
    [`${ADDRESS}#replay=${"A".repeat(300_000)}`, "over 256 KiB"],
  ]) {
    await (await tab.go(link)).waitForText("#status", message);
  }
  await (await tab.go(linkTo({ "<b>/<i>.lua": strToU8(MARKED) }))).waitForColor(MAGENTA);
  assert.equal(await tab.page.textContent("#draft-files"), "<i>.lua");
  assert.equal(await tab.waitForStored("drafts/"), "drafts/_b_/<i>.lua");
});
