// The API's types, as LuaLS writes them. `read_api.mjs` reads them from `pillbox.d.lua` when the page is built.

export type Member = [type: string, description: string, isMethod?: true];

export interface Api {
  /** The class `_G` holds the globals. */
  classes: Record<string, { parents: string[]; members: Record<string, Member> }>;
  aliases: Record<string, string>;
}

declare const LUA_API: Api;

const classes = new Map(Object.entries(LUA_API.classes));
const aliases = new Map(Object.entries(LUA_API.aliases));

/** Splits at each separator that is outside all brackets. */
function split(text: string, separator: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const character of text) {
    if ("(<{[".includes(character)) depth++;
    if (")>}]".includes(character)) depth--;
    if (character === separator && depth === 0) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** Returns each type that a value of this type can have, with aliases resolved. */
export function alternatives(type: string): string[] {
  const parts = split(type, "|");
  // Whatever follows a function's colon is the type of its result.
  const call = parts.findIndex((part) => split(part, ":").length > 1);
  if (call >= 0) parts.push(parts.splice(call).join("|"));
  return parts.flatMap((part) => {
    const plain = part.replace(/\?$/, "");
    const inner = aliases.get(plain) ?? /^\((.*)\)$/.exec(plain)?.[1];
    return inner ? alternatives(inner) : [plain];
  });
}

/** Splits `name?: type`. */
function nameAndType(text: string): [string, string] {
  const [, name = "", type = ""] = /^([^?:]*)\??:? ?(.*)$/.exec(text) ?? [];
  return [name, type];
}

/** Returns the fields and methods of a type, including those that it inherits. */
export function membersOf(type: string): Map<string, Member> {
  const members = alternatives(type).flatMap((name): [string, Member][] => {
    const found = classes.get(name);
    if (found) return [...membersOf(found.parents.join("|")), ...Object.entries(found.members)];
    const fields = split(/^\{(.*)\}$/.exec(name)?.[1] ?? "", ",").map(nameAndType);
    return fields.map(([field, type]) => [field, [type, ""]]);
  });
  return new Map(members);
}

/** Returns the type of the values in a list or a map. */
export function elementOf(type: string): string {
  const element = (name: string) =>
    name.startsWith("fun(") ? [] : (/^(.*)\[\]$/.exec(name)?.[1] ?? /^table<[^,]*, (.*)>$/.exec(name)?.[1] ?? []);
  return alternatives(type).flatMap(element).join("|");
}

/** Returns the names and types of a function's parameters, and the types of its results. */
export function signatureOf(type: string): { params: [string, string][]; results: string[] } {
  const call = alternatives(type).find((name) => name.startsWith("fun(")) ?? "";
  const [head = "", ...results] = split(call, ":");
  return { params: split(head.slice(4, -1), ",").map(nameAndType), results: split(results.join(":"), ",") };
}
