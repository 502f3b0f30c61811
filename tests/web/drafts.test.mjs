// The playground as an editor of several files: its menus, its keys and its setup.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { strToU8, zipSync } from "../../assets/web/node_modules/fflate/esm/index.mjs";
import { MAGENTA, MARKED, inBrowser } from "./browser.mjs";
import { answer, choose, complete, file, listed, openPlayground, setUp } from "./playground.mjs";

const example = (path) => readFileSync(new URL(`../../assets/templates/pack/${path}`, import.meta.url));
const editorText = (tab) => tab.page.textContent(".cm-content");

async function dropOnEditor(tab, { name, buffer }) {
  await tab.page.locator(".cm-content").evaluate(
    (target, [name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, [...buffer]],
  );
}

inBrowser("bad names and sizes are refused with their limits, and change nothing", async (tab) => {
  await openPlayground(tab);
  await complete(tab, "#new-draft", "other");
  for (const [button, name, message] of [
    ["#new-file", "", "can be empty"],
    ["#new-file", "../a.lua", "begin or end with a dot"],
    ["#new-file", "a:b.lua", "cannot hold"],
    ["#new-file", "a".repeat(201), "over 200 characters"],
    ["#new-file", "a/".repeat(8) + "a", "over 7 folders"],
    ["#new-file", "OTHER.lua", "already has 'other.lua'"],
    ["#new-file", "other.lua/a.lua", "already has 'other.lua'"],
    ["#rename-file", "other_test.lua", "already has"],
    ["#rename-draft", "a b", "1 to 40 letters"],
    ["#new-draft", "My_Mode", "already have a draft"],
  ]) {
    await choose(tab, button);
    const error = await answer(tab, name);
    assert.ok(error.includes(message), `${name}: ${error}`);
  }
  await tab.page.locator("#upload-chooser").evaluate((chooser) => {
    const chosen = new DataTransfer();
    chosen.items.add(new File([new Uint8Array(64 << 20)], "large.wav"));
    chooser.files = chosen.files;
    chooser.dispatchEvent(new Event("change"));
  });
  assert.match(await answer(tab, ""), /at most 64 MiB and 4096 files/);
  for (const [zip, message] of [
    ["no zip", "cut short or damaged"],
    [zipSync({ "a.txt": strToU8("") }), "holds no script"],
    [zipSync({ "a.lua": strToU8(""), "a.lua/b.lua": strToU8("") }), "a file and a folder of the same name"],
  ]) {
    await tab.page.setInputFiles("#zip-chooser", file("bad.zip", zip));
    await tab.waitForText("#status", message);
  }
  assert.deepEqual(await listed(tab, "#drafts"), ["my_mode", "other"]);
  assert.deepEqual(await listed(tab, "#draft-files"), ["other.lua", "other_test.lua"]);
});

inBrowser("dropped pictures and sounds are added, and have a preview", async (tab) => {
  await openPlayground(tab);
  await dropOnEditor(tab, file("crab.png", example("art/crab.png")));
  await answer(tab, "art");
  await tab.waitForText("#preview", "art/crab.png, 1 KiB, 64 by 16 pixels");
  await tab.page.setInputFiles("#upload-chooser", file("bubbles.wav", example("sound/bubbles.wav")));
  await answer(tab, "");
  await tab.page.waitForFunction(() => document.querySelector("#preview audio")?.duration > 0);
  await tab.page.setInputFiles("#upload-chooser", file("broken.png", "no picture"));
  await answer(tab, "");
  await tab.waitForText("#preview", "cannot read it");
  await tab.waitForStored("drafts/my_mode/art/crab.png");
});

inBrowser("the played file is never a guess, and stays chosen through renames and a reload", async (tab) => {
  await openPlayground(tab);
  await dropOnEditor(tab, file("two.zip", zipSync({ "a.lua": strToU8("error('a')"), "b.lua": strToU8(MARKED) })));
  await tab.waitForText("#output", "Choose the script to play");
  await tab.page.selectOption("#setup-played", "b.lua");
  await tab.waitForColor(MAGENTA);
  await tab.page.selectOption("#draft-files", "b.lua");
  await complete(tab, "#rename-file", "modes/c.lua");
  await complete(tab, "#rename-draft", "three");
  await tab.waitForStored("drafts/three/modes/c.lua");
  await openPlayground(await tab.go());
  await tab.waitForColor(MAGENTA);
  assert.deepEqual(await listed(tab, "#drafts"), ["my_mode", "three"]);
  assert.deepEqual(await listed(tab, "#draft-files"), ["a.lua", "modes/c.lua"]);
});

inBrowser("undo survives switching and renaming files, and arrows create no drafts", async (tab) => {
  await tab.write("-- first");
  await tab.write("-- second");
  await tab.page.selectOption("#draft-files", "my_mode_test.lua");
  await tab.page.selectOption("#draft-files", "my_mode.lua");
  await complete(tab, "#rename-file", "renamed.lua");
  await tab.page.press(".cm-content", "Control+z");
  assert.equal(await editorText(tab), "-- first");
  await tab.page.focus("#drafts");
  await tab.keys("ArrowDown ArrowDown ArrowUp End");
  assert.deepEqual(await listed(tab, "#drafts"), ["my_mode"]);
});

inBrowser(
  "a command stops when another draft is opened",
  async (tab) => {
    await openPlayground(tab);
    await complete(tab, "#new-draft", "other");
    const worker = tab.page.waitForEvent("worker").then((worker) => worker.waitForEvent("close"));
    await tab.page.selectOption("#draft-files", "other_test.lua");
    await tab.write('for i = 1, 1000 do scenario("s" .. i, function() while true do end end) end');
    await tab.page.click("#run-scenarios");
    await tab.page.waitForFunction(() => document.getElementById("run-scenarios").textContent === "Stop");
    await tab.page.selectOption("#drafts", "my_mode");
    await worker;
    await tab.frames(2);
    assert.equal(await tab.page.textContent("#run-scenarios"), "Run scenarios");
    assert.equal(await tab.page.textContent("#output"), "");
  },
  { chromiumOnly: "Playwright does not report Firefox's workers" },
);

inBrowser("F5, Ctrl+S and the debugger's keys go to the playground and the game, not to the browser", async (tab) => {
  await tab.tryMarked();
  await tab.page.evaluate(() => {
    window.taken = [];
    addEventListener("keydown", (event) => event.defaultPrevented && window.taken.push(event.code), { capture: true });
  });
  await tab.keys("F6");
  await tab.page.click(".cm-content");
  await tab.keys("Control+End");
  await tab.page.keyboard.insertText(" -- saved");
  await tab.keys("Control+s");
  await tab.until("it is saved", async () => (await tab.storedText("drafts/my_mode/my_mode.lua"))?.endsWith("saved"));
  await tab.page.evaluate(() => (document.getElementById("output").textContent = ""));
  await tab.keys("F5");
  await tab.waitForText("#output", "begun");

  const picture = () => tab.page.locator("#picture").evaluate((canvas) => canvas.toDataURL());
  await tab.page.click("#debug");
  await tab.keys("F6");
  const frozen = await picture();
  await tab.frames(30);
  assert.equal(await picture(), frozen);
  await tab.keys("F7");
  assert.notEqual(await picture(), frozen);
  await tab.keys("F8 F9 F5");
  assert.deepEqual(await tab.page.evaluate(() => window.taken), ["F6", "KeyS", "F5", "F6", "F7", "F8", "F9", "F5"]);
});

inBrowser("a bot that did not load is played as a bot once it is mended", async (tab) => {
  await tab.write("return {");
  await tab.waitForText("#output", "my_mode.lua:1:");
  await tab.keys("F5");
  await tab.write('return { input = function() print("thinking") end }');
  await tab.waitForText("#output", "thinking");
});

inBrowser("a wrong setup is an error that names the field", async (tab) => {
  await openPlayground(tab);
  await setUp(tab, "#setup-stage", "0");
  await tab.waitForText("#output", "a stage is a number from 1 to 1000");
  await setUp(tab, "#setup-stage", "");
  await setUp(tab, "#setup-options", "level");
  await tab.waitForText("#output", "write 'level' as KEY=VALUE");
});

inBrowser("the setup gives the game its options, its kick and its stage, even a locked one", async (tab) => {
  await tab.write(`return { extends = "default", options = { lives = { default = 2 }, word = { default = "" } },
    stages = function() return { { name = "a" }, { name = "b", locked = true } } end,
    setup = function(game)
      game:super()
      print(("stage %s, %d lives, %s"):format(game.stage, game.options.lives, game.options.word))
    end }`);
  await setUp(tab, "#setup-options", 'lives=5 word="two words"');
  await tab.waitForText("#output", "stage nil, 5 lives, two words");
  await setUp(tab, "#setup-stage", "2");
  await tab.waitForText("#output", "stage 2, 5 lives");
  await complete(tab, "#new-file", "climb.lua");
  await tab.write('print("climb is loaded") return function() return {} end');
  await setUp(tab, "#setup-kick", "climb.lua");
  await tab.waitForText("#output", "climb is loaded");
});

inBrowser("a game with an option that the mode lacks starts once the mode declares it", async (tab) => {
  await tab.tryMarked();
  await setUp(tab, "#setup-options", "lives=5");
  await tab.waitForText("#output", "'lives'");
  await tab.write(MARKED.replace("rules =", "options = { lives = { default = 2 } }, rules ="));
  await tab.waitForText("#output", "begun");
});

inBrowser("the list of files shows the scenario that the debugger writes", async (tab) => {
  await tab.tryMarked();
  await tab.keys("F3 F9");
  await tab.until("a file is added", async () => (await listed(tab, "#draft-files")).length === 3);
});
