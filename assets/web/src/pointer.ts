// The mouse, and taps on the picture.
import { type Engine, HEIGHT, type Pixel, WIDTH } from "./engine";
import { element } from "./page";

/** How far a touchpad scrolls for one row of a menu. One notch of a wheel is more pixels, but still moves one row. */
const PIXELS_PER_ROW = 32;

export function listenToPointer(engine: Engine): void {
  const picture = element("picture");
  const pixelOf = ({ offsetX, offsetY }: MouseEvent): Pixel => [
    Math.floor((offsetX * WIDTH) / picture.clientWidth),
    Math.floor((offsetY * HEIGHT) / picture.clientHeight),
  ];
  let scrolled = 0;
  picture.onpointermove = (event) => engine.send({ is: "point", at: pixelOf(event) });
  picture.onpointerleave = () => engine.send({ is: "point", at: null });
  picture.onpointerdown = (event) => {
    picture.setPointerCapture(event.pointerId);
    engine.send({ is: "point", at: pixelOf(event) });
    if (event.button !== 1) engine.send({ is: event.button === 2 ? "right_click" : "click", at: pixelOf(event) });
  };
  picture.onpointerup = picture.onpointercancel = () => engine.send({ is: "unclick" });
  picture.oncontextmenu = (event) => event.preventDefault();
  picture.onwheel = (event) => {
    // With Ctrl the wheel zooms. Without it, a page that has the game in a frame must not scroll.
    if (event.ctrlKey) return;
    event.preventDefault();
    scrolled += Math.max(-1, Math.min(1, event.deltaY / PIXELS_PER_ROW));
    engine.send({ is: "scroll", rows: Math.trunc(scrolled) });
    scrolled %= 1;
  };
  // A click beside the picture must not take the keyboard focus from it.
  document.onmousedown = (event) => {
    if ((event.target as Element).closest("#playground, dialog, input")) return;
    event.preventDefault();
    picture.focus();
  };
}
