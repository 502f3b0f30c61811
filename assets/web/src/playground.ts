// An editor beside the game, which restarts on each edit.
import { strFromU8, strToU8 } from "fflate";
import { toBase64 } from "./base64";
import { run } from "./commands";
import { type Disk, lastPart } from "./disk";
import { Draft, TEMPLATES } from "./drafts";
import { Editor } from "./editor";
import type { Engine } from "./engine";
import { copyLink, zip } from "./links";
import { appendLine, marksIn } from "./output";
import { download, element, showMessage, showingErrors } from "./page";

declare const SHIPPED_MODES: string[];

/** An edit is saved, and the game restarts, once typing has paused for this many milliseconds. */
const TYPING_PAUSE = 300;

function group(label: string, options: HTMLOptionElement[]): HTMLOptGroupElement {
  const optgroup = Object.assign(document.createElement("optgroup"), { label });
  optgroup.append(...options);
  return optgroup;
}

export class Playground {
  private editor = new Editor(element("editor"), () => this.edited());
  private drafts = element<HTMLSelectElement>("drafts");
  private scripts = element<HTMLSelectElement>("scripts");
  /** The file in the editor. `text` is the file's content when the editor last read or wrote it. */
  private opened?: { draft: Draft; script: string; text: string };
  /** Set while the editor has changes that are not in the file yet. */
  private timer?: number;
  private lines: string[] = [];
  private linesShown = true;
  private scenarios?: AbortController;

  constructor(
    private engine: Engine,
    private disk: Disk,
  ) {
    const withDraft = (action: (draft: Draft) => unknown) =>
      showingErrors(() => {
        this.flush();
        return this.opened && action(this.opened.draft);
      });
    element("toggle-playground").onclick = showingErrors(() =>
      element("playground").hidden ? this.resume() : this.close(),
    );
    this.drafts.onchange = showingErrors(() => this.choose(JSON.parse(this.drafts.value)));
    this.scripts.onchange = withDraft((draft) => this.edit(draft, this.scripts.value));
    element("run-scenarios").onclick = withDraft((draft) => this.runScenarios(draft));
    element("share-draft").onclick = withDraft((draft) =>
      copyLink("mod", toBase64(this.zipped(draft)), () => this.download(draft)),
    );
    // Restoring a backup may have added drafts.
    this.drafts.onfocus = () => this.listDrafts();
    element("editor").addEventListener("focusout", () => this.flush());
    element("download-draft").onclick = withDraft((draft) => this.download(draft));
    element("delete-draft").onclick = withDraft(async (draft) => {
      if (confirm(`Delete ${draft.name}?`)) await this.delete(draft);
    });
  }

  private show(shown: boolean): void {
    element("playground").hidden = !shown;
    element("toggle-playground").ariaPressed = String(shown);
  }

  private async resume(): Promise<void> {
    this.open(Draft.all(this.disk)[0] ?? (await Draft.start(this.disk, "mode")));
  }

  private close(): void {
    this.flush();
    this.show(false);
    this.engine.send({ is: "title" });
    element("picture").focus();
  }

  private async choose({ draft, template, from }: Record<string, string | undefined>): Promise<void> {
    this.open(template ? await Draft.start(this.disk, template, from) : new Draft(this.disk, draft!));
  }

  private delete(draft: Draft): Promise<void> {
    this.disk.remove(draft.folder);
    this.opened = undefined;
    return this.resume();
  }

  open(draft: Draft): void {
    this.flush();
    this.show(true);
    this.edit(draft, draft.scripts()[0]!);
    this.listDrafts();
    this.restart();
  }

  /** Fills the lists of drafts and of files. */
  private listDrafts(): void {
    if (!this.opened) return;
    const { draft, script } = this.opened;
    const option = (label: string, choice: object) => new Option(label, JSON.stringify(choice));
    this.drafts.replaceChildren(
      group(
        "Your drafts",
        Draft.all(this.disk).map(({ name }) => option(name, { draft: name })),
      ),
      group(
        "Start from a template",
        TEMPLATES.map((template) => option(template, { template })),
      ),
      group(
        "Start from a shipped mode",
        SHIPPED_MODES.map((from) => option(from, { template: "mode", from })),
      ),
    );
    this.drafts.value = JSON.stringify({ draft: draft.name });
    this.scripts.replaceChildren(...draft.scripts().map((script) => new Option(script, script)));
    this.scripts.value = script;
  }

  private edit(draft: Draft, script: string): void {
    const text = strFromU8(this.disk.read(`${draft.folder}/${script}`));
    this.opened = { draft, script, text };
    this.editor.open(text);
    this.linesShown = false;
  }

  /** Updates the editor and the lists after another tab has changed files. */
  reloadFiles(): void {
    if (this.opened && this.textOnDisk() !== this.opened.text) this.flush();
    if (!this.opened) return;
    const { draft, script } = this.opened;
    const text = this.textOnDisk();
    if (text === undefined) {
      this.opened = undefined;
      if (element("playground").hidden) return;
      this.close();
      return showMessage(`Another tab has deleted ${script} of the draft ${draft.name}.`);
    }
    if (text !== this.opened.text) this.editor.applyRemote(text);
    this.opened.text = text;
    this.listDrafts();
  }

  private textOnDisk(): string | undefined {
    const path = `${this.opened!.draft.folder}/${this.opened!.script}`;
    return this.disk.has(path) ? strFromU8(this.disk.read(path)) : undefined;
  }

  /** Resolves a conflict with another tab by saving this tab's version of `file` in a copy of the draft. */
  saveAsCopy(draft: Draft, file: string, content: Uint8Array): void {
    const { opened } = this;
    const isOpen = opened?.draft.name === draft.name && opened.script === file;
    const copy = draft.copyWith(file, isOpen ? strToU8(this.editor.text()) : content);
    if (isOpen) {
      this.opened = { draft: copy, script: file, text: this.editor.text() };
      this.listDrafts();
      if (!element("playground").hidden) this.restart();
    }
    showMessage(
      `Another tab changed ${draft.name} at the same time. This tab's version is kept as the draft ${copy.name}.`,
    );
  }

  private edited(): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.flush(), TYPING_PAUSE);
  }

  /** Writes any pending edit to its file, and restarts the game with it. */
  flush(): void {
    if (this.timer === undefined || !this.opened) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    const { draft, script, text } = this.opened;
    const typed = this.editor.text();
    if ((this.textOnDisk() ?? text) !== text) return this.saveAsCopy(draft, script, strToU8(typed));
    this.disk.write(`${draft.folder}/${script}`, typed);
    this.opened.text = this.textOnDisk()!;
    this.restart();
  }

  private restart(): void {
    this.setLines([]);
    this.engine.send({ is: "try", path: this.opened!.draft.path() });
  }

  private zipped(draft: Draft): Uint8Array {
    return zip(draft.name, this.disk.readAll(draft.folder));
  }

  private download(draft: Draft): void {
    if (draft.isPack()) download(`${draft.name}.zip`, this.zipped(draft));
    else download(lastPart(this.opened!.script), this.disk.read(`${draft.folder}/${this.opened!.script}`));
  }

  /** Runs the draft's scenarios, or stops them if they are already running. */
  private async runScenarios(draft: Draft): Promise<void> {
    if (this.scenarios) return this.scenarios.abort();
    const inFolder = Object.entries(this.disk.readAll(draft.folder)).map(([path, file]) => [
      `${draft.name}/${path}`,
      file,
    ]);
    this.scenarios = new AbortController();
    element("run-scenarios").textContent = "Stop";
    try {
      const command = { args: ["test", "--", draft.name], files: Object.fromEntries(inFolder) };
      this.setLines((await run(command, this.scenarios.signal)).output);
    } finally {
      this.scenarios = undefined;
      element("run-scenarios").textContent = "Run scenarios";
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

  /** Updates the output and the error marks. It runs once a frame, however many lines a script prints. */
  showOutput(): void {
    if (this.linesShown || !this.opened) return;
    const { draft, script } = this.opened;
    const output = element("output");
    output.textContent = this.lines.join("\n");
    output.scrollTop = output.scrollHeight;
    this.editor.mark(marksIn(this.lines).filter((mark) => draft.scriptCalled(mark.script) === script));
    this.linesShown = true;
  }
}
