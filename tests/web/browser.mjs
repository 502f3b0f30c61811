// Helpers for the page's tests. They start a browser, and serve the folder that PILLBOX_PAGE names on loopback.
import assert from "node:assert/strict";
import { readFile, readdir, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { after, test } from "node:test";
import { BROWSER, DOWNLOADS, launch } from "./launch.mjs";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
/** In milliseconds. Only a failing test waits this long. */
const TIMEOUT = 60_000;

/**
 * A test may replace files by name, or take the host down. A replacement is the file's content, or a function that is
 * given the response to write. Each test starts with the host as it was built.
 */
export const host = { replaced: new Map(), isDown: false };

// The page is served from a subfolder, as it will be on many hosts.
const server = createServer(async (request, response) => {
  if (host.isDown) return response.destroy();
  const { pathname, searchParams } = new URL(request.url, ADDRESS);
  const name = pathname === "/game/" ? "index.html" : basename(pathname);
  if (searchParams.has("policy")) response.setHeader("permissions-policy", searchParams.get("policy"));
  const content = host.replaced.get(name) ?? (await readFile(join(process.env.PILLBOX_PAGE, name)).catch(() => null));
  if (typeof content === "function") return content(response);
  response.writeHead(content ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(content);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const browser = await launch();
after(() => browser.close().then(() => server.close()));

export const ADDRESS = `http://127.0.0.1:${server.address().port}/game/`;

/** The addresses of the other hosts that the running test has started, each with its server. */
const otherHosts = new Map();

/** Serves `files` at a new loopback address until the test ends, and returns that address. */
export async function serve(files, loopback = "127.0.0.1") {
  const other = createServer((request, response) => {
    const name = new URL(request.url, ADDRESS).pathname.slice(1) || "index.html";
    response
      .writeHead(files[name] ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" })
      .end(files[name]);
  });
  await new Promise((resolve) => other.listen(0, loopback, resolve));
  const address = `http://${loopback}:${other.address().port}/`;
  otherHosts.set(address, other);
  return address;
}

export class Tab {
  /** The database that `storedPaths` and `storedText` read. */
  database = "pillbox-1";

  constructor(page) {
    this.page = page;
  }

  async go(url = ADDRESS) {
    await this.page.goto("about:blank");
    await this.page.goto(url);
    await this.page.waitForSelector("#open:enabled", { state: "attached" });
    return this;
  }

  async openAnother() {
    return new Tab(await this.page.context().newPage()).go();
  }

  frames(count) {
    return this.page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  async keys(names) {
    for (const name of names.split(" ")) {
      await this.page.keyboard.press(name);
      await this.frames(5);
    }
  }

  /** Returns how many pixels of the picture have this colour. */
  countPixels(color) {
    return this.page.evaluate((color) => {
      const canvas = document.getElementById("picture");
      const pixels = new DataView(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
      let count = 0;
      for (let at = 0; at < pixels.byteLength; at += 4) count += pixels.getUint32(at) >>> 8 === color;
      return count;
    }, color);
  }

  /** Repeats `attempt` until it returns a truthy value, and returns that value. `what` describes it for a failure. */
  async until(what, attempt) {
    for (const began = Date.now(); Date.now() - began < TIMEOUT; await this.page.waitForTimeout(50)) {
      const found = await attempt();
      if (found) return found;
    }
    assert.fail(`gave up waiting until ${what}; output:\n${await this.page.textContent("#output")}`);
  }

  waitForText(selector, text) {
    return this.until(`${selector} has ${text}`, async () => (await this.page.textContent(selector)).includes(text));
  }

  waitForColor(color) {
    return this.until(`the picture has ${color.toString(16)}`, () => this.countPixels(color));
  }

  /** Returns the paths of the files in the database. */
  storedPaths() {
    return this.page.evaluate(async (database) => {
      const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      return result((await result(indexedDB.open(database))).transaction("files").objectStore("files").getAllKeys());
    }, this.database);
  }

  /** Returns the text of a stored file, if there is one. */
  storedText(path) {
    return this.page.evaluate(
      async ([database, path]) => {
        const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
        const file = await result(
          (await result(indexedDB.open(database))).transaction("files").objectStore("files").get(path),
        );
        return file && new TextDecoder().decode(file.content);
      },
      [this.database, path],
    );
  }

  /** Waits until the database has a file whose path starts with `prefix`, and returns that path. */
  waitForStored(prefix) {
    return this.until(`${prefix} is stored`, async () =>
      (await this.storedPaths()).find((path) => path.startsWith(prefix)),
    );
  }

  /** Opens the playground if it is closed, and replaces the editor's text with `script`. */
  async write(script) {
    if (await this.page.isHidden("#playground")) await this.page.click("#toggle-playground");
    await this.page.click(".cm-content");
    await this.page.keyboard.press("Control+a");
    await this.page.evaluate((script) => navigator.clipboard.writeText(script), script);
    await this.page.keyboard.press("Control+v");
  }

  open(name, content) {
    return this.page.setInputFiles("#chooser", { name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  /** Installs a mode. The game then shows the list of modes, with this one selected. */
  async install(name, content = MARKED) {
    await this.open(name, content);
    await this.waitForStored(`modes/${name}`);
  }

  async startMarked(name = "marked.lua", content = MARKED) {
    await this.install(name, content);
    await this.keys("Enter Enter");
    await this.waitForColor(MAGENTA);
  }

  /** Starts the `MARKED` mode in the playground, where its printed output is visible. */
  async tryMarked() {
    await this.write(MARKED);
    await this.waitForText("#output", "begun");
    await this.page.focus("#picture");
  }

  /** Continues a saved game of the `MARKED` mode. The title screen must be showing, with Continue selected. */
  continueMarked() {
    return this.until("the game goes on", () => this.keys("Enter").then(() => this.countPixels(MAGENTA)));
  }

  /** Clicks a button, and returns the text that it copies to the clipboard. */
  async copied(button) {
    await this.page.locator(button).first().waitFor();
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.page.click(button);
    return this.until("something is copied", () => this.page.evaluate(() => navigator.clipboard.readText()));
  }

  /** Firefox does not report a download that a script starts to Playwright, so this polls the download folder. */
  async downloadedByFirefox(button) {
    await this.page.click(button);
    return this.until("a file is downloaded", async () => {
      const [name, ...others] = await readdir(DOWNLOADS).catch(() => []);
      if (!name || name.endsWith(".part") || others.length > 0) return undefined;
      const buffer = await readFile(join(DOWNLOADS, name));
      if (buffer.length === 0) return undefined;
      await rm(join(DOWNLOADS, name));
      return { name, buffer, mimeType: "text/plain" };
    });
  }

  async downloaded(button) {
    if (BROWSER === "firefox") return this.downloadedByFirefox(button);
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.click(button)]);
    return {
      name: download.suggestedFilename(),
      buffer: await readFile(await download.path()),
      mimeType: "text/plain",
    };
  }
}

/**
 * Declares a test that runs in a fresh profile. The test also fails if the page throws, or requests anything from
 * another address. `prepare` runs in each page before the page's own scripts. `chromiumOnly` is a reason to skip Firefox.
 * `files` are the host's replaced files at the first visit. With `visit: false`, the test makes that visit itself.
 * `allowedError` is text in the message of an error that the test causes on purpose.
 */
export function inBrowser(
  name,
  body,
  { prepare, chromiumOnly, allowedError, files = {}, visit = true, ...options } = {},
) {
  const skip = BROWSER === "firefox" && (options.isMobile ? "Firefox cannot simulate a phone" : chromiumOnly);
  test(name, { skip }, async () => {
    const permissions = BROWSER === "chromium" ? ["clipboard-read", "clipboard-write"] : [];
    const context = await browser.newContext({ permissions, ...options });
    context.setDefaultTimeout(TIMEOUT);
    const errors = [];
    const isOurs = (url) =>
      ["data:", "blob:", "file:", "about:", ADDRESS, ...otherHosts.keys()].some((prefix) => url.startsWith(prefix));
    context.on("weberror", (report) => {
      const error = report.error();
      if (!allowedError || !String(error).includes(allowedError)) errors.push(error);
    });
    context.on("request", (request) => {
      if (!isOurs(request.url())) errors.push(request.url());
    });
    if (prepare) await context.addInitScript(prepare);
    try {
      host.replaced = new Map(Object.entries(files));
      const tab = new Tab(await context.newPage());
      await body(visit ? await tab.go() : tab);
      assert.deepEqual(errors, []);
    } finally {
      host.replaced.clear();
      host.isDown = false;
      await context.close();
      for (const other of otherHosts.values()) other.close();
      otherHosts.clear();
    }
  });
}

export const MAGENTA = 0xff00ff;

/**
 * A mode for tests, with no gravity and no randomness. It paints its first cell magenta, so that a test can see that it
 * is on screen, and it prints each lock and click.
 */
export const MARKED = `return { extends = "default", rules = { gravity = 0, ready_delay = 0 },
  setup = function(game) game.bottle = ".. .. .. .. .. .. .. Y*" print("begun") end,
  spawn = function() return "RB" end, on_capsule = function() end,
  on_lock = function(_, capsule) print(("locked %d,%d,%s"):format(capsule.x, capsule.y, capsule.dir)) end,
  on_click = function(_, x, y) print(("clicked %d,%d"):format(x, y)) end,
  draw = function(_, canvas) canvas:rect(1, 1, 1, 1, "#ff00ff") end }`;
