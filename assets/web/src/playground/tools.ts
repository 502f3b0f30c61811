// The buttons that run `check`, `test` and `pack` on a draft, and the one that makes a site of it.
import { run } from "../commands";
import type { Disk } from "../disk";
import { download, element } from "../page";
import { type Draft, INIT } from "./drafts";
import { zipSite } from "./site";

/** The command of each button, by the button's id. */
export const TOOLS = { check: "check", "run-scenarios": "test", pack: "pack", site: "pack" };

export class Tools {
  private running?: AbortController;

  constructor(
    private disk: Disk,
    private show: (lines: string[]) => void,
  ) {}

  /** Stops the command that is running. Its output is never shown. */
  cancel(): void {
    this.running?.abort();
    this.running = undefined;
  }

  /** Runs a button's command, or stops it if it is already running. */
  async press(id: keyof typeof TOOLS, draft: Draft): Promise<void> {
    const button = element(id);
    const label = button.textContent;
    this.cancel();
    if (label === "Stop") return this.show(["Stopped."]);
    const { signal } = (this.running = new AbortController());
    const files = draft.files().map((file) => [`${draft.name}/${file}`, this.disk.read(draft.pathOf(file))]);
    const { played } = draft.setup();
    // A site needs a pack. In a draft that is not one, the script that is played becomes the pack's mode.
    if (id === "site" && played && !draft.files().includes(INIT)) {
      files.push([`${draft.name}/${INIT}`, this.disk.read(draft.pathOf(played))]);
    }
    button.textContent = "Stop";
    this.show([]);
    try {
      const result = await run({ args: [TOOLS[id], "--", draft.name], files: Object.fromEntries(files) }, signal);
      if (signal.aborted) return;
      this.show(result.output);
      const zip = result.files[`${draft.name}.zip`];
      if (!zip) return;
      if (id === "site") download(`${draft.name}-site.zip`, await zipSite(zip, signal));
      else download(`${draft.name}.zip`, zip);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      button.textContent = label;
    }
  }
}
