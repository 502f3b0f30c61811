// The dialog that asks for a name.
import { element } from "../page";

export interface Question {
  title: string;
  label: string;
  value?: string;
  placeholder?: string;
  /** The list to start from, if there is one. */
  starts?: HTMLOptGroupElement[];
  /** If this throws, the dialog stays open and shows the error. */
  accept(name: string, start: string): unknown;
}

export function ask({ title, label, value = "", placeholder = "", starts = [], accept }: Question): void {
  const dialog = element<HTMLDialogElement>("ask");
  const name = Object.assign(element<HTMLInputElement>("ask-name"), { value, placeholder });
  const start = element<HTMLSelectElement>("ask-start");
  const ok = element<HTMLButtonElement>("ask-ok");
  element("ask-title").textContent = title;
  element("ask-label").textContent = label;
  element("ask-error").textContent = "";
  start.replaceChildren(...starts);
  start.selectedIndex = 0;
  start.parentElement!.hidden = starts.length === 0;
  element("ask-cancel").onclick = () => dialog.close();
  dialog.onsubmit = async (event) => {
    event.preventDefault();
    ok.disabled = true;
    try {
      await accept(name.value.trim(), start.value);
      dialog.close();
    } catch (error) {
      element("ask-error").textContent = error instanceof Error ? error.message : "That did not work.";
    } finally {
      ok.disabled = false;
    }
  };
  dialog.showModal();
  name.select();
}
