// The Draft and File menus, and files that are dropped on the playground.
import { toBase64 } from "../base64";
import { type Disk, type Files, lastPart } from "../disk";
import { readChosen } from "../files";
import { copyLink, unzip, whyUnreadable, zip } from "../links";
import { download, element, showingErrors } from "../page";
import type { Playground } from ".";
import { ask } from "./ask";
import { Draft } from "./drafts";
import { DRAFT_LIMITS } from "./names";
import { newDraftFiles, newScript, startingPoints } from "./templates";

const EMPTY = "empty file";

export class Menus {
  constructor(
    private playground: Playground,
    private disk: Disk,
  ) {
    const actions: Record<string, (draft: Draft, file: string) => unknown> = {
      "new-draft": () => this.newDraft(),
      "open-draft": () => element("zip-chooser").click(),
      "rename-draft": (draft) =>
        ask({ title: "Rename the draft", label: "Name", value: draft.name, accept: (it) => playground.rename(it) }),
      "share-draft": (draft) => copyLink("mod", toBase64(this.zipped(draft)), () => this.download(draft)),
      "download-draft": (draft) => this.download(draft),
      "delete-draft": (draft) => confirm(`Delete ${draft.name}?`) && playground.delete(draft),
      "new-file": (draft) => this.newFile(draft),
      upload: () => element("upload-chooser").click(),
      "rename-file": (_, file) =>
        ask({ title: "Rename the file", label: "Path", value: file, accept: (it) => playground.renameFile(it) }),
      "download-file": (draft, file) => download(lastPart(file), disk.read(draft.pathOf(file))),
      "remove-file": (draft, file) => confirm(`Remove ${file}?`) && playground.change(() => draft.removeFile(file)),
    };
    for (const [id, action] of Object.entries(actions)) element(id).onclick = playground.withDraft(action);
    for (const id of ["zip-chooser", "upload-chooser"]) {
      const chooser = element<HTMLInputElement>(id);
      chooser.onchange = showingErrors(() => this.receive([...chooser.files!]).finally(() => (chooser.value = "")));
    }
    const drop = (event: DragEvent) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length === 0) return;
      // Otherwise the editor would paste the file's text, or the page would install the file.
      event.preventDefault();
      event.stopPropagation();
      void showingErrors(() => this.receive(files))();
    };
    element("playground").addEventListener("drop", drop, { capture: true });
    for (const menu of document.querySelectorAll("details")) {
      addEventListener("click", ({ target }) => {
        if (!menu.contains(target as Node) || target instanceof HTMLButtonElement) menu.open = false;
      });
      menu.onkeydown = ({ key }) => {
        if (key !== "Escape") return;
        menu.open = false;
        menu.querySelector("summary")!.focus();
      };
    }
  }

  private zipped(draft: Draft): Uint8Array {
    return zip(draft.name, this.disk.readAll(draft.folder));
  }

  private download(draft: Draft): void {
    download(`${draft.name}.zip`, this.zipped(draft));
  }

  private newDraft(): void {
    ask({
      title: "New draft",
      label: "Name",
      placeholder: "my_mode",
      starts: startingPoints(["mode", "pack", "bot", "kick"]),
      accept: async (typed, start) => {
        if (typed) Draft.checkNewName(this.disk, typed);
        const name = typed || Draft.unusedName(this.disk, `my_${start.split(" ").at(-1)}`);
        this.playground.open(Draft.create(this.disk, name, await newDraftFiles(start, name)));
      },
    });
  }

  private newFile(draft: Draft): void {
    ask({
      title: "New file",
      label: "Path",
      placeholder: "parts/sweep.lua",
      starts: startingPoints([EMPTY, "mode", "bot", "kick", "scenario"]),
      accept: async (path, start) => {
        const content = start === EMPTY ? new Uint8Array() : await newScript(start, lastPart(path));
        draft.checkRoom([[path, content.length]]);
        this.playground.change(() => draft.add({ [path]: content }), path);
      },
    });
  }

  /** Opens a zip as a new draft, or adds any other files to the open draft. */
  private async receive(files: File[]): Promise<void> {
    if (files.length === 1 && /\.zip$/i.test(files[0]!.name)) return this.openZip(files[0]!);
    if (files.length > 0) await this.playground.withDraft((draft, shown) => this.upload(draft, shown, files))();
  }

  private async openZip(file: File): Promise<void> {
    const content = await readChosen(file);
    try {
      const { name, files } = unzip(content, DRAFT_LIMITS);
      this.playground.open(Draft.create(this.disk, name || file.name.replace(/( \(\d+\))?\.zip$/i, ""), files));
    } catch (error) {
      throw new Error(`'${file.name}' cannot be opened as a draft: ${whyUnreadable(error)}.`);
    }
  }

  private upload(draft: Draft, shown: string, files: File[]): void {
    ask({
      title: files.length === 1 ? `Add ${files[0]!.name}` : `Add ${files.length} files`,
      label: "To the folder",
      value: shown.slice(0, -lastPart(shown).length - 1),
      placeholder: "The draft's own, or one such as art",
      accept: async (folder) => {
        const pathOf = ({ name }: File) => (folder ? `${folder.replace(/\/$/, "")}/${name}` : name);
        const paths = files.map(pathOf);
        const replaced = draft.files().filter((path) => paths.includes(path));
        draft.checkRoom(
          files.map((file) => [pathOf(file), file.size]),
          replaced,
        );
        if (replaced.length > 0 && !confirm(`Replace ${replaced.join(", ")}?`)) return;
        const read = await Promise.all(files.map(async (file) => [pathOf(file), await readChosen(file)]));
        const added: Files = Object.fromEntries(read);
        this.playground.change(() => draft.add(added), paths[0]);
      },
    });
  }
}
