// New drafts and files, which `pillbox new` writes.
import { strToU8 } from "fflate";
import { run } from "../commands";
import type { Files } from "../disk";

/** The names of the shipped scripts of each kind. */
declare const SHIPPED: Record<"mode" | "kick", string[]>;

/** Returns the groups of a list to start from. A value is a template, or a kind and a shipped name: "mode bombs". */
export function startingPoints(templates: string[]): HTMLOptGroupElement[] {
  const group = (label: string, options: HTMLOptionElement[]) => {
    const optgroup = Object.assign(document.createElement("optgroup"), { label });
    optgroup.append(...options);
    return optgroup;
  };
  const own = templates.map((name) => new Option(name));
  const shipped = SHIPPED.mode.map((name) => new Option(name, `mode ${name}`));
  return [group("A template", own), group("A shipped mode", shipped)];
}

export function shippedKicks(): string[] {
  return SHIPPED.kick;
}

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

/** Returns the files that `pillbox new` writes, without those that are for other editors. */
async function written(start: string, name: string): Promise<Files> {
  const [template = "", from] = start.split(" ");
  const made = await run({ args: ["new", ...(from ? ["--from", from] : []), "--", template, name], files: {} });
  const paths = Object.keys(made.files).filter((path) => !path.endsWith(".d.lua"));
  if (paths.length === 0) throw new Error(made.output.join(" "));
  return Object.fromEntries(paths.map((path) => [path.replace(`${name}/`, ""), made.files[path]!]));
}

export async function newDraftFiles(start: string, name: string): Promise<Files> {
  const files = await written(start, name);
  const script = files["init.lua"] ? '"./"' : `"${name}.lua"`;
  const helper = { bot: `players = { ${script} }`, kick: `kick = ${script}` }[start.split(" ")[0]!];
  const fields = helper ? `mode = "default", ${helper}` : `mode = ${script}`;
  if (start !== "pack" && start !== "mode") files[`${name}_test.lua`] = strToU8(firstScenario(fields));
  return files;
}

/** `name` is the script's file name, without folders. */
export async function newScript(start: string, name: string): Promise<Uint8Array> {
  if (!name.endsWith(".lua")) throw new Error("A script's name must end in .lua.");
  const script = (await written(start, name.slice(0, -".lua".length)))[name];
  if (!script) throw new Error("That mode is a pack of several files. Start a new draft from it.");
  return script;
}
