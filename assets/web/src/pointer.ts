// Passes on the mouse and fingers. The game itself works out taps, swipes and drags.
import type { Engine, TouchPhase } from "./engine";
import { element } from "./page";
import type { Picture } from "./picture";

/** How far a touchpad scrolls for one row of a menu. One notch of a wheel is more pixels, but still moves one row. */
const PIXELS_PER_ROW = 32;

function isFinger(event: PointerEvent): boolean {
  return event.pointerType !== "mouse";
}

export function listenToPointer(engine: Engine, picture: Picture): void {
  // A gesture may start in the border around the picture.
  const stage = element("stage");
  const sendTouch = (phase: TouchPhase, event: PointerEvent) => {
    const { pointerId, clientX: x, clientY: y, timeStamp: time } = event;
    engine.send({ is: "touch", id: pointerId >>> 0, phase, x, y, at: picture.pixelAt(event), time });
  };
  let scrolled = 0;
  document.body.classList.toggle("fingers", matchMedia("(pointer: coarse)").matches);
  stage.onpointerdown = (event) => {
    stage.setPointerCapture(event.pointerId);
    if (isFinger(event)) return sendTouch("down", event);
    const at = picture.pixelAt(event);
    engine.send({ is: "point", at });
    if (event.button !== 1) engine.send({ is: event.button === 2 ? "right_click" : "click", at });
  };
  stage.onpointermove = (event) => {
    if (isFinger(event)) sendTouch("move", event);
    else engine.send({ is: "point", at: picture.pixelAt(event) });
  };
  stage.onpointerleave = (event) => {
    if (!isFinger(event)) engine.send({ is: "point", at: null });
  };
  stage.onpointerup = stage.onpointercancel = (event) => {
    if (isFinger(event)) sendTouch(event.type === "pointerup" ? "up" : "cancel", event);
    else engine.send({ is: "unclick" });
    // The layout follows the device only now, so that nothing moves away under the pointer.
    document.body.classList.toggle("fingers", isFinger(event));
  };
  stage.oncontextmenu = (event) => event.preventDefault();
  stage.onwheel = (event) => {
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
    // In a frame, `preventDefault` also stops the click from moving the focus out of the page around it.
    window.focus();
    if (element("typing").hidden) element("picture").focus();
  };
}
