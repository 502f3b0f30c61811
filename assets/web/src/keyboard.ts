// Keys go to the game, unless the player is using one of the page's own controls.
import type { Engine } from "./engine";
import { element } from "./page";
import type { Playground } from "./playground";

/** Only some browsers report what is printed on the keys. In the others, the game learns it from key presses. */
type NavigatorWithLayout = { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };

function isCharacter(text: string): boolean {
  return [...text].length === 1;
}

function isModifier(code: string): boolean {
  return /^(Shift|Control|Alt|Meta)/.test(code);
}

/** Returns true if Ctrl or Cmd is held. Ctrl with Alt does not count, because browsers report AltGr that way. */
function isCommand(event: KeyboardEvent): boolean {
  return event.metaKey || (event.ctrlKey && !event.altKey);
}

function isForBrowser(event: KeyboardEvent, debugging: boolean): boolean {
  const leavesPicture = event.code === "Tab" && event.shiftKey;
  const isShortcut = isCommand(event) && isCharacter(event.key) && event.key !== "s";
  const reloads = event.code === "F5" && (!debugging || isCommand(event));
  return leavesPicture || isShortcut || reloads || event.code === "F12";
}

/** Returns true if the element that has the focus, which is not the picture, has a use for this key. */
function isForControl(event: KeyboardEvent): boolean {
  const target = event.target as HTMLElement;
  if (target.closest("dialog, input, select, details, #editor, #preview, #output")) return true;
  const pressesButton = target.matches("button") && ["Enter", " "].includes(event.key);
  return pressesButton || event.key === "Tab" || isModifier(event.code) || isCommand(event);
}

export function listenToKeys(engine: Engine, playground: Playground): void {
  const picture = element("picture");
  const down = new Set<string>();
  // Some people remap Escape to another physical key.
  const codeOf = (event: KeyboardEvent) => (event.key === "Escape" ? event.key : event.code);
  const sendKeycap = (character: string, code: string) => {
    if (isCharacter(character)) engine.send({ is: "keycap", code, character });
  };
  const release = (code: string) => {
    if (down.delete(code)) engine.send({ is: "key", code, pressed: false });
  };
  /** Handles Ctrl+S and F5 as an editor does. Returns true if the game must not get the key. */
  const pressInPlayground = (event: KeyboardEvent) => {
    const saves = isCommand(event) && event.key.toLowerCase() === "s";
    const isForDebugger = engine.debugging && event.target === picture;
    const restarts = event.code === "F5" && !isCommand(event) && !isForDebugger;
    if (saves) playground.flush();
    if (restarts && !event.repeat) playground.restart();
    if (saves || restarts) event.preventDefault();
    return restarts;
  };
  const press = (event: KeyboardEvent) => {
    if (playground.isShown() && pressInPlayground(event)) return;
    const isDebuggerKey =
      playground.isShown() && /^F[346-9]$/.test(event.code) && !document.querySelector("dialog[open]");
    // The editor has its own uses for F3 and F8.
    if (isDebuggerKey) event.stopPropagation();
    else if (event.target !== picture && isForControl(event)) return;
    picture.focus();
    const code = codeOf(event);
    if (!isForBrowser(event, engine.debugging)) event.preventDefault();
    if (!event.shiftKey && !event.altKey) sendKeycap(event.key, event.code);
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
    release(codeOf(event));
    if (event.key !== "Meta") return;
    // Keys that were released while Cmd was down had no keyup.
    for (const code of [...down]) {
      if (!isModifier(code)) release(code);
    }
  };
  picture.onblur = () => {
    down.clear();
    engine.send({ is: "interrupt" });
  };
  const layout = (navigator as NavigatorWithLayout).keyboard?.getLayoutMap();
  layout?.then((caps) => caps.forEach(sendKeycap), console.warn);
}
