// Passes on the gamepads' buttons and sticks.
import type { Engine } from "./engine";
import { NAMES, PadLayout } from "./pad_layouts";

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

  /** `pressed` is called whenever a button goes down. */
  constructor(
    private engine: Engine,
    private pressed: () => void,
  ) {
    addEventListener("gamepaddisconnected", ({ gamepad: { index } }) => {
      for (const known of [this.down, this.sticks, this.layouts]) known.delete(index);
      engine.send({ is: "unplugged", device: index });
    });
  }

  /** Sets which buttons of a device are down, and sends the differences to the game. */
  private setButtons(device: number, now: string[]): void {
    const before = this.down.get(device) ?? [];
    for (const name of NAMES.filter((name) => now.includes(name) !== before.includes(name))) {
      this.engine.send({ is: "button", device, name, pressed: now.includes(name) });
    }
    if (now.some((name) => !before.includes(name))) this.pressed();
    this.down.set(device, now);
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
