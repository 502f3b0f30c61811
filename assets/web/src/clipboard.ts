// Copies and pastes for the game's screens.
import type { Engine, News } from "./engine";
import { copyLink } from "./links";
import { button, copy, tell } from "./page";

/** No screen takes more than a puzzle's code with some words around it. */
const LONGEST = 64 << 10;

export class Clipboard {
  /** What Ctrl+V has just brought, for which the browser asks no permission. */
  private pasted?: string;

  constructor(private engine: Engine) {
    document.onpaste = (event) => (this.pasted = event.clipboardData?.getData("text"));
  }

  async serve(news: News): Promise<void> {
    const [pasted, copied] = [this.pasted, news.copy];
    this.pasted = undefined;
    if (news.paste) {
      try {
        this.engine.send({ is: "paste", text: (pasted ?? (await navigator.clipboard.readText())).slice(0, LONGEST) });
      } catch {
        this.engine.send({ is: "notify", text: "The browser keeps its clipboard to itself. Press Ctrl+V." });
      }
    }
    if (!copied || !(await copy(copied))) return;
    this.engine.send({ is: "copied" });
    if (/^PB1\w+$/.test(copied)) {
      tell(
        "The puzzle's code is copied.",
        button("Copy a link to it", () => copyLink("puzzle", copied)),
      );
    }
  }
}
