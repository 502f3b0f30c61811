// An editor beside the game. An edit only writes its file: the game watches its files, and keeps its place.
import { strFromU8, strToU8 } from "fflate";
import type { Disk } from "../disk";
import type { Engine } from "../engine";
import { appendLine, marksIn } from "../output";
import { element, fillList, showMessage, showingErrors } from "../page";
import { Draft } from "./drafts";
import { Editor } from "./editor";
import { Menus } from "./menus";
import { Preview, isText } from "./preview";
import { listenToSetup, readSetup, showSetup, startMessage } from "./setup_fields";
import { newDraftFiles } from "./templates";
import { TOOLS, Tools } from "./tools";

/** An edit is saved once typing has paused for this many milliseconds. */
const TYPING_PAUSE = 300;

export class Playground {
  private editor = new Editor(element("editor"), () => this.edited());
  private preview = new Preview();
  private tools: Tools;
  private drafts = element<HTMLSelectElement>("drafts");
  private files = element<HTMLSelectElement>("draft-files");
  /** The file on show. `text` is the file's content when the editor last read or wrote it, and a preview has none. */
  private opened?: { draft: Draft; file: string; text?: string };
  /** Set while the editor has changes that are not in the file yet. */
  private timer?: number;
  private lines: string[] = [];
  private linesShown = true;
  private listsShown = true;
  /** A game that did not start has no place to keep, and its script may turn out to be a bot or a kick policy. */
  private failedToStart = false;

  constructor(
    private engine: Engine,
    private disk: Disk,
  ) {
    this.tools = new Tools(disk, (lines) => this.setLines(lines));
    new Menus(this, disk);
    element("toggle-playground").onclick = showingErrors(() => (this.isShown() ? this.close() : this.resume()));
    this.drafts.onchange = showingErrors(() => this.open(new Draft(disk, this.drafts.value)));
    this.files.onchange = this.withDraft((draft) => this.edit(draft, this.files.value));
    element("editor").addEventListener("focusout", () => this.flush());
    for (const id of Object.keys(TOOLS) as (keyof typeof TOOLS)[]) {
      element(id).onclick = this.withDraft((draft) => this.tools.press(id, draft));
    }
    listenToSetup(
      this.withDraft((draft) => {
        draft.setSetup(readSetup());
        this.restart();
      }),
    );
    element("restart").onclick = () => {
      element("picture").focus();
      this.restart();
    };
    // The game pauses when the picture loses the focus.
    element("debug").onmousedown = (event) => event.preventDefault();
    element("debug").onclick = () => {
      element("picture").focus();
      for (const pressed of [true, false]) engine.send({ is: "key", code: "F3", pressed });
    };
    // The game writes files too: a scenario from the debugger, or the drafts in a backup.
    disk.watch((path) => (this.listsShown &&= !path.includes("/drafts/")));
  }

  /** Returns an event handler that saves any pending edit, and then acts on the draft and the file on show. */
  withDraft(action: (draft: Draft, file: string) => unknown): () => Promise<void> {
    return showingErrors(() => {
      this.flush();
      return this.opened && action(this.opened.draft, this.opened.file);
    });
  }

  isShown(): boolean {
    return !element("playground").hidden;
  }

  private show(shown: boolean): void {
    element("playground").hidden = !shown;
    element("toggle-playground").ariaPressed = String(shown);
  }

  private async resume(): Promise<void> {
    const name = Draft.unusedName(this.disk, "my_mode");
    this.open(Draft.all(this.disk)[0] ?? Draft.create(this.disk, name, await newDraftFiles("mode", name)));
  }

  private close(): void {
    this.flush();
    this.tools.cancel();
    this.preview.hide();
    this.show(false);
    this.engine.send({ is: "title" });
    element("picture").focus();
  }

  delete(draft: Draft): Promise<void> {
    this.disk.remove(draft.folder);
    this.opened = undefined;
    this.editor.forget(draft.folder);
    return this.resume();
  }

  open(draft: Draft, file?: string): void {
    this.flush();
    this.tools.cancel();
    this.show(true);
    this.edit(draft, file);
    this.restart();
  }

  rename(name: string): void {
    const { draft, file } = this.opened!;
    if (name === draft.name) return;
    const renamed = draft.renamed(name);
    this.editor.move(draft.folder, renamed.folder);
    this.open(renamed, file);
  }

  renameFile(path: string): void {
    const { draft, file } = this.opened!;
    if (path === file) return;
    this.change(() => {
      draft.renameFile(file, path);
      this.editor.move(draft.pathOf(file), draft.pathOf(path));
    }, path);
  }

  /** Changes the draft's files and shows `file`. The game restarts only if that has changed what is played. */
  change(action: () => void, file?: string): void {
    const { draft } = this.opened!;
    const before = JSON.stringify(draft.setup());
    action();
    this.edit(draft, file);
    if (this.failedToStart || JSON.stringify(draft.setup()) !== before) this.restart();
    else this.setLines([]);
  }

  private showLists(): void {
    if (!this.opened) return;
    const { draft, file } = this.opened;
    const names = Draft.all(this.disk).map(({ name }) => name);
    fillList(this.drafts, names.sort(), draft.name);
    fillList(this.files, draft.files(), file);
    showSetup(draft);
    this.listsShown = true;
  }

  /** Shows a file, or else the one that is played. */
  private edit(draft: Draft, file = draft.setup().played || draft.files()[0]!): void {
    const content = this.disk.read(draft.pathOf(file));
    const text = isText(file, content) ? strFromU8(content) : undefined;
    this.opened = { draft, file, text };
    if (text === undefined) {
      this.preview.show(file, content);
    } else {
      this.preview.hide();
      this.editor.open(draft.pathOf(file), text);
    }
    this.linesShown = false;
    this.showLists();
  }

  /** Updates the editor and the lists after another tab has changed files. */
  reloadFiles(): void {
    if (this.opened && this.textOnDisk() !== this.opened.text) this.flush();
    if (!this.opened) return;
    const { draft, file, text } = this.opened;
    const files = draft.files();
    if (files.includes(file)) {
      if (text !== undefined && text !== this.textOnDisk()) this.edit(draft, file);
      return;
    }
    this.opened = undefined;
    if (!this.isShown()) return;
    if (files.length > 0) this.open(draft);
    else this.close();
    showMessage(`Another tab has deleted or renamed ${file} of the draft ${draft.name}.`);
  }

  private textOnDisk(): string | undefined {
    const { draft, file, text } = this.opened!;
    const isFile = this.disk.has(draft.pathOf(file)) && !this.disk.isFolder(draft.pathOf(file));
    return text !== undefined && isFile ? strFromU8(this.disk.read(draft.pathOf(file))) : undefined;
  }

  /** Resolves a conflict with another tab by saving this tab's version of `file` in a copy of the draft. */
  saveAsCopy(draft: Draft, file: string, content: Uint8Array): void {
    const { opened } = this;
    const isOpen = opened?.draft.name === draft.name && opened.file === file && opened.text !== undefined;
    const copy = draft.copyWith(file, isOpen ? strToU8(this.editor.text()) : content);
    if (isOpen) {
      this.tools.cancel();
      this.editor.move(draft.folder, copy.folder);
      this.edit(copy, file);
      if (this.isShown()) this.restart();
    }
    showMessage(
      `Another tab changed ${draft.name} at the same time. This tab's version is kept as the draft ${copy.name}.`,
    );
  }

  private edited(): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.flush(), TYPING_PAUSE);
  }

  /** Writes any pending edit to its file. */
  flush(): void {
    if (this.timer === undefined || !this.opened) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    const { draft, file, text } = this.opened;
    const typed = this.editor.text();
    if ((this.textOnDisk() ?? text) !== text) return this.saveAsCopy(draft, file, strToU8(typed));
    this.disk.write(draft.pathOf(file), typed);
    this.opened.text = this.textOnDisk();
    if (this.failedToStart) this.restart();
    else this.setLines([]);
  }

  restart(): void {
    this.failedToStart = false;
    this.flush();
    if (!this.opened) return;
    this.setLines([]);
    try {
      this.engine.send(startMessage(this.opened.draft));
      this.failedToStart = marksIn(this.lines).length > 0 || this.lines.some((line) => line.startsWith("pillbox: "));
    } catch (error) {
      this.engine.send({ is: "title" });
      this.print((error as Error).message);
      this.failedToStart = true;
    }
  }

  private setLines(lines: string[]): void {
    this.lines = lines;
    this.linesShown = false;
  }

  /** Adds a line that the game has printed. */
  print(line: string): void {
    appendLine(this.lines, line);
    this.linesShown = false;
  }

  /** Updates the lists, the output and the error marks. It runs once a frame, however many lines a script prints. */
  update(): void {
    if (!this.listsShown) this.showLists();
    if (this.linesShown || !this.opened) return;
    const { draft, file } = this.opened;
    const output = element("output");
    output.textContent = this.lines.join("\n");
    output.scrollTop = output.scrollHeight;
    this.editor.mark(marksIn(this.lines).filter((mark) => draft.isCalled(file, mark.script)));
    this.linesShown = true;
  }
}
