// An editor beside the game, which restarts on each edit.
import { strFromU8, strToU8 } from "fflate";
import { toText } from "./base64";
import { run } from "./commands";
import { type Disk, lastPart } from "./disk";
import { Draft, TEMPLATES } from "./drafts";
import { Editor } from "./editor";
import type { Engine } from "./engine";
import { copyLink, zip } from "./links";
import { keepLast, marksIn } from "./output";
import { download, element, tell, telling } from "./page";

declare const SHIPPED_MODES: string[];

/** Typing counts as an edit when it pauses for this many milliseconds. */
const PAUSE = 300;

function group(label: string, options: HTMLOptionElement[]): HTMLOptGroupElement {
  const made = Object.assign(document.createElement("optgroup"), { label });
  made.append(...options);
  return made;
}

export class Playground {
  private editor = new Editor(element("editor"), () => this.edited());
  private drafts = element<HTMLSelectElement>("drafts");
  private scripts = element<HTMLSelectElement>("scripts");
  /** What the editor holds, with the text that the file had when the editor last read or wrote it. */
  private opened?: { draft: Draft; script: string; text: string };
  /** Set while the editor is ahead of the file. */
  private timer?: number;
  private lines: string[] = [];
  private linesShown = true;
  private scenarios?: AbortController;

  constructor(
    private engine: Engine,
    private disk: Disk,
  ) {
    const withDraft = (action: (draft: Draft) => unknown) =>
      telling(() => {
        this.flush();
        return this.opened && action(this.opened.draft);
      });
    element("toggle-playground").onclick = telling(() => (element("playground").hidden ? this.resume() : this.close()));
    this.drafts.onchange = telling(() => this.choose(JSON.parse(this.drafts.value)));
    this.scripts.onchange = withDraft((draft) => this.edit(draft, this.scripts.value));
    element("run-scenarios").onclick = withDraft((draft) => this.runScenarios(draft));
    element("share-draft").onclick = withDraft((draft) =>
      copyLink("mod", toText(this.zipped(draft)), () => this.download(draft)),
    );
    // A backup may have brought drafts.
    this.drafts.onfocus = () => this.listDrafts();
    element("editor").addEventListener("focusout", () => this.flush());
    element("download-draft").onclick = withDraft((draft) => this.download(draft));
    element("delete-draft").onclick = withDraft((draft) => confirm(`Delete ${draft.name}?`) && this.delete(draft));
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

  /** Shows what another tab has done to the drafts. */
  followFiles(): void {
    if (this.opened && this.textOnDisk() !== this.opened.text) this.flush();
    if (!this.opened) return;
    const { draft, script } = this.opened;
    const text = this.textOnDisk();
    if (text === undefined) {
      this.opened = undefined;
      if (element("playground").hidden) return;
      this.close();
      return tell(`Another tab has deleted ${script} of the draft ${draft.name}.`);
    }
    if (text !== this.opened.text) this.editor.follow(text);
    this.opened.text = text;
    this.listDrafts();
  }

  private textOnDisk(): string | undefined {
    const path = `${this.opened!.draft.folder}/${this.opened!.script}`;
    return this.disk.has(path) ? strFromU8(this.disk.read(path)) : undefined;
  }

  /** Another tab has changed a file at the same moment as this one, whose version goes to a copy of the draft. */
  keepAsCopy(draft: Draft, file: string, content: Uint8Array): void {
    const { opened } = this;
    const isOpen = opened?.draft.name === draft.name && opened.script === file;
    const copy = draft.copyWith(file, isOpen ? strToU8(this.editor.text()) : content);
    if (isOpen) {
      this.opened = { draft: copy, script: file, text: this.editor.text() };
      this.listDrafts();
      if (!element("playground").hidden) this.restart();
    }
    tell(`Another tab changed ${draft.name} at the same time. This tab's version is kept as the draft ${copy.name}.`);
  }

  private edited(): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.flush(), PAUSE);
  }

  /** Takes any edit to its file and to the game. */
  flush(): void {
    if (this.timer === undefined || !this.opened) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    const { draft, script, text } = this.opened;
    const typed = this.editor.text();
    if ((this.textOnDisk() ?? text) !== text) return this.keepAsCopy(draft, script, strToU8(typed));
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

  /** Or stops them, if they are running. */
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
    [this.lines, this.linesShown] = [lines, false];
  }

  /** For each line that the game writes. */
  print(line: string): void {
    keepLast(this.lines, line);
    this.linesShown = false;
  }

  /** Once a frame, however much a script prints. */
  showOutput(): void {
    if (this.linesShown || !this.opened) return;
    const [{ draft, script }, output] = [this.opened, element("output")];
    output.textContent = this.lines.join("\n");
    output.scrollTop = output.scrollHeight;
    this.editor.mark(marksIn(this.lines).filter((mark) => draft.scriptCalled(mark.script) === script));
    this.linesShown = true;
  }
}
