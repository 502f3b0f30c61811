// Brings packs, scripts, replays and backups in by drop or by a button.
import { type Disk, lastPart } from "./disk";
import type { Engine } from "./engine";
import { element, telling } from "./page";

/** No pack that is within the game's limits makes a larger zip. */
const MOST_BYTES = 128 << 20;
/** The game holds a backup in its memory twice, and has 2 GiB. */
export const MOST_BACKUP_BYTES = 512 << 20;
const INBOX = "/opened";

export class FileOpener {
  constructor(
    private engine: Engine,
    private disk: Disk,
  ) {
    const chooser = element<HTMLInputElement>("chooser");
    element("open").onclick = element("restore-backup").onclick = () => chooser.click();
    chooser.onchange = telling(() => this.receive(chooser.files?.[0]).finally(() => (chooser.value = "")));
    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
      const file = event.dataTransfer?.files[0];
      // The editor takes what is dropped on it.
      if (event.defaultPrevented || !file) return;
      event.preventDefault();
      void telling(() => this.receive(file))();
    };
  }

  private async receive(file?: File): Promise<void> {
    if (!file) return;
    const limit = /\.pillbox/i.test(file.name) ? MOST_BACKUP_BYTES : MOST_BYTES;
    if (file.size > limit) throw new Error(`'${file.name}' is over the limit of ${limit >> 20} MiB.`);
    const content = await file.arrayBuffer().catch(() => {
      throw new Error(`'${file.name}' cannot be read. A pack's folder must be zipped first.`);
    });
    this.open(file.name, new Uint8Array(content));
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
