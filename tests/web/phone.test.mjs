import assert from "node:assert/strict";
import { MAGENTA, MARKED } from "./browser.mjs";
import { SIDEWAYS, UPRIGHT, onPhone } from "./phone.mjs";

/** In the picture's pixels. */
const CAPITAL_HEIGHT = 7;
/** Paints the bottle's first and last cells. */
const MEASURED = MARKED.replace('canvas:rect(1, 1, 1, 1, "#ff00ff")', '$& canvas:rect(8, 16, 1, 1, "#ff00ff")');

const GREEN = 0x00ff00;
/** Takes no clicks, and turns its first cell green when a capsule locks upright on the floor of the second column. */
const STEERED = `local color = "#ff00ff"
return { extends = "default", rules = { gravity = 0, ready_delay = 0 },
  setup = function(game) game.bottle = ".. .. .. .. .. .. .. Y*" end,
  spawn = function() return "RB" end, on_capsule = function() end,
  on_lock = function(_, at) if at.x == 2 and at.y == 16 and at.dir == "v" then color = "#00ff00" end end,
  draw = function(_, canvas) canvas:rect(1, 1, 1, 1, color) end }`;

async function openPageMenu(tab) {
  await tab.keys("ArrowUp Enter ArrowUp Enter");
  await tab.page.waitForSelector("#close-menu");
}

for (const [name, options, capitals] of [
  ["upright", UPRIGHT, 9],
  ["on its side", SIDEWAYS, 8],
]) {
  const { width, height } = options.viewport;

  onPhone(`${name}, the game fills the viewport with large letters and a tall bottle`, options, async (tab, phone) => {
    const checkPicture = async () => {
      const picture = await phone.picture();
      assert.ok(picture.width > width - 2 && picture.height > height - 2, JSON.stringify(picture));
      assert.ok(picture.scale * CAPITAL_HEIGHT >= capitals);
    };
    await checkPicture();
    await tab.startMarked("measured.lua", MEASURED);
    await checkPicture();
    assert.ok((await phone.boxOf(MAGENTA)).height >= 0.55 * height);
    const { scrollWidth, scrollHeight } = await tab.page.evaluate(() => {
      const { scrollWidth, scrollHeight } = document.documentElement;
      return { scrollWidth, scrollHeight };
    });
    assert.deepEqual([scrollWidth, scrollHeight], [width, height]);
  });

  onPhone(`${name}, gestures play a capsule, and a button pauses`, options, async (tab, phone) => {
    await tab.startMarked("steered.lua", STEERED);
    const middle = [width / 2, height / 3];
    await phone.swipe(middle, [0, 60], 1);
    await phone.swipe(middle, [-60, 0], 0.3);
    await phone.tap(...middle);
    await phone.swipe(middle, [10, 150], 0.08);
    await tab.waitForColor(GREEN);
    await phone.tap(width - 25, 25);
    await tab.waitForStored("unfinished/");
    assert.equal(await tab.countPixels(GREEN), 0);
  });

  onPhone(`${name}, the title leads to the page's menu, whose buttons are large`, options, async (tab) => {
    const checkButtons = async (selector) => {
      const buttons = await tab.page.locator(`${selector} :is(button, summary, select, a):visible`).all();
      assert.ok(buttons.length >= 3);
      for (const button of buttons) {
        await button.scrollIntoViewIfNeeded();
        const box = await button.boundingBox();
        assert.ok(Math.min(box.width, box.height) >= 40 && box.x + box.width <= width, await button.textContent());
      }
    };
    await openPageMenu(tab);
    await checkButtons("header");
    await tab.page.tap("#show-files");
    await checkButtons("dialog");
    await tab.page.tap("dialog form button");
    await tab.keys("Enter");
    await tab.page.tap("#toggle-playground");
    await tab.page.waitForSelector("#close-playground");
    await checkButtons("#playground nav");
    await tab.page.tap("#close-playground");
    assert.ok(await tab.page.isHidden("#playground"));
    assert.ok(await tab.page.isHidden("header"));
  });
}

onPhone("the picture follows when the phone is turned during a game", UPRIGHT, async (tab, phone) => {
  await tab.startMarked("measured.lua", MEASURED);
  await tab.page.setViewportSize(SIDEWAYS.viewport);
  await tab.until("the picture is wide", async () => (await phone.picture()).width > 840);
  assert.ok((await phone.boxOf(MAGENTA)).height >= 0.55 * SIDEWAYS.viewport.height);
});

onPhone("a name is typed on the phone's keyboard", UPRIGHT, async (tab) => {
  await tab.keys("ArrowUp Enter ArrowUp ArrowUp ArrowUp Enter");
  await tab.keys("ArrowUp ArrowUp ArrowUp ArrowUp Enter Enter");
  await tab.until("the field has the focus", () => tab.page.evaluate(() => document.activeElement.id === "typing"));
  await tab.page.keyboard.insertText("Zoë");
  await tab.keys("m Enter");
  await tab.until("the name is saved", async () => (await tab.storedText("settings.toml"))?.includes('"Zoëm"'));
  assert.equal(await tab.page.evaluate(() => document.activeElement.id), "picture");
});
