// Keys, while the picture has the focus.
import type { Engine } from "./engine";
import { element } from "./page";

/** Only some browsers say what is printed on the keys. Elsewhere that is learnt from presses. */
type KnowsLayout = { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };

function isCharacter(text: string): boolean {
  return [...text].length === 1;
}

/** AltGr comes as Ctrl and Alt together. */
function isCommand(event: KeyboardEvent): boolean {
  return event.metaKey || (event.ctrlKey && !event.altKey);
}

function isTheBrowsers(event: KeyboardEvent): boolean {
  const leavesPicture = event.code === "Tab" && event.shiftKey;
  const isShortcut = isCommand(event) && isCharacter(event.key) && event.key !== "s";
  return leavesPicture || isShortcut || ["F5", "F12"].includes(event.code);
}

export function listenToKeys(engine: Engine): void {
  const picture = element("picture");
  // Some people have the system put Escape on another key.
  const placeOf = (event: KeyboardEvent) => (event.key === "Escape" ? event.key : event.code);
  const noteCap = (character: string, code: string) =>
    isCharacter(character) && engine.send({ is: "keycap", code, character });
  picture.onkeydown = (event) => {
    if (!isTheBrowsers(event)) event.preventDefault();
    if (!event.shiftKey && !event.altKey) noteCap(event.key, event.code);
    if (!event.repeat) engine.send({ is: "key", code: placeOf(event), pressed: true });
    if (isCharacter(event.key) && !isCommand(event)) engine.send({ is: "type", character: event.key });
  };
  picture.onkeyup = (event) => engine.send({ is: "key", code: placeOf(event), pressed: false });
  picture.onblur = () => engine.send({ is: "interrupt" });
  const layout = (navigator as KnowsLayout).keyboard?.getLayoutMap();
  layout?.then((caps) => caps.forEach(noteCap), console.warn);
}
