// Installs the service worker, which makes the page work offline.
import { showMessage } from "./page";

export async function workOffline(): Promise<void> {
  // Browsers have service workers only on https and on localhost.
  if (!("serviceWorker" in navigator)) return;
  const registration = await navigator.serviceWorker.register("service_worker.js");
  // The message would make the picture smaller, so it is shown only at the start, and never during a game.
  if (registration.waiting && navigator.serviceWorker.controller) {
    showMessage("A new version is ready. Close every tab of this game, then open it again.");
  }
}
