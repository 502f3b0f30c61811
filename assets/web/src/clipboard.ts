// Copies and pastes for the game's screens.
import type { Engine, FrameReport } from "./engine";
import { copyLink } from "./links";
import { button, copy, showMessage, usesFingers } from "./page";

/** In characters. The longest text that a screen accepts is a puzzle's code with some words around it. */
const MAX_PASTE_LENGTH = 64 << 10;

export class Clipboard {
  /** The text of the last Ctrl+V. Unlike reading the clipboard, a paste event needs no permission. */
  private pasted?: string;
  /** The latest code of the puzzle that was last on the screen, so that a link follows every edit. */
  private puzzle = "";

  constructor(private engine: Engine) {
    document.onpaste = (event) => (this.pasted = event.clipboardData?.getData("text"));
  }

  /** Does the paste and the copy that the game asked for in this frame, if any. */
  async handleRequests(report: FrameReport): Promise<void> {
    const { pasted } = this;
    const copied = report.copy;
    this.pasted = undefined;
    this.puzzle = report.puzzle ?? this.puzzle;
    if (report.paste) {
      try {
        const text = pasted ?? (await navigator.clipboard.readText());
        this.engine.send({ is: "paste", text: text.slice(0, MAX_PASTE_LENGTH) });
      } catch {
        const advice = usesFingers() ? "Allow it in the browser's settings." : "Press Ctrl+V.";
        this.engine.send({ is: "notify", text: `The browser blocks access to the clipboard. ${advice}` });
      }
    }
    if (!copied || !(await copy(copied))) return;
    this.engine.send({ is: "copied" });
    if (copied === report.puzzle) {
      showMessage(
        "The puzzle's code is copied.",
        button("Copy a link to it", () => copyLink("puzzle", this.puzzle)),
      );
    }
  }
}
