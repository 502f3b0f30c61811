// The name and icon that the page shows: Pillbox's, or those of a pack that runs as a game of its own.
import type { OwnGame } from "./engine";
import { element } from "./page";

const ICON_SIZE = 64;
const BACKGROUND = "#1a1230";
const ORDINARY_TITLE = document.title;

function link(relation: string): HTMLLinkElement {
  return document.querySelector(`link[rel="${relation}"]`)!;
}

/** Returns the icon as a PNG in a data URL. A home screen needs a `background`, or it makes clear pixels black. */
function iconAddress(game: OwnGame, size: number, background = "transparent"): string {
  const context = (size: number) =>
    Object.assign(document.createElement("canvas"), { width: size, height: size }).getContext("2d")!;
  const original = context(ICON_SIZE);
  original.putImageData(new ImageData(Uint8ClampedArray.from(game.icon), ICON_SIZE), 0, 0);
  const scaled = Object.assign(context(size), { imageSmoothingEnabled: false, fillStyle: background });
  scaled.fillRect(0, 0, size, size);
  scaled.drawImage(original.canvas, 0, 0, size, size);
  return scaled.canvas.toDataURL();
}

function manifestAddress(game: OwnGame): string {
  // A manifest in a data URL cannot have relative addresses.
  const folder = new URL(".", location.href).href;
  const manifest = {
    name: game.name,
    short_name: game.name,
    start_url: folder,
    scope: folder,
    display: "standalone",
    background_color: BACKGROUND,
    theme_color: BACKGROUND,
    icons: [192, 512].map((size) => ({
      src: iconAddress(game, size, BACKGROUND),
      sizes: `${size}x${size}`,
      type: "image/png",
    })),
  };
  return `data:application/manifest+json,${encodeURIComponent(JSON.stringify(manifest))}`;
}

function showOwnGame(game: OwnGame): void {
  const icon = iconAddress(game, ICON_SIZE);
  element("name").textContent = game.name;
  element<HTMLImageElement>("icon").src = link("icon").href = icon;
  link("apple-touch-icon").href = iconAddress(game, 192, BACKGROUND);
  link("manifest").href = manifestAddress(game);
  element("toggle-playground").hidden = true;
  element<HTMLInputElement>("chooser").accept = ".replay,.pillbox";
}

/** Shows `game`, or Pillbox if there is none. The header is invisible until then. */
export function showIdentity(game?: OwnGame): void {
  document.title = game?.name ?? ORDINARY_TITLE;
  if (game) showOwnGame(game);
  document.body.classList.remove("unnamed");
}
