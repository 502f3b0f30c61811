// A draft is a folder of the player's, with a pack or a script in it, and scenarios.
import { strToU8 } from "fflate";
import { run } from "./commands";
import type { Disk, Files } from "./disk";
import { HOME } from "./engine";

const FOLDER = `${HOME}/drafts`;

export const TEMPLATES = ["mode", "pack", "bot", "kick"];

/** Returns a scenario for a script that has none. `start` is the fields of `pillbox.start` that select the script. */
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

  /** Returns every draft, the most recently changed first. */
  static all(disk: Disk): Draft[] {
    const drafts = disk
      .names(FOLDER)
      .map((name) => new Draft(disk, name))
      .filter((draft) => draft.scripts().length > 0);
    const changed = ({ folder }: Draft) =>
      Math.max(...disk.paths(folder).map((path) => disk.modified(`${folder}/${path}`)));
    return drafts.sort((first, second) => changed(second) - changed(first));
  }

  private static unused(disk: Disk, wantedName: string): Draft {
    const safeName = wantedName.replace(/[^\p{L}\p{N}-]/gu, "_").slice(0, 40);
    let draft = new Draft(disk, safeName);
    for (let copy = 2; disk.has(draft.folder); copy++) draft = new Draft(disk, `${safeName}_${copy}`);
    return draft;
  }

  /** Creates a draft from `files`. If the name is taken, a number is added to it. */
  static create(disk: Disk, name: string, files: Files): Draft {
    const draft = Draft.unused(disk, name);
    disk.writeAll(draft.folder, files);
    return draft;
  }

  /** Returns the draft that a path in the player's folder is in, and the path inside it. */
  static containing(disk: Disk, path: string): { draft: Draft; file: string } | undefined {
    const [, name, file] = /^drafts\/([^/]+)\/(.+)$/s.exec(path) ?? [];
    return name && file ? { draft: new Draft(disk, name), file } : undefined;
  }

  /** Makes a new draft that differs from this one in one file. */
  copyWith(file: string, content: Uint8Array): Draft {
    return Draft.create(this.disk, this.name, { ...this.disk.readAll(this.folder), [file]: content });
  }

  /** Creates a draft with `pillbox new`: from a template, or from the shipped mode `from` if that is given. */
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
    return Draft.create(disk, name, files);
  }

  /** Returns the paths of the Lua files. The script that the game runs is first, and scenarios are last. */
  scripts(): string[] {
    const rank = (path: string) => (path === "init.lua" ? 0 : path.endsWith("_test.lua") ? 2 : 1);
    const scripts = this.disk.paths(this.folder).filter((path) => path.endsWith(".lua"));
    return scripts.sort((first, second) => rank(first) - rank(second));
  }

  isPack(): boolean {
    return this.scripts()[0] === "init.lua";
  }

  /** Returns the path that the game must load to play this draft. */
  path(): string {
    return this.isPack() ? this.folder : `${this.folder}/${this.scripts()[0]}`;
  }

  /** Returns the script that an error message calls `shown`. Messages put a pack's name before its scripts' paths. */
  scriptCalled(shown: string): string | undefined {
    return this.scripts().find((script) => [script, `${this.name}/${script}`].includes(shown));
  }
}
