// The Files dialog: what the player has, for download one by one or as a backup.
import { toBase64 } from "./base64";
import { type Disk, lastPart } from "./disk";
import { type Engine, HOME } from "./engine";
import { MAX_BACKUP_BYTES } from "./files";
import { copyLink, zip } from "./links";
import { button, download, element, showMessage, showingErrors, sizeText, text } from "./page";
import { askToPersist } from "./storage/quota";

/** The folders whose entries can be downloaded one by one, with their headings. */
const FOLDERS = {
  drafts: "Drafts",
  modes: "Modes",
  bots: "Bots",
  kicks: "Kick policies",
  replays: "Replays",
  gifs: "GIFs",
  removed: "Removed or replaced",
};
/** A game of its own lists only these, though a restored backup may have filled the others. */
const OWN_GAME_FOLDERS = ["replays", "gifs"];
/** The dialog offers Delete in these folders, because the game has no screen that does. */
const DELETABLE = ["gifs", "removed"];
const BACKUP = "/backup.pillbox";

function row(...parts: Node[]): HTMLLIElement {
  const item = document.createElement("li");
  item.append(...parts);
  return item;
}

function counted(count: number, thing: string): string[] {
  return count === 0 ? [] : [`${count} ${thing}${count === 1 ? "" : "s"}`];
}

export class FileList {
  private dialog = element<HTMLDialogElement>("files");

  constructor(
    private engine: Engine,
    private disk: Disk,
  ) {
    element("show-files").onclick = () => this.show();
    element("save-backup").onclick = showingErrors(() => this.saveBackup());
    this.dialog.onclose = () => element("picture").focus();
  }

  private show(): void {
    element("file-status").replaceChildren();
    this.dialog.showModal();
    this.refresh();
    void askToPersist().then((granted) => (element("may-be-cleared").hidden = granted));
  }

  refresh(): void {
    if (!this.dialog.open) return;
    const folders = Object.entries(FOLDERS).filter(
      ([folder]) => !this.engine.ownGame || OWN_GAME_FOLDERS.includes(folder),
    );
    const groups = folders.map(([folder, title]): [string, HTMLLIElement[]] => [
      title,
      // Replays are named by their times, so this puts the latest first.
      this.entries(folder)
        .reverse()
        .map((path) => this.fileRow(path, DELETABLE.includes(folder))),
    ]);
    groups.unshift(["Progress", this.progress().map((line) => row(text("span", line)))]);
    const rows = groups.flatMap(([title, rows]) => (rows.length > 0 ? [row(text("h3", title)), ...rows] : []));
    element("file-list").replaceChildren(...(rows.length > 0 ? rows : ["Your progress and replays will be here."]));
  }

  /** Returns the paths to list. It looks inside the numbered folders that `removed` has for duplicate names. */
  private entries(folder: string): string[] {
    return this.disk.names(`${HOME}/${folder}`).flatMap((name) => {
      const path = `${HOME}/${folder}/${name}`;
      return folder === "removed" && /^\d+$/.test(name) ? this.entries(`${folder}/${name}`) : [path];
    });
  }

  /** Returns a summary of the files that can be downloaded only as part of a backup. */
  private progress(): string[] {
    const inside = (folder: string, ending: string) =>
      this.disk.paths(`${HOME}/${folder}`).filter((path) => path.endsWith(ending));
    const saved = inside("saved", ".json");
    const modes = saved.flatMap((name) => /^(?:own|shipped)-(.+?)(?:-[0-9a-f]{16})?\.json$/.exec(name)?.[1] ?? []);
    const summary = this.engine.ownGame ? "Saved progress" : `Saved progress in ${modes.join(", ")}`;
    return [
      ...(modes.length > 0 ? [summary] : []),
      ...counted(inside("records", ".replay").length, "record"),
      ...counted(inside("unfinished", ".game").length, "unfinished game"),
      ...(saved.includes("statistics.json") ? ["Statistics"] : []),
      ...(this.disk.has(`${HOME}/settings.toml`) ? ["Settings"] : []),
    ];
  }

  private fileRow(path: string, isDeletable: boolean): HTMLLIElement {
    const { disk } = this;
    const name = lastPart(path);
    const save = () =>
      disk.isFolder(path) ? download(`${name}.zip`, zip(name, disk.readAll(path))) : download(name, disk.read(path));
    const remove = () => {
      if (confirm(`Delete ${name} for good?`)) disk.removeWithEmptyFolders(path, HOME);
      this.refresh();
    };
    const item = row(text("span", name), text("small", sizeText(disk.size(path))), button("Download", save));
    if (name.endsWith(".replay")) {
      item.append(button("Copy link", () => copyLink("replay", toBase64(disk.read(path)), save)));
    }
    if (isDeletable) item.append(button("Delete", remove));
    return item;
  }

  private saveBackup(): void {
    if (this.disk.size(HOME) > MAX_BACKUP_BYTES) {
      throw new Error(
        `Your files are over a backup's limit of ${MAX_BACKUP_BYTES >> 20} MiB. Remove some packs first.`,
      );
    }
    this.engine.send({ is: "backup", path: BACKUP });
    if (!this.disk.has(BACKUP)) throw new Error("The backup could not be made. The game's screen says why.");
    const backup = this.disk.read(BACKUP);
    this.disk.remove(BACKUP);
    // Swedish writes a date as 2026-12-31.
    const name = `backup-${new Date().toLocaleDateString("sv")}.pillbox`;
    download(name, backup);
    const game = this.engine.ownGame?.name ?? "any Pillbox";
    showMessage(`The backup is ${name}. Open it in ${game}, in a browser or not, to add your things there.`);
  }
}
