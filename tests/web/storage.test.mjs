import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { strToU8, unzipSync, zipSync } from "../../assets/web/node_modules/fflate/esm/index.mjs";
import { ADDRESS, MAGENTA, MARKED, inBrowser } from "./browser.mjs";

/** Simulates a quota. Writes fail while `window.isFull`, or if the zips would exceed `window.room` bytes. */
function limitStorage() {
  const { put, delete: remove } = IDBObjectStore.prototype;
  const zips = new Map();
  IDBObjectStore.prototype.put = function (file, path) {
    const others = [...zips].reduce((sum, [other, size]) => sum + (other === path ? 0 : size), 0);
    if (window.isFull || others + file.content.length > window.room) throw new DOMException("", "QuotaExceededError");
    if (path.endsWith(".zip")) zips.set(path, file.content.length);
    return put.call(this, file, path);
  };
  IDBObjectStore.prototype.delete = function (path) {
    zips.delete(path);
    return remove.call(this, path);
  };
}

const limited = { prepare: limitStorage };
const fillStorage = (tab) => tab.page.evaluate(() => (window.isFull = true));
const editorText = (tab) => tab.page.locator(".cm-content").innerText();
const packOf = (name, bytes) => zipSync({ [name]: { "init.lua": strToU8(MARKED), "noise.bin": randomBytes(bytes) } });

/** Drops a capsule, and waits for the next one. */
async function drop(tab) {
  await tab.keys("Space");
  await tab.frames(60);
}

async function expectStatistics(tab, games, capsules) {
  const statistics = async () => JSON.parse((await tab.storedText("saved/statistics.json")) ?? "{}").saved;
  await tab.until(`${capsules} capsules are counted`, async () => (await statistics())?.capsules >= capsules);
  const saved = await statistics();
  assert.deepEqual({ games: saved.games, capsules: saved.capsules }, { games, capsules });
}

async function typeAtEnd(tab, text) {
  await tab.page.bringToFront();
  await tab.page.click(".cm-content");
  await tab.page.keyboard.press("Control+End");
  await tab.page.keyboard.insertText(text);
}

inBrowser("a game that is left for the playground can be continued", async (tab) => {
  await tab.startMarked();
  await drop(tab);
  await tab.page.click("#toggle-playground");
  await tab.page.waitForSelector(".cm-line");
  await tab.page.click("#toggle-playground");
  await tab.continueMarked();
});

inBrowser(
  "a game that never reached the database survives a reload, and is counted once",
  async (tab) => {
    await tab.startMarked();
    await drop(tab);
    await fillStorage(tab);
    await tab.go();
    await expectStatistics(tab, 1, 2);
    await tab.continueMarked();
    // A continued game begins with a countdown.
    await tab.frames(180);
    await drop(tab);
    await tab.go();
    await expectStatistics(tab, 1, 3);
    await tab.until("the journal is empty", () =>
      tab.page.evaluate(() => !Object.keys(localStorage).some((key) => key.includes("journal"))),
    );
  },
  limited,
);

const withoutLocks = () => delete Navigator.prototype.locks;
for (const [how, prepare] of Object.entries({ with: undefined, without: withoutLocks })) {
  inBrowser(
    `${how} Web Locks, a game is offered to another tab only after the tab that played it has closed`,
    async (first) => {
      const second = await first.openAnother();
      await first.page.bringToFront();
      await first.startMarked();
      await drop(first);
      await first.keys("Escape");
      await first.waitForStored("unfinished/");
      const third = await first.openAnother();
      for (const tab of [second, third]) {
        await tab.page.bringToFront();
        await tab.frames(30);
        await tab.keys("Enter Enter Enter");
        await tab.frames(30);
        assert.equal(await tab.countPixels(MAGENTA), 0);
      }
      assert.equal(await first.storedText("saved/statistics.json"), undefined);
      const fourth = await first.openAnother();
      await first.page.goto("about:blank");
      await fourth.page.bringToFront();
      await expectStatistics(fourth, 1, 2);
      await (await fourth.go()).continueMarked();
    },
    { prepare },
  );
}

inBrowser(
  "statistics that two tabs change at once are merged",
  async (first) => {
    const second = await first.openAnother();
    await second.startMarked();
    await fillStorage(second);
    await drop(second);
    await second.page.click("#toggle-playground");
    await second.waitForText("#warning", "storage is full");
    await first.page.bringToFront();
    await first.startMarked("other.lua");
    await drop(first);
    await drop(first);
    await first.page.click("#toggle-playground");
    await first.waitForStored("saved/statistics.json");
    await second.page.goto("about:blank");
    await expectStatistics(first, 2, 5);
  },
  limited,
);

inBrowser("two tabs keep each other's files", async (tab) => {
  const other = await tab.openAnother();
  await other.install("two.lua");
  await tab.page.bringToFront();
  await tab.install("one.lua");
  await tab.page.click("#show-files");
  await tab.waitForText("#file-list", "two.lua");
  await tab.waitForStored("modes/two.lua");
});

inBrowser("a draft that is open in two tabs gets the edits of both", async (first) => {
  await first.write(MARKED);
  await first.waitForColor(MAGENTA);
  const second = await first.openAnother();
  await second.page.click("#toggle-playground");
  await typeAtEnd(second, " -- second");
  await first.waitForText(".cm-content", "-- second");
  await typeAtEnd(first, " -- first");
  await second.waitForText(".cm-content", "-- second -- first");
  await first.page.keyboard.press("Control+z");
  assert.match(await editorText(first), /-- second$/);
});

inBrowser(
  "a draft that two tabs change at once is saved in both versions",
  async (first) => {
    await first.write(MARKED);
    await first.waitForColor(MAGENTA);
    const second = await first.openAnother();
    await second.page.click("#toggle-playground");
    await fillStorage(second);
    await typeAtEnd(second, " -- second");
    await second.waitForText("#warning", "my_mode.lua");
    await typeAtEnd(first, " -- first");
    const text = (draft) => first.storedText(`drafts/${draft}/my_mode.lua`);
    await first.until("the edit is stored", async () => (await text("my_mode")).endsWith("-- first"));
    await second.page.evaluate(() => (window.isFull = false));
    await typeAtEnd(second, " again");
    await second.waitForText("#status", "kept as the draft my_mode_2");
    await first.waitForStored("drafts/my_mode_2/my_mode_test.lua");
    assert.deepEqual(
      [await text("my_mode"), await text("my_mode_2")],
      [`${MARKED} -- first`, `${MARKED} -- second again`],
    );
  },
  limited,
);

inBrowser(
  "a file that does not fit does not block others, and removed files are deleted to make room",
  async (tab) => {
    await tab.page.evaluate(() => (window.room = 500_000));
    await tab.open("huge.zip", packOf("huge", 2_000_000));
    await tab.waitForText("#warning", "storage is full, so it is not keeping 'huge.zip'.");
    await tab.install("old.zip", packOf("old", 200_000));
    await tab.open("old.zip", packOf("old", 200_000));
    await tab.frames(10);
    await tab.keys("ArrowDown Enter");
    await tab.waitForStored("removed/old.zip");
    await tab.install("new.zip", packOf("new", 200_000));
    await tab.waitForText("#status", "deleted what you had removed or replaced: 'old.zip'");
    const zips = (await tab.storedPaths()).filter((path) => path.endsWith(".zip"));
    assert.deepEqual(zips, ["modes/new.zip", "modes/old.zip"]);
  },
  limited,
);

inBrowser(
  "a backup takes progress and drafts to another browser",
  async (tab) => {
    await tab.write(MARKED);
    await tab.waitForColor(MAGENTA);
    await tab.go();
    await tab.startMarked();
    await drop(tab);
    await tab.go();
    await expectStatistics(tab, 1, 2);
    assert.ok(await tab.page.evaluate(() => sessionStorage.askedToPersist));
    await tab.page.click("#show-files");
    // The playground's game is unfinished too: a game is kept from its start, before any key is pressed.
    for (const listed of ["2 unfinished games", "Statistics", "my_mode", "marked.lua"])
      await tab.waitForText("#file-list", listed);
    const { name, buffer } = await tab.downloaded("#save-backup");
    assert.ok(Object.keys(unzipSync(buffer)).some((path) => path.endsWith("drafts/my_mode/my_mode.lua")));

    await tab.page.goto(`${ADDRESS}style.css`);
    await tab.page.evaluate(() => new Promise((done) => (indexedDB.deleteDatabase("pillbox-1").onsuccess = done)));
    await (await tab.go()).write("return { extends = 'default' }");
    await tab.page.click("#toggle-playground");
    await tab.open(name, buffer);
    await expectStatistics(tab, 1, 2);
    assert.equal(await tab.storedText("drafts/my_mode/my_mode.lua"), "return { extends = 'default' }");
    assert.equal(await tab.storedText("drafts/my_mode_2/my_mode.lua"), MARKED);
    await (await tab.go()).continueMarked();
  },
  {
    prepare: () =>
      navigator.storage && (navigator.storage.persist = async () => (sessionStorage.askedToPersist = true)),
  },
);

inBrowser("storage from release 0.2.0 opens, and a damaged journal is ignored", async (tab) => {
  await tab.page.goto(`${ADDRESS}style.css`);
  await tab.page.evaluate(async (script) => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const store = (await result(indexedDB.open("pillbox-1"))).transaction("files", "readwrite").objectStore("files");
    store.put({ content: new Uint8Array(), modified: 1 }, "saved/statistics.lock");
    store.put({ content: new TextEncoder().encode(script), modified: 2 }, "drafts/old/old.lua");
    await new Promise((done) => (store.transaction.oncomplete = done));
    localStorage["pillbox-1/journal/gone"] = '[{"path":';
  }, MARKED);
  await (await tab.go()).page.click("#toggle-playground");
  await tab.waitForColor(MAGENTA);
  await typeAtEnd(tab, " -- new");
  await tab.until("it is saved", async () => (await tab.storedText("drafts/old/old.lua")) === `${MARKED} -- new`);
});

const refusals = {
  blocked: () =>
    Object.defineProperty(window, "indexedDB", {
      get() {
        throw new DOMException("", "SecurityError");
      },
    }),
  full: () =>
    (IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    }),
};
for (const [word, prepare] of Object.entries(refusals)) {
  inBrowser(
    `with storage ${word}, the game is playable and shows a warning`,
    async (tab) => {
      await tab.tryMarked();
      await tab.waitForText("#warning", `storage is ${word}`);
      await drop(tab);
      await tab.waitForText("#output", "locked 4,16,h");
    },
    { prepare },
  );
}
