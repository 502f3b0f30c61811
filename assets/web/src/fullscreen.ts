// Keeps the game's setting and the browser's state the same, whichever of them changes.
import type { Engine } from "./engine";
import { element } from "./page";

export class Fullscreen {
  /** The state that was last requested from the browser, or reported by it. */
  private expected = false;

  constructor(private engine: Engine) {
    element("fullscreen").hidden = !document.fullscreenEnabled;
    element("fullscreen").onclick = () => {
      element("picture").focus();
      engine.send({ is: "fullscreen", on: true });
    };
    document.onfullscreenchange = () => {
      // The browser uses Escape to leave fullscreen and does not pass it on, but the player meant to pause.
      if (this.expected && !document.fullscreenElement) engine.send({ is: "interrupt" });
      this.report();
    };
  }

  private report(): void {
    this.expected = Boolean(document.fullscreenElement);
    this.engine.send({ is: "fullscreen", on: this.expected });
  }

  async set(wanted: boolean): Promise<void> {
    if (wanted === this.expected) return;
    this.expected = wanted;
    try {
      await (wanted ? element("game").requestFullscreen() : document.exitFullscreen());
    } catch {
      this.report();
    }
  }
}
