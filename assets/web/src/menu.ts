// On a touch screen the header is hidden, and opens as a menu over the whole page.
import { element } from "./page";

export function openMenu(): void {
  document.body.classList.add("menu-open");
  document.querySelector<HTMLElement>("header button:not([hidden])")!.focus();
}

export function listenToMenu(): void {
  for (const button of document.querySelectorAll("header button")) {
    button.addEventListener("click", () => document.body.classList.remove("menu-open"));
  }
  element("close-menu").onclick = () => element("picture").focus();
  element("close-playground").onclick = () => element("toggle-playground").click();
}
