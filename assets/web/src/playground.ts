// An editor beside the game, which restarts on each edit.
import { strFromU8 } from "fflate";
import { run } from "./commands";
import { type Disk, lastPart } from "./disk";
import { Draft, TEMPLATES } from "./drafts";
import { Editor } from "./editor";
import type { Engine } from "./engine";
import { copyLink, toText, zip } from "./links";
import { keepLast, marksIn } from "./output";
import { download, element, telling } from "./page";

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
  /** What the editor holds. */
  private opened?: { draft: Draft; script: string };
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
    element("share-draft").onclick = withDraft((draft) => copyLink("mod", toText(this.zipped(draft))));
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
    return this.resume();
  }

  open(draft: Draft): void {
    this.flush();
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
    this.show(true);
    this.edit(draft, this.scripts.value);
    this.restart();
  }

  private edit(draft: Draft, script: string): void {
    this.opened = { draft, script };
    this.editor.open(strFromU8(this.disk.read(`${draft.folder}/${script}`)));
    this.linesShown = false;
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
    this.disk.write(`${this.opened.draft.folder}/${this.opened.script}`, this.editor.text());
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
