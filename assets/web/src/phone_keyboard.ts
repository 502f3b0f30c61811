// Brings up the phone's own keyboard while the game asks for text. The text is edited in an invisible field, because
// a phone's keyboard changes whole words and sends no key presses.
import type { Engine, FrameReport } from "./engine";
import { element, usesFingers } from "./page";

/** In characters. No field of the game takes more. */
const MAX_LENGTH = 4096;

export class PhoneKeyboard {
  private field = element<HTMLInputElement>("typing");
  private isComposing = false;

  constructor(engine: Engine) {
    const { field } = this;
    field.maxLength = MAX_LENGTH;
    field.oninput = () => engine.send({ is: "edit_text", text: field.value });
    field.addEventListener("compositionstart", () => (this.isComposing = true));
    field.addEventListener("compositionend", () => (this.isComposing = false));
    field.onkeydown = ({ key }) => {
      if (key !== "Enter" && key !== "Escape") return;
      for (const pressed of [true, false]) engine.send({ is: "key", code: key, pressed });
    };
    // iOS shows its keyboard only for a focus that a tap causes. A tap also brings back a keyboard that was put away.
    element("stage").onclick = () => {
      if (field.hidden) return;
      field.blur();
      field.focus();
    };
  }

  follow({ textField }: FrameReport): void {
    const { field } = this;
    if (!textField || !usesFingers()) {
      if (document.activeElement === field) element("picture").focus();
      field.hidden = true;
      return;
    }
    // The game may have cut the text short, or pasted into it.
    if (field.value !== textField.text && !this.isComposing) field.value = textField.text;
    if (!field.hidden) return;
    field.inputMode = textField.isNumber ? "decimal" : "text";
    field.hidden = false;
    field.focus();
    // As with a keyboard, the first character replaces the old value.
    field.select();
  }
}
