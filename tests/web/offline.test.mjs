// The page on the home screen: its manifest, and the service worker that keeps one build.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { ADDRESS, host, inBrowser } from "./browser.mjs";

const inChromium = { chromiumOnly: "only Chromium reports what it makes of a manifest" };
const built = (name) => readFile(join(process.env.PILLBOX_PAGE, name), "utf8");
const sha256 = (text) => createHash("sha256").update(text).digest("base64");
const cacheNames = (tab) => tab.page.evaluate(() => caches.keys());
const installed = (tab) => tab.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
const isNewBuild = (tab) => tab.page.evaluate(() => window.isNewBuild === true);

/** Looks for a new service worker, and returns the state in which its installation ends. */
function update(tab) {
  return tab.page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing") await new Promise((resolve) => (worker.onstatechange = resolve));
    return worker?.state ?? "redundant";
  });
}

inBrowser(
  "the page can be installed, and plays and runs commands while its host is down",
  async (tab) => {
    const devTools = await tab.page.context().newCDPSession(tab.page);
    const { errors, data } = await devTools.send("Page.getAppManifest");
    assert.deepEqual(errors, []);
    for (const { src, sizes } of JSON.parse(data).icons) {
      const png = await readFile(join(process.env.PILLBOX_PAGE, src));
      assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
    }
    await installed(tab);
    host.isDown = true;
    await tab.go(`${ADDRESS}?from=home`);
    await tab.tryMarked();
    await tab.keys("Space");
    await tab.waitForText("#output", "locked 4,16,h");
  },
  inChromium,
);

inBrowser("a new build is used only when all of it has arrived and the old one's tabs have closed", async (tab) => {
  await installed(tab);
  await tab.go();
  const [oldCache] = await cacheNames(tab);
  const oldMain = await built("main.js");
  const newMain = `window.isNewBuild = true; ${oldMain}`;
  const oldWorker = await built("service_worker.js");
  const newWorker = oldWorker.replace(sha256(oldMain), sha256(newMain)).replace(oldCache.split(" ").at(-1), "new");

  host.replaced.set("service_worker.js", newWorker);
  assert.equal(await update(tab), "redundant");
  assert.deepEqual(await cacheNames(tab), [oldCache]);

  host.replaced.set("main.js", newMain);
  assert.equal(await update(tab), "installed");
  const second = await tab.openAnother();
  assert.equal(await isNewBuild(second), false);
  await second.waitForText("#status", "A new version is ready");

  await second.page.close();
  await tab.until("the new build runs", async () => isNewBuild(await tab.go()));
  assert.deepEqual(await cacheNames(tab), [`pillbox ${ADDRESS} new`]);
});
