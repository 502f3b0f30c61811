// Finds the types in a Lua file. It reads the text around a position, because a file that is being typed seldom parses.
import { elementOf, membersOf, signatureOf } from "./types";

const COMMENT_OR_STRING = /(?:--)?\[(=*)\[[^]*?(?:\]\1\]|$)|--.*|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;
const DECLARATION =
  /\blocal\s+(?!function\b)([\w, ]+)(=?)|\bfor\s+([\w, ]+?)\s+in\b|\bfunction\b[\w.: ]*\(([\w\s,.]*)\)/g;
/** The most expressions that one question may follow, so that no file can freeze the editor. */
const MAX_STEPS = 200;

/** A bracket or a block that has not been closed yet. */
interface Opening {
  token: string;
  at: number;
  commas: number;
}

/** Answers one question about a file. An unknown type is "". */
export class Source {
  /** The text with spaces in place of comments and of the insides of strings. */
  readonly code: string;
  private steps = 0;

  constructor(
    private text: string,
    private isScenario: boolean,
  ) {
    this.code = text.replace(COMMENT_OR_STRING, (found) =>
      found.startsWith("--") ? " ".repeat(found.length) : '"'.padEnd(found.length),
    );
  }

  /** Returns the comment or string that `at` is inside, if any. */
  literalAt(at: number): { from: number; isString: boolean } | undefined {
    for (const { 0: found, index } of this.text.matchAll(COMMENT_OR_STRING)) {
      if (index >= at) break;
      const isClosed = /^(["']).*\1$|^(--)?\[[^]*\]$/.test(found);
      if (at < index + found.length + (isClosed ? 0 : 1)) return { from: index, isString: /^["']/.test(found) };
    }
  }

  /** Returns the last characters of code before `at`, without the spaces at their end. */
  before(at: number): string {
    return this.code.slice(0, at).trimEnd().slice(-200);
  }

  private endBefore(at: number): number {
    return this.code.slice(0, at).trimEnd().length;
  }

  /** Returns what is open at `at`, the innermost last. */
  private openings(at: number): Opening[] {
    const stack: Opening[] = [];
    const tokens = this.code.slice(0, at).matchAll(/[(){}[\],]|\b(?:function|do|if|repeat|end|until)\b/g);
    for (const { 0: token, index } of tokens) {
      if (/^([)}\]]|end|until)$/.test(token)) stack.pop();
      else if (token !== ",") stack.push({ token, at: index, commas: 0 });
      else if (stack.length > 0) stack.at(-1)!.commas++;
    }
    return stack;
  }

  /** Returns the type that an annotation such as `@type` gives, in the comments just above the line of `at`. */
  private annotated(at: number, annotation: string): string {
    const above = this.text.slice(0, at).split("\n").slice(0, -1);
    const comments = above.slice(above.findLastIndex((line) => !/^\s*--/.test(line)) + 1).join("\n");
    return new RegExp(`---\\s*@${annotation}\\?? +(\\S+)`).exec(comments)?.[1] ?? "";
  }

  /** Returns the type of the expression that ends at `at`. */
  typeBefore(at: number): string {
    if (++this.steps > MAX_STEPS) return "";
    const end = this.endBefore(at);
    const tail = this.before(end);
    if (/[)}\]]$/.test(tail)) {
      const inner = this.openings(end - 1).at(-1);
      if (!inner) return "";
      const callee = this.typeBefore(inner.at);
      return inner.token === "[" ? elementOf(callee) : (signatureOf(callee).results[0] ?? "");
    }
    const [name] = /\w+$/.exec(tail) ?? [];
    if (!name) return "";
    const start = end - name.length;
    const owner = this.ownerAt(start);
    if (owner === undefined) return this.typeOfVariable(name, start);
    return membersOf(owner).get(name)?.[0] ?? "";
  }

  /** If the name that starts at `at` follows a dot or a colon, returns the type of what comes before that. */
  ownerAt(at: number): string | undefined {
    return /[^.:][.:]$/.test(this.before(at)) ? this.typeBefore(this.endBefore(at) - 1) : undefined;
  }

  /** If a table's key can start at `at`, returns the type of that table. */
  tableAt(at: number): string | undefined {
    const inner = this.openings(at).at(-1);
    return inner?.token === "{" && /[{,;]$/.test(this.before(at)) ? this.expectedAt(inner.at) : undefined;
  }

  /** Returns the type of the chain of names, calls and indexes that starts at `at`. */
  private typeAfter(at: number): string {
    let depth = 0;
    let end = at + this.code.slice(at).search(/\S|$/);
    for (; end < this.code.length; end++) {
      const character = this.code.charAt(end);
      if ("({[".includes(character)) depth++;
      else if (")}]".includes(character) && --depth < 0) break;
      else if (depth === 0 && !/^([\w.:)}\]]| \{)/.test(this.code.slice(end, end + 2))) break;
    }
    return this.typeBefore(end);
  }

  /** Returns the declarations before `at`, whatever blocks they are in. */
  private declarations(at: number): { names: string[]; found: RegExpExecArray }[] {
    return [...this.code.slice(0, at).matchAll(DECLARATION)].map((found) => {
      const names = (found[1] ?? found[3] ?? found[4] ?? "").split(",");
      return { names: names.map((name) => name.trim()), found };
    });
  }

  /** Returns the names of the variables that are declared before `at`. */
  variables(at: number): string[] {
    return [...new Set(this.declarations(at).flatMap(({ names }) => names))].filter((name) => /^\w+$/.test(name));
  }

  private typeOfVariable(name: string, at: number): string {
    const latest = this.declarations(at).findLast(({ names }) => names.includes(name));
    const declared = latest ? this.declaredType(name, latest.names.indexOf(name), latest.found) : "";
    // With nothing else to go by, `game` is a `pillbox.Game`, `canvas` is a `pillbox.Canvas`, and so on.
    const usual = name === "game" && this.isScenario ? "ScenarioGame" : name.charAt(0).toUpperCase() + name.slice(1);
    return declared || (membersOf("_G").get(name)?.[0] ?? `pillbox.${usual}`);
  }

  /** `place` counts the names that come before this one in its declaration. */
  private declaredType(name: string, place: number, found: RegExpExecArray): string {
    const { 0: whole, 2: assigns, 3: loopNames, 4: params, index } = found;
    const end = index + whole.length;
    if (params !== undefined) {
      return this.annotated(index, `param +${name}`) || (signatureOf(this.expectedAt(index)).params[place]?.[1] ?? "");
    }
    if (loopNames) {
      const [call] = /^\s*i?pairs\(/.exec(this.code.slice(end)) ?? [];
      return call && place === 1 ? elementOf(this.typeAfter(end + call.length)) : "";
    }
    return place > 0 ? "" : this.annotated(index, "type") || (assigns ? this.typeAfter(end) : "");
  }

  /** Returns the type that a value which starts at `at` should have. */
  expectedAt(at: number): string {
    if (++this.steps > MAX_STEPS) return "";
    const before = this.before(at);
    const openings = this.openings(at);
    const inner = openings.at(-1);
    if (/\breturn$/.test(before)) {
      const body = openings.findLast(({ token }) => token === "function");
      if (body) return signatureOf(this.expectedAt(body.at)).results[0] ?? "";
      const kind = /\b(choose|input)\s*=\s*function/.test(this.code) ? "Bot" : "Mode";
      return this.annotated(at, "type") || `pillbox.${this.code.startsWith("function", at) ? "Kick" : kind}`;
    }
    const [, key] = /(\w*)\]?\s*[=~]?=$/.exec(before) ?? [];
    if (key !== undefined && inner?.token === "{") {
      const table = this.expectedAt(inner.at);
      return membersOf(table).get(key)?.[0] ?? elementOf(table);
    }
    if (key !== undefined) {
      return this.annotated(at, "type") || this.typeBefore(this.endBefore(at) - (/[=~]=$/.test(before) ? 2 : 1));
    }
    if (!inner || !/[({,]$/.test(before)) return signatureOf(this.typeBefore(at)).params[0]?.[1] ?? "";
    if (inner.token === "{") return elementOf(this.expectedAt(inner.at));
    const { params } = signatureOf(this.typeBefore(inner.at));
    return (params[inner.commas] ?? params.find(([name]) => name === "..."))?.[1] ?? "";
  }
}
