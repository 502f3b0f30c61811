// Pads, and the buttons on a touch screen, which the game takes for one more pad.
import type { Engine } from "./engine";

/** In the order of the standard mapping. */
const NAMES = "South East West North L1 R1 L2 R2 Select Start L3 R3 Up Down Left Right".split(" ");
const TOUCH_DEVICE = 1000;

export class Pads {
  private down = new Map<number, string[]>();
  private sticks = new Map<number, string>();
  /** The button under each finger. */
  private fingers = new Map<number, string | undefined>();

  constructor(private engine: Engine) {
    addEventListener("gamepaddisconnected", ({ gamepad: { index } }) => {
      this.down.delete(index);
      engine.send({ is: "unplugged", device: index });
    });
    for (const area of document.querySelectorAll<HTMLElement>(".touch")) {
      area.onpointerdown = area.onpointermove = area.onpointerup = area.onpointercancel = (event) => this.touch(event);
      area.oncontextmenu = (event) => event.preventDefault();
    }
  }

  private hold(device: number, now: string[]): void {
    const before = this.down.get(device) ?? [];
    for (const name of NAMES.filter((name) => now.includes(name) !== before.includes(name))) {
      this.engine.send({ is: "button", device, name, pressed: now.includes(name) });
    }
    this.down.set(device, now);
  }

  /** A finger may slide from one button to another. */
  private touch({ pointerId, buttons, clientX, clientY }: PointerEvent): void {
    const under = document.elementFromPoint(clientX, clientY) as HTMLElement | null;
    if (buttons) this.fingers.set(pointerId, under?.dataset.button);
    else this.fingers.delete(pointerId);
    const held = [...this.fingers.values()].filter((name) => name !== undefined);
    this.hold(TOUCH_DEVICE, held);
    for (const button of document.querySelectorAll<HTMLElement>("[data-button]")) {
      button.classList.toggle("down", held.includes(button.dataset.button!));
    }
  }

  /** Browsers offer pads only to pages that are served securely. */
  poll(): void {
    for (const pad of (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null)) {
      this.hold(
        pad.index,
        NAMES.filter((_, index) => pad.buttons[index]?.pressed),
      );
      const [x = 0, y = 0] = pad.axes;
      if (this.sticks.get(pad.index) !== `${x} ${y}`) this.engine.send({ is: "stick", device: pad.index, x, y: -y });
      this.sticks.set(pad.index, `${x} ${y}`);
    }
  }
}
