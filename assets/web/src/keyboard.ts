// Keys go to the game, unless the player is using one of the page's own controls.
import type { Engine } from "./engine";
import { element } from "./page";

/** Only some browsers say what is printed on the keys. Elsewhere that is learnt from presses. */
type KnowsLayout = { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };

function isCharacter(text: string): boolean {
  return [...text].length === 1;
}

function isModifier(code: string): boolean {
  return /^(Shift|Control|Alt|Meta)/.test(code);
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

/** Returns true if the element that has the focus, which is not the picture, has a use for this key. */
function isForControl(event: KeyboardEvent): boolean {
  const target = event.target as HTMLElement;
  if (target.closest("dialog, input, select, #editor, #output")) return true;
  const pressesButton = target.matches("button") && ["Enter", " "].includes(event.key);
  return pressesButton || event.key === "Tab" || isModifier(event.code) || isCommand(event);
}

export function listenToKeys(engine: Engine): void {
  const picture = element("picture");
  const down = new Set<string>();
  // Some people have the system put Escape on another key.
  const placeOf = (event: KeyboardEvent) => (event.key === "Escape" ? event.key : event.code);
  const noteCap = (character: string, code: string) =>
    isCharacter(character) && engine.send({ is: "keycap", code, character });
  const release = (code: string) => down.delete(code) && engine.send({ is: "key", code, pressed: false });
  const press = (event: KeyboardEvent) => {
    if (event.target !== picture && isForControl(event)) return;
    picture.focus();
    const code = placeOf(event);
    if (!isTheBrowsers(event)) event.preventDefault();
    if (!event.shiftKey && !event.altKey) noteCap(event.key, event.code);
    if (!event.repeat) {
      down.add(code);
      engine.send({ is: "key", code, pressed: true });
    }
    if (isCharacter(event.key) && !isCommand(event)) engine.send({ is: "type", character: event.key });
    // On macOS a browser sends no keyup while Cmd is down.
    if (event.metaKey && !isModifier(code)) release(code);
  };
  addEventListener("keydown", press, { capture: true });
  picture.onkeyup = (event) => {
    release(placeOf(event));
    if (event.key === "Meta") [...down].filter((code) => !isModifier(code)).forEach(release);
  };
  picture.onblur = () => {
    down.clear();
    engine.send({ is: "interrupt" });
  };
  const layout = (navigator as KnowsLayout).keyboard?.getLayoutMap();
  layout?.then((caps) => caps.forEach(noteCap), console.warn);
}
