// A draft is a folder of the player's, with a pack or scripts in it, and scenarios.
import { strFromU8 } from "fflate";
import type { Disk, Files } from "../disk";
import { HOME } from "../engine";
import { MAX_DRAFT_NAME, checkDraftName, checkPath, checkSize, folded } from "./names";

const FOLDER = `${HOME}/drafts`;
/** The draft's setup is in its folder, so that links, zips and backups have it. The list of files does not show it. */
const SETUP_FILE = "playground.json";
export const INIT = "init.lua";

/** How a draft is played. Each value is its field's text, and is empty if nothing is chosen. */
export type Setup = Record<"played" | "stage" | "kick" | "options", string>;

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
      .filter((draft) => draft.files().length > 0);
    const changed = ({ folder }: Draft) =>
      Math.max(...disk.paths(folder).map((path) => disk.modified(`${folder}/${path}`)));
    return drafts.sort((first, second) => changed(second) - changed(first));
  }

  /** Returns a valid name that no draft has. If the wanted name is taken, a number is added to it. */
  static unusedName(disk: Disk, wanted: string): string {
    const safe = wanted.replace(/^-|[^\p{L}\p{N}-]/gu, "_").slice(0, MAX_DRAFT_NAME) || "draft";
    const taken = disk.names(FOLDER).map(folded);
    let name = safe;
    for (let copy = 2; taken.includes(folded(name)); copy++) name = `${safe}_${copy}`;
    return name;
  }

  static checkNewName(disk: Disk, name: string): void {
    checkDraftName(name, disk.names(FOLDER));
  }

  static create(disk: Disk, wantedName: string, files: Files): Draft {
    const draft = new Draft(disk, Draft.unusedName(disk, wantedName));
    try {
      disk.writeAll(draft.folder, files);
    } catch {
      disk.remove(draft.folder);
      throw new Error("it has a file and a folder of the same name");
    }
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

  pathOf(file: string): string {
    return `${this.folder}/${file}`;
  }

  files(): string[] {
    return this.disk.paths(this.folder).filter((path) => path !== SETUP_FILE);
  }

  /** Returns the scripts that are not scenarios. */
  playable(): string[] {
    return this.files().filter((path) => /(?<!_test|\.d)\.lua$/.test(path));
  }

  /** Returns the file that is played until the author chooses one. If that would be a guess, it returns "". */
  private obviousScript(): string {
    const scripts = this.playable();
    const named = [INIT, `${this.name}.lua`].find((name) => scripts.includes(name));
    return named ?? (scripts.length === 1 ? scripts[0]! : "");
  }

  setup(): Setup {
    let stored: Record<string, unknown> = {};
    try {
      stored = { ...JSON.parse(strFromU8(this.disk.read(this.pathOf(SETUP_FILE)))) };
    } catch {
      // A draft with no setup, or with a damaged one, is played in the usual way.
    }
    const field = (name: keyof Setup) => (typeof stored[name] === "string" ? stored[name] : "");
    const played = this.playable().includes(field("played")) ? field("played") : this.obviousScript();
    return { played, stage: field("stage"), kick: field("kick"), options: field("options") };
  }

  /** Writes the setup only if it differs from what `setup` returns, so most drafts have no such file. */
  setSetup(setup: Setup): void {
    const current = this.setup();
    if (Object.entries(setup).every(([name, value]) => current[name as keyof Setup] === value)) return;
    this.disk.write(this.pathOf(SETUP_FILE), JSON.stringify(setup));
  }

  /** Returns the path that the game must load to play this script. */
  pathToPlay(script: string): string {
    return script === INIT ? this.folder : this.pathOf(script);
  }

  renamed(name: string): Draft {
    const others = this.disk.names(FOLDER).filter((other) => other !== this.name);
    checkDraftName(name, others);
    const setup = this.setup();
    const draft = new Draft(this.disk, name);
    this.disk.move(this.folder, draft.folder);
    draft.setSetup(setup);
    return draft;
  }

  /** Throws unless files with these paths and sizes can be added. `replaced` are the files that they replace. */
  checkRoom(added: [path: string, bytes: number][], replaced: string[] = []): void {
    const paths = this.files().filter((path) => !replaced.includes(path));
    let total = paths.reduce((sum, path) => sum + this.disk.size(this.pathOf(path)), 0);
    for (const [path, bytes] of added) {
      checkPath(path, [...paths, SETUP_FILE]);
      checkSize(paths.push(path), (total += bytes));
    }
  }

  /** Writes files that `checkRoom` has accepted. The played file stays the same, unless the draft becomes a pack. */
  add(files: Files): void {
    const setup = this.setup();
    const becomesPack = INIT in files && !this.files().includes(INIT);
    this.disk.writeAll(this.folder, files);
    this.setSetup({ ...setup, played: becomesPack ? INIT : setup.played || this.obviousScript() });
  }

  renameFile(from: string, to: string): void {
    this.checkRoom([[to, 0]], [from]);
    const setup = this.setup();
    const content = this.disk.read(this.pathOf(from));
    // The old file goes first, since the new path may use its name for a folder.
    this.disk.removeWithEmptyFolders(this.pathOf(from), FOLDER);
    this.disk.write(this.pathOf(to), content);
    const played = setup.played === from || to === INIT ? to : setup.played;
    this.setSetup({ ...setup, played, kick: setup.kick === from ? to : setup.kick });
  }

  removeFile(file: string): void {
    if (this.files().length === 1) throw new Error("A draft needs at least one file. Delete the draft instead.");
    this.disk.removeWithEmptyFolders(this.pathOf(file), FOLDER);
    const setup = this.setup();
    if (setup.kick === file) this.setSetup({ ...setup, kick: "" });
  }

  /** Returns true if an error message calls this file `shown`. Messages may put the draft's folder before its path. */
  isCalled(file: string, shown: string): boolean {
    return [file, `${this.name}/${file}`, this.pathOf(file)].includes(shown.replace(/^\.\//, ""));
  }
}
