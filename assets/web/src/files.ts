// Brings packs, scripts and replays in by drop or by a button, and lists them for download.
import { type Disk, lastPart } from "./disk";
import { type Engine, HOME } from "./engine";
import { copyLink, toText, zip } from "./links";
import { button, download, element, telling } from "./page";

/** No pack that is within the game's limits makes a larger zip. */
const MOST_BYTES = 128 << 20;
const INBOX = "/opened";
const LISTED = ["modes", "bots", "kicks", "replays", "gifs"];

export class FileExchange {
  constructor(
    private engine: Engine,
    private disk: Disk,
  ) {
    const chooser = element<HTMLInputElement>("chooser");
    element("open").onclick = () => chooser.click();
    chooser.onchange = telling(() => this.receive(chooser.files?.[0]).finally(() => (chooser.value = "")));
    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
      const file = event.dataTransfer?.files[0];
      // The editor takes what is dropped on it.
      if (event.defaultPrevented || !file) return;
      event.preventDefault();
      void telling(() => this.receive(file))();
    };
    element("show-files").onclick = () => this.list();
    element("files").onclose = () => element("picture").focus();
  }

  private async receive(file?: File): Promise<void> {
    if (!file) return;
    if (file.size > MOST_BYTES) throw new Error(`'${file.name}' is over the limit of ${MOST_BYTES >> 20} MiB.`);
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
    element("picture").focus();
  }

  private row(path: string): HTMLLIElement {
    const [row, name, { disk }] = [document.createElement("li"), lastPart(path), this];
    const save = () =>
      disk.isFolder(path) ? download(`${name}.zip`, zip(name, disk.readAll(path))) : download(name, disk.read(path));
    row.append(Object.assign(document.createElement("span"), { textContent: name }), button("Download", save));
    if (name.endsWith(".replay")) row.append(button("Copy link", () => copyLink("replay", toText(disk.read(path)))));
    return row;
  }

  private list(): void {
    const folders = LISTED.map((folder) => `${HOME}/${folder}`);
    // Replays are named by their times, so this puts the latest first.
    const paths = folders.flatMap((folder) =>
      this.disk
        .names(folder)
        .reverse()
        .map((name) => `${folder}/${name}`),
    );
    const rows = paths.map((path) => this.row(path));
    element("file-list").replaceChildren(...(rows.length > 0 ? rows : ["Your packs and replays will be here."]));
    element("file-status").replaceChildren();
    element<HTMLDialogElement>("files").showModal();
  }
}
