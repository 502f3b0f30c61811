// Shows a file that is not text, in the editor's place.
import { element, sizeText, text } from "../page";

/** A larger file is not put in the editor. */
const MAX_TEXT_BYTES = 4 << 20;
const MEDIA = new Map([
  ["png", "image/png"],
  ["wav", "audio/wav"],
  ["ogg", "audio/ogg"],
]);

function mediaType(file: string): string | undefined {
  return MEDIA.get(file.slice(file.lastIndexOf(".") + 1).toLowerCase());
}

export function isText(file: string, content: Uint8Array): boolean {
  return !mediaType(file) && content.length <= MAX_TEXT_BYTES && (file.endsWith(".lua") || !content.includes(0));
}

export class Preview {
  private url = "";

  hide(): void {
    URL.revokeObjectURL(this.url);
    element("preview").replaceChildren();
    element("preview").hidden = true;
    element("editor").hidden = false;
  }

  show(file: string, content: Uint8Array): void {
    this.hide();
    const type = mediaType(file);
    const caption = text("p", `${file}, ${sizeText(content.length)}`);
    element("preview").append(caption);
    element("preview").hidden = false;
    element("editor").hidden = true;
    if (!type) return caption.append(`. The editor opens only text, of up to ${MAX_TEXT_BYTES >> 20} MiB.`);
    const media = type === "image/png" ? new Image() : Object.assign(new Audio(), { controls: true });
    if (media instanceof HTMLImageElement) {
      media.alt = file;
      media.onload = () => {
        caption.append(`, ${media.naturalWidth} by ${media.naturalHeight} pixels`);
        media.width = media.naturalWidth * (media.naturalWidth <= 128 ? 4 : 1);
      };
    }
    media.onerror = () => {
      caption.append(". The browser cannot read it. Check tells you whether the game can.");
      media.remove();
    };
    media.src = this.url = URL.createObjectURL(new Blob([content.slice()], { type }));
    element("preview").append(media);
  }
}
