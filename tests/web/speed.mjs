// `PILLBOX_PAGE=FOLDER node tests/web/speed.mjs` prints the page's figures for docs/performance.md. It checks nothing.
import { inBrowser } from "./browser.mjs";

function timeFrames() {
  const request = requestAnimationFrame;
  const timed = (frame) => (time) => {
    const began = performance.now();
    frame(time);
    window.spent?.push(performance.now() - began);
  };
  window.requestAnimationFrame = (frame) => request(timed(frame));
}

inBrowser(
  "speed",
  async (tab) => {
    console.log(`ready after ${Math.round(await tab.page.evaluate(() => performance.now()))} ms`);
    await tab.write(`return { extends = "versus", options = { level = 20 }, free_play = false, stages = function()
    return { { name = "Four", players = { "expert", "hard", "normal", "easy" } } } end }`);
    await tab.page.waitForTimeout(1000);
    await tab.page.focus("#picture");
    await tab.keys("Enter");
    await tab.page.evaluate(() => (window.spent = []));
    await tab.page.waitForTimeout(20_000);
    const spent = (await tab.page.evaluate(() => window.spent)).sort((first, second) => first - second);
    const [median, high] = [0.5, 0.99].map((share) => spent[Math.floor(spent.length * share)].toFixed(1));
    console.log(`${(spent.length / 20).toFixed(1)} frames a second; a median of ${median} ms, and 99% under ${high}`);
  },
  { prepare: timeFrames },
);
