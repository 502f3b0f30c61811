// Pads, and the buttons on a touch screen, which the game treats as one more pad.
import type { Engine } from "./engine";
import { NAMES, PadLayout } from "./pad_layouts";

const TOUCH_DEVICE = 1000;

/** Returns no pads if the page is not served securely, or if its host forbids them. */
function connectedPads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return [];
  }
}

export class Pads {
  private layouts = new Map<number, PadLayout>();
  private down = new Map<number, string[]>();
  private sticks = new Map<number, string>();
  /** The button under each finger. */
  private fingers = new Map<number, string | undefined>();

  /** `pressed` is called whenever a button goes down. */
  constructor(
    private engine: Engine,
    private pressed: () => void,
  ) {
    addEventListener("gamepaddisconnected", ({ gamepad: { index } }) => {
      for (const known of [this.down, this.sticks, this.layouts]) known.delete(index);
      engine.send({ is: "unplugged", device: index });
    });
    for (const area of document.querySelectorAll<HTMLElement>(".touch")) {
      area.onpointerdown = area.onpointermove = area.onpointerup = area.onpointercancel = (event) => this.touch(event);
      area.oncontextmenu = (event) => event.preventDefault();
    }
  }

  /** Sets which buttons of a device are down, and sends the differences to the game. */
  private setButtons(device: number, now: string[]): void {
    const before = this.down.get(device) ?? [];
    for (const name of NAMES.filter((name) => now.includes(name) !== before.includes(name))) {
      this.engine.send({ is: "button", device, name, pressed: now.includes(name) });
    }
    if (device !== TOUCH_DEVICE && now.some((name) => !before.includes(name))) this.pressed();
    this.down.set(device, now);
  }

  /** A finger may slide from one button to another. */
  private touch({ pointerId, buttons, clientX, clientY }: PointerEvent): void {
    const under = document.elementFromPoint(clientX, clientY) as HTMLElement | null;
    if (buttons) this.fingers.set(pointerId, under?.dataset.button);
    else this.fingers.delete(pointerId);
    const held = [...this.fingers.values()].filter((name) => name !== undefined);
    this.setButtons(TOUCH_DEVICE, held);
    for (const button of document.querySelectorAll<HTMLElement>("[data-button]")) {
      button.classList.toggle("down", held.includes(button.dataset.button!));
    }
  }

  poll(): void {
    for (const pad of connectedPads()) {
      const layout = this.layouts.get(pad.index) ?? new PadLayout();
      this.layouts.set(pad.index, layout);
      this.setButtons(pad.index, layout.pressed(pad));
      const [x = 0, y = 0] = pad.axes;
      if (this.sticks.get(pad.index) !== `${x} ${y}`) this.engine.send({ is: "stick", device: pad.index, x, y: -y });
      this.sticks.set(pad.index, `${x} ${y}`);
    }
  }
}
