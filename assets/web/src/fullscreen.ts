// Keeps the game's setting and the browser's state the same, whichever of them changes.
import type { Engine } from "./engine";
import { element } from "./page";

export class Fullscreen {
  private asked = false;

  constructor(private engine: Engine) {
    element("fullscreen").hidden = !document.fullscreenEnabled;
    element("fullscreen").onclick = () => {
      element("picture").focus();
      engine.send({ is: "fullscreen", on: true });
    };
    document.onfullscreenchange = () => {
      // The browser takes Escape for itself, with which the player meant to pause.
      if (this.asked && !document.fullscreenElement) engine.send({ is: "interrupt" });
      this.report();
    };
  }

  private report(): void {
    this.asked = Boolean(document.fullscreenElement);
    this.engine.send({ is: "fullscreen", on: this.asked });
  }

  async follow(wanted: boolean): Promise<void> {
    if (wanted === this.asked) return;
    this.asked = wanted;
    try {
      await (wanted ? element("game").requestFullscreen() : document.exitFullscreen());
    } catch {
      this.report();
    }
  }
}
