import assert from "node:assert/strict";
import { ADDRESS, MAGENTA, inBrowser } from "./browser.mjs";

inBrowser("keys and the mouse play a capsule", async (tab) => {
  await tab.tryMarked();
  await tab.keys("ArrowDown ArrowLeft x Space");
  await tab.waitForText("#output", "locked 3,16,v");
  const { width, height } = await tab.page.locator("#picture").boundingBox();
  await tab.page.click("#picture", { position: { x: width / 2 + 4, y: height / 2 } });
  await tab.waitForText("#output", "clicked 5,");
});

inBrowser("a pad plays a capsule", async (tab) => {
  await tab.tryMarked();
  for (const pressed of [13, 15, 3]) {
    await tab.page.evaluate((pressed) => {
      const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === pressed }));
      navigator.getGamepads = () => [null, { index: 1, mapping: "standard", buttons: buttons.splice(0), axes: [0, 0] }];
    }, pressed);
    await tab.frames(5);
  }
  await tab.waitForText("#output", "locked 5,16,h");
});

inBrowser("a hidden tab pauses, and the game can be continued after a reload", async (tab) => {
  await tab.startMarked();
  await tab.keys("Space");
  await tab.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await tab.until("the bottle is hidden", async () => (await tab.countPixels(MAGENTA)) === 0);
  await tab.waitForStored("unfinished/");
  await tab.go();
  await tab.continueMarked();
});

inBrowser("a replay is downloaded, dropped, and opened from a link", async (tab) => {
  await tab.startMarked();
  await tab.until("the bottle overflows", async () => {
    await tab.keys("x Space");
    return (await tab.storedPaths()).some((path) => path.startsWith("replays/"));
  });
  await tab.page.click("#show-files");
  const link = await tab.copied("li:has-text('.replay') :text('link')");
  await tab.waitForText("#file-status", "Discord takes 2,000");
  assert.match((await tab.downloaded("#file-status button")).name, /\.replay$/);
  const { name, buffer } = await tab.downloaded("li:has-text('.replay') :text('Download')");
  await (await tab.go(link)).waitForColor(MAGENTA);
  await (await tab.go()).frames(5);
  assert.equal(await tab.countPixels(MAGENTA), 0);
  await tab.page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, [...buffer]],
  );
  await tab.waitForColor(MAGENTA);
});

inBrowser("a puzzle's link opens it, and the link that the page offers follows an edit", async (tab) => {
  const link = `${ADDRESS}#puzzle=PB12G241XPYARN0`;
  await (await tab.go(link)).frames(20);
  await tab.keys("Control+c");
  assert.equal(await tab.copied(":text('Copy a link to it')"), link);
  await tab.page.locator("#picture").focus();
  await tab.keys("ArrowDown Enter Control+c ArrowUp Enter");
  const edited = await tab.copied(":text('Copy a link to it')");
  assert.ok(edited.startsWith(`${ADDRESS}#puzzle=PB1`) && edited !== link, edited);
});

inBrowser(
  "music plays once a key is pressed, and F11 fills the screen",
  async (tab) => {
    await tab.keys("F11");
    await tab.until("it is fullscreen", () => tab.page.evaluate(() => document.fullscreenElement?.id === "game"));
    await tab.until("something sounds", () => tab.page.evaluate(() => window.loudest > 0.05));
    await tab.keys("F11");
    await tab.until("it is not fullscreen", () => tab.page.evaluate(() => !document.fullscreenElement));
  },
  {
    prepare: () => {
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (time) {
        window.loudest = Math.max(window.loudest ?? 0, ...this.buffer.getChannelData(0));
        start.call(this, time);
      };
    },
  },
);
