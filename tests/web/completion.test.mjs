import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readApi } from "../../assets/web/read_api.mjs";
import { inBrowser } from "./browser.mjs";
import { openPlayground } from "./playground.mjs";

async function offered(tab, text) {
  await tab.write(text);
  await tab.page.keyboard.press("Control+Space");
  await tab.page.waitForSelector(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)");
  const labels = await tab.page.locator(".cm-completionLabel").allTextContents();
  await tab.page.keyboard.press("Escape");
  return labels;
}

test("every function in pillbox.d.lua is read with its description, and an unknown line is an error", () => {
  const source = readFileSync(new URL("../../scripts/pillbox.d.lua", import.meta.url), "utf8");
  const { classes } = readApi(source);
  const members = Object.values(classes).flatMap(({ members }) => Object.entries(members));
  for (const [, name] of source.matchAll(/^function (?:\w+[.:])?(\w+)/gm)) {
    assert.ok(
      members.some(([found, [type, description]]) => found === name && type.startsWith("fun(") && description),
      name,
    );
  }
  assert.equal(classes["pillbox.Bottle"].members.get[0], "fun(x: integer, y: integer): string?");
  assert.throws(() => readApi("\n---@generic T"), /pillbox.d.lua:2/);
});

inBrowser("completion follows the annotated types", async (tab) => {
  await openPlayground(tab);
  for (const [text, wanted, unwanted] of [
    ["game:", "placements", "score"],
    ["game.", "score", "placements"],
    ["game.bottle:", "cells", "win"],
    ["canvas:", "sprite", "cells"],
    ["pillbox.", "bottle", "cells"],
    ["game.opponents[1].bottle:after(p):copy().", "viruses", "score"],
    ['local b = pillbox.bottle("a.b(")\nfor _, c in ipairs(b:cells()) do c.', "virus", "width"],
    ["return {\n  on_match = function(g, m) if g then m.runs[1].", "dir", "chain"],
    ["---@param it pillbox.Tiles\nlocal function f(it) it:", "swap", "cells"],
    ["return { setup = function() end,\n  on_", "on_top_out", "gravity"],
    ["return { rules = { ", "gravity", "extends"],
    ["return { options = { lives = { ", "min", "gravity"],
    ["return { spawn = function() return { ", "shape", "extends"],
    ["---@type pillbox.Bot\nreturn { ", "choose", "extends"],
    ["return function(t) t.", "spin", "ok"],
    ['canvas:text("a, b", 1, f(2, 3), { ', "align", "scale"],
    ['game:sound("', "blast", "heart"],
    ["local spare = 1\np", "pillbox", "expect"],
  ]) {
    const labels = await offered(tab, text);
    assert.ok(labels.includes(wanted) && !labels.includes(unwanted), `${text} offers ${labels}`);
  }
  await tab.page.selectOption("#draft-files", "my_mode_test.lua");
  assert.ok((await offered(tab, "exp")).includes("expect_error"));
  assert.ok((await offered(tab, "pillbox.start { ")).includes("capsules"));
  assert.ok((await offered(tab, 'local g = pillbox.start { mode = "default" }\ng:')).includes("press"));
});

inBrowser("a call's signature and description show in completion and on hover", async (tab) => {
  const description = "set(x: integer, y: integer, cell: string, tag?: integer)Fills or empties a cell.";
  await tab.write("game.bottle");
  await tab.page.keyboard.type(":se");
  await tab.waitForText(".cm-completionInfo", description);
  await tab.page.click(".cm-completionLabel");
  assert.equal(await tab.page.textContent(".cm-content"), "game.bottle:set");
  const { x, y } = await tab.page.evaluate(() => {
    const range = new Range();
    range.selectNodeContents(document.querySelector(".cm-line"));
    const { right, top, height } = range.getBoundingClientRect();
    return { x: right - 10, y: top + height / 2 };
  });
  await tab.until("the description shows", async () => {
    await tab.page.mouse.move(x - 2, y);
    await tab.page.mouse.move(x, y);
    await tab.frames(40);
    return (await tab.page.locator(".cm-tooltip-hover").allTextContents()).join().includes(description);
  });
});
