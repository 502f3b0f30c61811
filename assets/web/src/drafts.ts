// A draft is a folder of the player's, with a pack or a script in it, and scenarios.
import { strToU8 } from "fflate";
import { run } from "./commands";
import type { Disk, Files } from "./disk";
import { HOME } from "./engine";

const FOLDER = `${HOME}/drafts`;

export const TEMPLATES = ["mode", "pack", "bot", "kick"];

/** A first scenario, for a script that comes with none. `start` says how the game uses the script. */
function firstScenario(start: string): string {
  return `-- "Run scenarios" plays these, with no picture.

scenario("the game starts and goes on", function()
  local game = pillbox.start { ${start}, seed = 1 }
  game:wait(30)
  expect(game.status, "playing")
end)
`;
}

export class Draft {
  readonly folder: string;

  constructor(
    private disk: Disk,
    readonly name: string,
  ) {
    this.folder = `${FOLDER}/${name}`;
  }

  /** The one that was changed last comes first. */
  static all(disk: Disk): Draft[] {
    const drafts = disk
      .names(FOLDER)
      .map((name) => new Draft(disk, name))
      .filter((draft) => draft.scripts().length > 0);
    const changed = ({ folder }: Draft) =>
      Math.max(...disk.paths(folder).map((path) => disk.modified(`${folder}/${path}`)));
    return drafts.sort((first, second) => changed(second) - changed(first));
  }

  private static unused(disk: Disk, wish: string): Draft {
    const plain = wish.replace(/[^\p{L}\p{N}-]/gu, "_").slice(0, 40);
    let draft = new Draft(disk, plain);
    for (let copy = 2; disk.has(draft.folder); copy++) draft = new Draft(disk, `${plain}_${copy}`);
    return draft;
  }

  /** It never takes another's place. */
  static of(disk: Disk, name: string, files: Files): Draft {
    const draft = Draft.unused(disk, name);
    disk.writeAll(draft.folder, files);
    return draft;
  }

  /** Returns the draft that a path in the player's folder is in, and the path inside it. */
  static holding(disk: Disk, path: string): { draft: Draft; file: string } | undefined {
    const [, name, file] = /^drafts\/([^/]+)\/(.+)$/s.exec(path) ?? [];
    return name && file ? { draft: new Draft(disk, name), file } : undefined;
  }

  /** Makes a new draft that differs from this one in one file. */
  copyWith(file: string, content: Uint8Array): Draft {
    return Draft.of(this.disk, this.name, { ...this.disk.readAll(this.folder), [file]: content });
  }

  /** As `pillbox new` makes it, from a template or else from a shipped mode. */
  static async start(disk: Disk, template: string, from?: string): Promise<Draft> {
    const { name } = Draft.unused(disk, `my_${from ?? template}`);
    const made = await run({ args: ["new", template, name, ...(from ? ["--from", from] : [])], files: {} });
    const paths = Object.keys(made.files).filter((path) => !path.endsWith(".d.lua"));
    if (paths.length === 0) throw new Error(made.output.join(" "));
    const files = Object.fromEntries(paths.map((path) => [path.replace(`${name}/`, ""), made.files[path]!]));
    const script = files["init.lua"] ? '"./"' : `"${name}.lua"`;
    const helper = { bot: `players = { ${script} }`, kick: `kick = ${script}` }[template];
    const start = helper ? `mode = "default", ${helper}` : `mode = ${script}`;
    if (template !== "pack") files[`${name}_test.lua`] = strToU8(firstScenario(start));
    return Draft.of(disk, name, files);
  }

  /** The one that is played comes first. */
  scripts(): string[] {
    const rank = (path: string) => (path === "init.lua" ? 0 : path.endsWith("_test.lua") ? 2 : 1);
    const scripts = this.disk.paths(this.folder).filter((path) => path.endsWith(".lua"));
    return scripts.sort((first, second) => rank(first) - rank(second));
  }

  isPack(): boolean {
    return this.scripts()[0] === "init.lua";
  }

  /** What the game is asked to play. */
  path(): string {
    return this.isPack() ? this.folder : `${this.folder}/${this.scripts()[0]}`;
  }

  /** Which of its scripts an error means. Those of a pack begin with the pack's name. */
  scriptCalled(shown: string): string | undefined {
    return this.scripts().find((script) => [script, `${this.name}/${script}`].includes(shown));
  }
}
