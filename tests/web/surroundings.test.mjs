// The page in browsers, on hosts and with devices that differ from the usual.
import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { strToU8, zipSync } from "../../assets/web/node_modules/fflate/esm/index.mjs";
import { ADDRESS, inBrowser } from "./browser.mjs";

const PUZZLE = `${ADDRESS}#puzzle=PB12G241XPYARN0`;

/** Records each message that the page sends to the game in `window.sent`. */
function recordMessages() {
  const { stringify } = JSON;
  window.sent = [];
  JSON.stringify = (value, ...rest) => {
    if (value?.is) window.sent.push(value);
    return stringify(value, ...rest);
  };
}

const recordingMessages = { prepare: recordMessages };
const sent = (tab, kind) => tab.page.evaluate((kind) => window.sent.filter(({ is }) => is === kind), kind);

async function holdPad(tab, buttonCount, pressed, axes) {
  await tab.page.evaluate(
    ([length, pressed, axes]) => {
      const buttons = Array.from({ length }, (_, index) => ({ pressed: index === pressed }));
      navigator.getGamepads = () => [{ index: 0, mapping: "", buttons, axes }];
    },
    [buttonCount, pressed, axes],
  );
  await tab.frames(3);
}

inBrowser("opened from the disk, the page says how to serve it", async (tab) => {
  await tab.page.goto(pathToFileURL(join(process.env.PILLBOX_PAGE, "index.html")).href);
  await tab.waitForText("#status", "python3 -m http.server");
  assert.equal(await tab.page.locator("#loading").count(), 0);
});

inBrowser("with pads forbidden, the keyboard still works, even after a click on the header", async (tab) => {
  await (await tab.go(`${ADDRESS}?policy=gamepad=()`)).tryMarked();
  await tab.page.click("h1");
  await tab.keys("Space");
  await tab.waitForText("#output", "locked 4,16,h");
  await tab.page.focus("#open");
  await tab.keys("Escape");
  assert.equal(await tab.page.evaluate(() => document.activeElement.id), "picture");
});

inBrowser(
  "a key that goes down or up under Cmd is released, though no keyup comes",
  async (tab) => {
    await tab.page.evaluate(() => {
      const key = (type, key, code, metaKey) =>
        document
          .getElementById("picture")
          .dispatchEvent(new KeyboardEvent(type, { key, code, metaKey, bubbles: true }));
      key("keydown", "ArrowLeft", "ArrowLeft", false);
      key("keydown", "Meta", "MetaLeft", true);
      key("keydown", "z", "KeyZ", true);
      key("keydown", "z", "KeyZ", true);
      key("keyup", "Meta", "MetaLeft", false);
    });
    const keys = (await sent(tab, "key")).map(({ code, pressed }) => (pressed ? "+" : "-") + code);
    assert.equal(keys.join(" "), "+ArrowLeft +MetaLeft +KeyZ -KeyZ +KeyZ -KeyZ -MetaLeft -ArrowLeft");
  },
  recordingMessages,
);

const hat = (value) => [0, 0, 0, 0, 0, 0, 0, 0, 0, value];
const pads = {
  "an Xbox pad on Linux": {
    buttons: 11,
    start: 7,
    rest: [0, 0, -1, 0, 0, -1, 0, 0],
    left: [0, 0, -1, 0, 0, -1, -1, 0],
  },
  "a pad with a hat": { buttons: 16, start: 9, rest: hat(9 / 7), left: hat(5 / 7) },
};
for (const [name, { buttons, start, rest, left }] of Object.entries(pads)) {
  inBrowser(
    `${name}, which has no mapping, has a D-pad and Start, and a press starts the sound`,
    async (tab) => {
      await tab.page.evaluate(() => (AudioContext.prototype.resume = async () => (window.resumed = true)));
      await holdPad(tab, buttons, -1, rest);
      await holdPad(tab, buttons, 12, left);
      await holdPad(tab, buttons, start, rest);
      const presses = (await sent(tab, "button")).filter(({ pressed }) => pressed).map(({ name }) => name);
      assert.deepEqual(presses, ["Left", "Start"]);
      assert.ok(await tab.page.evaluate(() => window.resumed));
    },
    recordingMessages,
  );
}

inBrowser(
  "the wheel scrolls in the game, and does not scroll the page",
  async (tab) => {
    await tab.page.evaluate(() => addEventListener("wheel", (event) => (window.prevented = event.defaultPrevented)));
    await tab.page.hover("#picture");
    await tab.page.mouse.wheel(0, 120);
    await tab.until("the game scrolls", async () => (await sent(tab, "scroll")).length > 0);
    assert.ok(await tab.page.evaluate(() => window.prevented));
  },
  recordingMessages,
);

inBrowser(
  "the game reports a copy only if the browser allowed it",
  async (tab) => {
    await (await tab.go(PUZZLE)).frames(20);
    await tab.page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))));
    await tab.keys("Control+c");
    await tab.waitForText("#status", "Copy this");
    assert.equal((await sent(tab, "copied")).length, 0);
    await tab.page.evaluate(() => delete navigator.clipboard.writeText);
    await tab.keys("Control+c");
    await tab.until("the game receives 'copied'", async () => (await sent(tab, "copied")).length === 1);
  },
  recordingMessages,
);

inBrowser("the editor responds while the solver works on a hard puzzle", async (tab) => {
  const link = `${ADDRESS}#puzzle=PB1GHS52MVK000000000M000100000000008000000000000000000000000KZ5PBHA`;
  await (await tab.go(link)).frames(20);
  await tab.keys("ArrowDown Enter");
  // A checksum of the solver's panel. With this puzzle, the panel shows "Thinking…" for hundreds of frames.
  const verdict = () =>
    tab.page.evaluate(() => {
      const canvas = document.getElementById("picture");
      const area = [416, 144, 200, 24].map((pixels) => (pixels * canvas.width) / 640);
      return canvas
        .getContext("2d")
        .getImageData(...area)
        .data.reduce((sum, byte) => sum + byte);
    });
  const thinking = await verdict();
  const { width, height } = await tab.page.locator("#picture").boundingBox();
  for (let capsules = 8; capsules > 1; capsules--) {
    if (capsules === 7) assert.equal(await verdict(), thinking);
    await tab.page.click("#picture", { position: { x: (width * 466) / 640, y: (height * 107) / 360 } });
  }
  await tab.until("one capsule is found to be too few", async () => (await verdict()) !== thinking);
});

inBrowser("a pack's long sound is decoded between frames", async (tab) => {
  const samples = 30 << 20;
  const wav = Buffer.alloc(44 + samples, 128);
  wav.write("RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data", "latin1");
  wav.writeUInt32LE(samples, 40);
  const script = 'return { extends = "default", assets = { tune = "tune.wav" } }';
  await tab.open("long.zip", zipSync({ long: { "init.lua": strToU8(script), "tune.wav": wav } }));
  await tab.frames(10);
  assert.ok(!(await tab.storedPaths()).includes("modes/long.zip"));
  await tab.waitForStored("modes/long.zip");
});

// These two are 26 hours apart, so at any time one of them has another date than UTC.
for (const timezoneId of ["Pacific/Kiritimati", "Etc/GMT+12"]) {
  inBrowser(
    `a game's date is the local date in ${timezoneId}`,
    async (tab) => {
      const today = () => new Date().toLocaleDateString("sv", { timeZone: timezoneId });
      const before = today();
      await tab.write('return { extends = "default", on_frame = function(game) print("today " .. game.today) end }');
      await tab.waitForText("#output", "today ");
      const [, date] = /today (\S+)/.exec(await tab.page.textContent("#output"));
      assert.ok([before, today()].includes(date), `${date} is not ${before}`);
    },
    { timezoneId },
  );
}
