// Reads the LuaLS annotations of `pillbox.d.lua` into the data that the editor completes from.

/** @typedef {import("./src/completion/types").Api} Api */

/**
 * Splits a text into the type that it starts with and the description after it.
 * @param {string} text
 * @returns {[string, string]}
 */
function splitType(text) {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if ("(<{[".includes(character)) depth++;
    if (")>}]".includes(character)) depth--;
    if (character === " " && depth === 0 && text[at - 1] !== ":") return [text.slice(0, at), text.slice(at + 1)];
  }
  return [text, ""];
}

/**
 * Throws at a line that it does not understand, so that the build fails and no part of the API is left out.
 * @param {string} source
 * @returns {Api}
 */
export function readApi(source) {
  /** @type {Api} */
  const api = { classes: { _G: { parents: [], members: {} } }, aliases: {} };
  /** The class that each of the file's variables stands for. @type {Record<string, string>} */
  const variables = {};
  /** The latest class or alias. */
  let current = "";
  let pending = { summary: "", notes: "", params: /** @type {string[]} */ ([]), returns: /** @type {string[]} */ ([]) };
  const add = (/** @type {string | undefined} */ owner, name = "", type = "", description = "", isMethod = false) => {
    const members = api.classes[owner ?? ""]?.members;
    if (!members) throw new Error(`pillbox.d.lua: '${name}' belongs to no class`);
    members[name] = isMethod ? [type, description, true] : [type, description];
  };
  for (const [index, line] of source.split(/\r?\n/).entries()) {
    const [, tag, name = "", rest = ""] = /^---@(\w+) ?(?:\(\w+\) )?(\S*) ?(.*)$/.exec(line) ?? [];
    const [type, description] = splitType(rest);
    const [, owner, separator, call] = /^function (?:(\w+)([.:]))?(\w+)\(/.exec(line) ?? [];
    const [, local, variable] = /^(local )?(\w+) = \{\}$/.exec(line) ?? [];
    if (tag === "class") {
      current = name.replace(/:$/, "");
      api.classes[current] = { parents: rest ? rest.split(", ") : [], members: {} };
    } else if (tag === "field") {
      if (!name.startsWith("[")) add(current, name.replace("?", ""), type, description);
    } else if (tag === "alias") {
      current = name;
      api.aliases[name] = type;
    } else if (line.startsWith("---| ")) {
      api.aliases[current] += (api.aliases[current] ? "|" : "") + splitType(line.slice(5))[0];
    } else if (tag === "param") {
      pending.params.push(`${name}: ${type}`);
      if (description) pending.notes += `\n${name.replace("?", "")}: ${description}`;
    } else if (tag === "return") {
      const [returned, note] = splitType(`${name} ${rest}`);
      pending.returns.push(returned);
      if (note.trim().includes(" ")) pending.notes += `\nReturns ${note.replace(" ", ": ")}`;
    } else if (call) {
      const { summary, notes, params, returns } = pending;
      const signature = `fun(${params.join(", ")})${returns.length > 0 ? `: ${returns.join(", ")}` : ""}`;
      add(owner ? variables[owner] : "_G", call, signature, summary.trim() + notes, separator === ":");
    } else if (variable) {
      variables[variable] = current;
      if (!local) add("_G", variable, current);
    } else if (!tag && line.startsWith("---")) {
      pending.summary += ` ${line.slice(3)}`;
    } else if (line !== "" && !line.startsWith("-- ") && tag !== "meta") {
      throw new Error(`pillbox.d.lua:${index + 1}: read_api.mjs does not understand this line`);
    }
    if (!line.startsWith("---")) pending = { summary: "", notes: "", params: [], returns: [] };
  }
  return api;
}
