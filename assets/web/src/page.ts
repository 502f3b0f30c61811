// DOM helpers that every part of the page uses.

export function element<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function text<K extends keyof HTMLElementTagNameMap>(tag: K, textContent: string): HTMLElementTagNameMap[K] {
  return Object.assign(document.createElement(tag), { textContent });
}

export function sizeText(bytes: number): string {
  return bytes < 1 << 20 ? `${Math.ceil(bytes / 1024)} KiB` : `${(bytes / (1 << 20)).toFixed(1)} MiB`;
}

/** Sets a list's options. `none` labels an empty choice. A list that is right already is left, as it may be open. */
export function fillList(list: HTMLSelectElement, values: string[], chosen: string, none?: string): void {
  const all = none === undefined ? values : ["", ...values];
  if (JSON.stringify(all) !== JSON.stringify([...list.options].map(({ value }) => value))) {
    list.replaceChildren(...all.map((value) => new Option(value || none, value)));
  }
  if (list.value !== chosen) list.value = chosen;
}

/** Returns true if the player has last used a finger, or has not pointed yet and has a touch screen. */
export function usesFingers(): boolean {
  return document.body.classList.contains("fingers");
}

/** Wraps an event handler, so that any error that it throws is shown to the player. */
export function showingErrors(action: () => unknown): () => Promise<void> {
  return async () => {
    try {
      await action();
    } catch (error) {
      showMessage(error instanceof Error ? error.message : "That did not work.");
    }
  };
}

export function button(label: string, action: () => unknown): HTMLButtonElement {
  return Object.assign(document.createElement("button"), { textContent: label, onclick: showingErrors(action) });
}

/** Shows a message until it is dismissed. If the Files dialog is open, the message appears there. */
export function showMessage(...parts: (string | Node)[]): void {
  const inDialog = element<HTMLDialogElement>("files").open;
  const line = element(inDialog ? "file-status" : "status");
  line.replaceChildren(...parts, ...(inDialog ? [] : [button("OK", () => line.replaceChildren())]));
}

export function textToCopy(value: string): HTMLInputElement {
  const input = Object.assign(document.createElement("input"), { value, readOnly: true });
  input.onfocus = () => input.select();
  return input;
}

/** Returns true if the browser copied the text. If not, the text is shown for the player to copy. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    showMessage("Copy this: ", textToCopy(text));
    return false;
  }
}

export function download(name: string, content: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([content.slice()]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
