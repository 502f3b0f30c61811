// Names a pad's buttons. A browser that does not know a pad gives it no mapping, and passes on the device's own order.

/** In the order of the standard mapping. */
export const NAMES = "South East West North L1 R1 L2 R2 Select Start L3 R3 Up Down Left Right".split(" ");
/** Most USB pads begin as the standard mapping does, and report their D-pad as axes. */
const GENERIC = NAMES.slice(0, 12);
/** An Xbox pad on Linux, whose triggers are axes. */
const XBOX = "South East West North L1 R1 Select Start Start L3 R3".split(" ");

/** Windows and macOS report the D-pad as this one axis: eight steps clockwise from -1, and more than 1 at rest. */
const HAT_AXIS = 9;
const HAT_STEPS = ["Up", "Up Right", "Right", "Down Right", "Down", "Down Left", "Left", "Up Left"];

export class PadLayout {
  private hasHat = false;
  /** Axes that have been seen at 0. A D-pad rests there, and a trigger does not. */
  private centered = new Set<number>();
  /** Axes that have been seen between whole numbers, which a D-pad never is. */
  private analog = new Set<number>();

  /** Returns the names of the buttons that are down. */
  pressed({ mapping, buttons, axes }: Gamepad): string[] {
    const named = (names: string[]) => names.filter((_, index) => buttons[index]?.pressed);
    if (mapping === "standard") return named(NAMES);
    return [...named(buttons.length === XBOX.length && axes.length === 8 ? XBOX : GENERIC), ...this.dpad(axes)];
  }

  private dpad(axes: readonly number[]): string[] {
    const hat = axes[HAT_AXIS] ?? 0;
    this.hasHat ||= hat > 1.1;
    if (this.hasHat) return HAT_STEPS[Math.round((hat + 1) * 3.5)]?.split(" ") ?? [];
    // Linux reports the D-pad as the last two axes. A trigger may be there instead, and rests at -1.
    if (axes.length < 4) return [];
    return [...this.direction(axes, -2, "Left", "Right"), ...this.direction(axes, -1, "Up", "Down")];
  }

  private direction(axes: readonly number[], index: number, negative: string, positive: string): string[] {
    const value = axes.at(index) ?? 0;
    if (value === 0) this.centered.add(index);
    if (!Number.isInteger(value)) this.analog.add(index);
    if (value === 0 || !this.centered.has(index) || this.analog.has(index)) return [];
    return [value < 0 ? negative : positive];
  }
}
