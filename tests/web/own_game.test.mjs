// A `game.zip` beside the page makes it that pack's own game.
import assert from "node:assert/strict";
import { crc32, deflateSync } from "node:zlib";
import { strFromU8, strToU8, unzipSync, zipSync } from "../../assets/web/node_modules/fflate/esm/index.mjs";
import { ADDRESS, MARKED, Tab, host, inBrowser, serve } from "./browser.mjs";
import { openPlayground } from "./playground.mjs";

/** The name has markup, which the page must show as text. */
const NAME = "Orchard <b>&</b> Co";
const DATABASE = "pillbox-1-game-orchard";
const ICON_COLOR = [10, 200, 30, 255];
const LICENCES = { "LICENSE.txt": "our licence", "LICENSES.txt": "other licences" };

/** Returns a PNG of one pixel. */
function png(color) {
  const chunk = (type, data) => {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), Buffer.from(data), Buffer.alloc(4)]);
    bytes.writeUInt32BE(data.length);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
  };
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", [0, 0, 0, 1, 0, 0, 0, 1, 8, 6, 0, 0, 0]),
    chunk("IDAT", deflateSync(Buffer.from([0, ...color]))),
    chunk("IEND", []),
  ]);
}

const modeWith = (fields) => MARKED.replace("return {", `return { ${fields},`);

function pack(name = NAME, id = "orchard") {
  const script = modeWith(`id = "${id}", name = "${name}", assets = { icon = "icon.png" }`);
  return zipSync({ folder: { "init.lua": strToU8(script), "icon.png": png(ICON_COLOR) } });
}

const asGame = { files: { "game.zip": pack() } };
const installed = (tab) => tab.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
const titleAtStart = async (tab) => (await tab.go()).page.title();
const databases = (tab) => tab.page.evaluate(async () => (await indexedDB.databases()).map(({ name }) => name));
const answering = (status, headers, body) => (response) => response.writeHead(status, headers).end(body);

/** Drops capsules until the mode prints that one has locked, and returns that line. */
async function drop(tab) {
  const lines = [];
  const page = tab.page.page?.() ?? tab.page;
  page.on("console", (message) => lines.push(message.text()));
  return tab.until("a capsule locks", async () => {
    await tab.keys("Space");
    await tab.frames(20);
    return lines.find((line) => line.startsWith("locked"));
  });
}

/** Starts a new game from the title screen, and drops one capsule. */
async function play(tab) {
  await tab.frames(5);
  await tab.keys("Enter Enter");
  assert.equal(await drop(tab), "locked 4,16,h");
}

/** Chooses Continue, and checks that the next capsule lands on the one that `play` dropped. */
async function assertContinues(tab) {
  await tab.waitForStored("unfinished/");
  // The closed page's lock on its game can outlive the page for a moment, and locks are polled.
  await tab.page.waitForTimeout(1200);
  await tab.continueMarked();
  assert.equal(await drop(tab), "locked 4,15,h");
}

inBrowser(
  "the page has the pack's name and icon, and nothing of Pillbox's",
  async (tab) => {
    assert.equal(await tab.page.title(), NAME);
    assert.equal(await tab.page.textContent("h1"), NAME);
    const color = await tab.page.evaluate(async () => {
      const icon = Object.assign(new Image(), { src: document.querySelector("link[rel=icon]").href });
      await icon.decode();
      const context = document.createElement("canvas").getContext("2d");
      context.drawImage(icon, 0, 0);
      return [...context.getImageData(32, 32, 1, 1).data];
    });
    assert.deepEqual(color, ICON_COLOR);
    const mod = Buffer.from(pack()).toString("base64url");
    await tab.go(`${ADDRESS}#mod=${mod}`);
    await tab.page.click("#show-files");
    assert.doesNotMatch(await tab.page.innerText("body"), /pillbox|playground|draft/i);
  },
  asGame,
);

inBrowser(
  "the home screen gets the pack's name and icon",
  async (tab) => {
    const devTools = await tab.page.context().newCDPSession(tab.page);
    const { errors, data } = await devTools.send("Page.getAppManifest");
    assert.deepEqual(errors, []);
    const { name, start_url, icons } = JSON.parse(data);
    assert.deepEqual([name, start_url], [NAME, ADDRESS]);
    const widths = icons.map(({ src }) => Buffer.from(src.split(",")[1], "base64").readUInt32BE(16));
    assert.deepEqual(widths, [192, 512]);
  },
  { ...asGame, chromiumOnly: "only Chromium reports what it makes of a manifest" },
);

inBrowser(
  "a game is continued after a reload, from a store that only its id shares",
  async (tab) => {
    tab.database = DATABASE;
    await play(tab);
    await assertContinues(await tab.go());
    assert.deepEqual(await databases(tab), [DATABASE]);
    const { held } = await tab.page.evaluate(() => navigator.locks.query());
    assert.ok(held.length > 0 && held.every(({ name }) => name.startsWith(`${DATABASE}/`)));

    host.replaced.set("game.zip", pack("Other", "other"));
    assert.equal(await titleAtStart(tab), "Other");
    tab.database = "pillbox-1-game-other";
    assert.ok(!(await tab.storedPaths()).some((path) => path.startsWith("unfinished/")));

    host.replaced.delete("game.zip");
    assert.equal(await titleAtStart(tab), "Pillbox");
    tab.database = "pillbox-1";
    assert.ok(!(await tab.storedPaths()).some((path) => path.startsWith("unfinished/")));
  },
  asGame,
);

inBrowser(
  "a replaced zip is used at the next start, and kept for when the host is slow or down",
  async (tab) => {
    await installed(tab);
    host.replaced.set("game.zip", pack("Second"));
    assert.equal(await titleAtStart(tab), "Second");
    for (const answer of [answering(503), () => {}]) {
      host.replaced.set("game.zip", answer);
      assert.equal(await titleAtStart(tab), "Second");
    }
    host.isDown = true;
    assert.equal(await titleAtStart(tab), "Second");
    await play(tab);
  },
  asGame,
);

inBrowser(
  "the ordinary page starts however the host says that it has no zip, or if it never answers",
  async (tab) => {
    await installed(tab);
    host.replaced.set("game.zip", () => {});
    assert.equal(await titleAtStart(tab), "Pillbox");
    const elsewhere = await serve({});
    const answers = [
      answering(200, { "content-type": "text/html" }, "<!doctype html><p>Not here"),
      answering(403),
      answering(302, { location: elsewhere }),
    ];
    for (const answer of answers) {
      // Without its service worker, the page has no earlier answer to go by.
      await tab.page.evaluate(async () => (await navigator.serviceWorker.ready).unregister());
      host.replaced.set("game.zip", answer);
      assert.equal(await titleAtStart(tab), "Pillbox");
    }
  },
  // The page's security policy refuses the redirect to another host, and Firefox reports that as an error.
  { allowedError: "blocked the loading of a resource (connect-src)" },
);

inBrowser(
  "a zip that fails to arrive, is too large or is no zip gives an error, and not Pillbox",
  async (tab) => {
    const failures = [
      [(response) => response.destroy(), "could not be downloaded"],
      [answering(503), "the host answered 503"],
      [(response) => response.writeHead(200, { "content-length": 129 << 20 }).write(Buffer.alloc(4096)), "128 MiB"],
      ["version https://git-lfs", "is not a zip file"],
    ];
    for (const [answer, message] of failures) {
      host.replaced.set("game.zip", answer);
      await tab.page.goto(ADDRESS);
      await tab.waitForText("#status", message);
      assert.doesNotMatch((await tab.page.title()) + (await tab.page.innerText("body")), /pillbox/i);
    }
  },
  { visit: false },
);

/** Returns the address of a tall page on `loopback` that has a text field, and the game in a frame. */
function serveFrame(loopback) {
  const sandbox = "allow-scripts allow-same-origin allow-downloads allow-modals";
  const frame = `<iframe src="${ADDRESS}" width="960" height="600" sandbox="${sandbox}" allow="fullscreen"></iframe>`;
  return serve({ "index.html": `<input><br>${frame}<div style="height: 3000px"></div>` }, loopback);
}

/** Opens the outer page, clicks its field and then the frame, and returns the frame as a tab. */
async function enterFrame(tab, outer) {
  await tab.page.goto("about:blank");
  await tab.page.goto(outer);
  const inner = await (await tab.page.waitForSelector("iframe")).contentFrame();
  await inner.waitForSelector("#open:enabled");
  await tab.page.click("input");
  await inner.click("h1");
  // A frame has the methods of a page that `Tab` uses, but no keyboard.
  return Object.assign(new Tab(Object.assign(inner, { keyboard: tab.page.keyboard })), { database: DATABASE });
}

inBrowser(
  "in another origin's frame, a game is played and continued",
  async (tab) => {
    const outer = await serveFrame("127.0.0.1");
    await play(await enterFrame(tab, outer));
    await assertContinues(await enterFrame(tab, outer));
  },
  { ...asGame, visit: false },
);

inBrowser(
  "in another site's frame, where storage is blocked, the game warns, and keeps the keys from the outer page",
  async (tab) => {
    const game = await enterFrame(tab, await serveFrame("127.0.0.2"));
    await game.waitForText("#warning", "storage is blocked");
    await play(game);
    await game.keys("ArrowDown Space");
    assert.deepEqual(await tab.page.evaluate(() => [scrollY, document.querySelector("input").value]), [0, ""]);
  },
  { ...asGame, visit: false, chromiumOnly: "it relies on Chromium's private profile, which blocks such storage" },
);

inBrowser(
  "the playground downloads a site that plays the draft, and can be used offline",
  async (tab) => {
    // Site checks the draft by playing it, which takes long if its games never end.
    const ending = modeWith('name = "My Game"')
      .replace("gravity = 0, ", "")
      .replace(/spawn = .*/, "");
    await tab.write(ending);
    await tab.waitForText("#output", "begun");
    const { name, buffer } = await tab.downloaded("#site");
    assert.equal(name, "my_mode-site.zip");
    const files = unzipSync(buffer);
    for (const [file, text] of Object.entries(LICENCES)) assert.equal(strFromU8(files[file]), text);

    await tab.go(await serve(files));
    assert.equal(await tab.page.title(), "My Game");
    assert.deepEqual(await databases(tab), ["pillbox-1-game-my_mode"]);
    await play(tab);
    // The service worker installs only if the site has every file of the page, unchanged.
    await installed(tab);
  },
  { files: LICENCES },
);

inBrowser(
  "the playground makes no site without the licences",
  async (tab) => {
    await openPlayground(tab);
    await tab.page.click("#site");
    await tab.waitForText("#status", "this host has no LICENSES.txt");
  },
  { files: { ...LICENCES, "LICENSES.txt": answering(404) } },
);
