// A simulated phone: its two viewports, and fingers that go through Chromium's own input handling.
import { inBrowser } from "./browser.mjs";

const PHONE = { isMobile: true, hasTouch: true, deviceScaleFactor: 2 };
export const UPRIGHT = { ...PHONE, viewport: { width: 390, height: 720 } };
export const SIDEWAYS = { ...PHONE, viewport: { width: 844, height: 340 } };

/** Keeps the game's last frame report in `window.report`. */
function recordReports() {
  const { parse } = JSON;
  JSON.parse = (...text) => {
    const value = parse(...text);
    if (value?.drawn !== undefined) window.report = value;
    return value;
  };
}

export class Phone {
  constructor(tab, input) {
    this.tab = tab;
    this.input = input;
  }

  /** Returns the picture's place in CSS pixels, and its `scale`: the CSS pixels for each of its own. */
  async picture() {
    await this.tab.frames(2);
    const box = await this.tab.page.locator("#picture").boundingBox();
    return { ...box, scale: box.width / (await this.tab.page.evaluate(() => window.report.width)) };
  }

  /** Returns the box, in CSS pixels, around every pixel of this colour. */
  boxOf(color) {
    return this.tab.page.evaluate((color) => {
      const canvas = document.getElementById("picture");
      const pixels = new DataView(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
      const box = { left: Infinity, top: Infinity, right: 0, bottom: 0 };
      for (let at = 0; at < pixels.byteLength / 4; at++) {
        if (pixels.getUint32(4 * at) >>> 8 !== color) continue;
        box.left = Math.min(box.left, at % canvas.width);
        box.right = Math.max(box.right, (at % canvas.width) + 1);
        box.top = Math.min(box.top, Math.floor(at / canvas.width));
        box.bottom = Math.floor(at / canvas.width) + 1;
      }
      const { x, y, width } = canvas.getBoundingClientRect();
      const scale = width / canvas.width;
      return {
        x: x + box.left * scale,
        y: y + box.top * scale,
        width: (box.right - box.left) * scale,
        height: (box.bottom - box.top) * scale,
      };
    }, color);
  }

  /** Moves a finger in a straight line. Each event carries its own time, so a slow machine makes the same gesture. */
  async swipe([x, y], [across, down], seconds) {
    const STEPS = 8;
    const began = Date.now() / 1000;
    const send = (type, share) =>
      this.input.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: type === "touchEnd" ? [] : [{ x: x + across * share, y: y + down * share }],
        timestamp: began + seconds * share,
      });
    await send("touchStart", 0);
    for (let step = 1; step <= STEPS && (across || down); step++) await send("touchMove", step / STEPS);
    await send("touchEnd", 1);
    await this.tab.frames(15);
  }

  tap(x, y) {
    return this.swipe([x, y], [0, 0], 0.05);
  }
}

/** Declares a test on a phone with this viewport. `body` is given the tab and a `Phone`. */
export function onPhone(name, viewport, body) {
  const withPhone = async (tab) => body(tab, new Phone(tab, await tab.page.context().newCDPSession(tab.page)));
  inBrowser(name, withPhone, { ...viewport, prepare: recordReports });
}
