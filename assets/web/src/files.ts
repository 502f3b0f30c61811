// Opens packs, scripts, replays and backups that the player drops on the page or picks in the file chooser.
import { type Disk, lastPart } from "./disk";
import type { Engine } from "./engine";
import { element, showingErrors } from "./page";

/** No pack that is within the game's limits makes a larger zip. */
export const MAX_PACK_BYTES = 128 << 20;
/** The game holds a backup in its memory twice, and has 2 GiB. */
export const MAX_BACKUP_BYTES = 512 << 20;
const INBOX = "/opened";

/** Reads a file that the player has chosen or dropped. */
export async function readChosen(file: File): Promise<Uint8Array> {
  const limit = /\.pillbox/i.test(file.name) ? MAX_BACKUP_BYTES : MAX_PACK_BYTES;
  if (file.size > limit) throw new Error(`'${file.name}' is over the limit of ${limit >> 20} MiB.`);
  const content = await file.arrayBuffer().catch(() => {
    throw new Error(`'${file.name}' cannot be read. A pack's folder must be zipped first.`);
  });
  return new Uint8Array(content);
}

export class FileOpener {
  constructor(
    private engine: Engine,
    private disk: Disk,
  ) {
    const chooser = element<HTMLInputElement>("chooser");
    element("open").onclick = element("restore-backup").onclick = () => chooser.click();
    chooser.onchange = showingErrors(() => this.receive(chooser.files?.[0]).finally(() => (chooser.value = "")));
    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      void showingErrors(() => this.receive(file))();
    };
  }

  private async receive(file?: File): Promise<void> {
    if (file) this.open(file.name, await readChosen(file));
  }

  open(name: string, content: Uint8Array): void {
    const path = `${INBOX}/${lastPart(name)}`;
    this.disk.remove(INBOX);
    this.disk.write(path, content);
    this.engine.send({ is: "open", path });
    element<HTMLDialogElement>("files").close();
    element("picture").focus();
  }
}
