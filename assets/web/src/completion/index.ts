// Completes the API in the editor, and describes the name under the pointer.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { EditorState, type Extension } from "@codemirror/state";
import { type EditorView, type Tooltip, hoverTooltip } from "@codemirror/view";
import { text } from "../page";
import { Source } from "./source";
import { type Member, alternatives, membersOf, signatureOf } from "./types";

function describe(name: string, [type, description]: Member): HTMLElement {
  const signature = type.startsWith("fun(") ? name + type.slice(3) : `${name}: ${type}`;
  const box = Object.assign(document.createElement("div"), { className: "api" });
  box.append(text("code", signature.replaceAll("pillbox.", "")), text("div", description));
  return box;
}

function option([label, member]: [string, Member]): Completion {
  const isFunction = alternatives(member[0]).some((type) => type.startsWith("fun("));
  const params = signatureOf(member[0]).params.map(([name]) => name);
  return {
    label,
    type: isFunction ? "function" : "property",
    detail: isFunction ? `(${params.join(", ")})` : undefined,
    info: () => describe(label, member),
  };
}

/** Returns the API's names that can start at `at`. `isGlobal` is true where a variable can start too. */
function namesAt(source: Source, at: number, isScenario: boolean): { names: [string, Member][]; isGlobal?: boolean } {
  const owner = source.ownerAt(at);
  if (owner !== undefined) {
    const wantsMethod = source.before(at).endsWith(":");
    return { names: [...membersOf(owner)].filter(([, [, , isMethod = false]]) => isMethod === wantsMethod) };
  }
  const keys = [...membersOf(source.tableAt(at) ?? "")].filter(([, [, , isMethod]]) => !isMethod);
  if (keys.length > 0) return { names: keys };
  return { names: [...membersOf("_G")].filter(([name]) => isScenario || name === "pillbox"), isGlobal: true };
}

function complete(context: CompletionContext, isScenario: boolean): CompletionResult | null {
  const source = new Source(context.state.doc.toString(), isScenario);
  const literal = source.literalAt(context.pos);
  if (literal) {
    const choices = literal.isString ? alternatives(source.expectedAt(literal.from)) : [];
    const options = choices.filter((type) => type.startsWith('"')).map((type) => ({ label: type.slice(1, -1) }));
    return { from: literal.from + 1, options, validFor: /^\w*$/ };
  }
  const { from, text: word } = context.matchBefore(/\w*/)!;
  if (/^\d/.test(word) || (!word && !context.explicit && !context.matchBefore(/[^.][.:]/))) return null;
  const { names, isGlobal } = namesAt(source, from, isScenario);
  // Enter accepts a completion, so a finished keyword must not be offered a longer name.
  const isKeyword = /^(do|else|end|false|nil|repeat|return|then|true)$/.test(word);
  if (isGlobal && isKeyword) return null;
  const variables = isGlobal ? source.variables(from).map((label) => ({ label, type: "variable" })) : [];
  return { from, options: [...names.map(option), ...variables], validFor: isGlobal ? undefined : /^\w*$/ };
}

function hover({ state }: EditorView, at: number, isScenario: boolean): Tooltip | null {
  const word = state.wordAt(at);
  const source = new Source(state.doc.toString(), isScenario);
  if (!word || source.literalAt(word.from + 1)) return null;
  const name = state.sliceDoc(word.from, word.to);
  const member = new Map(namesAt(source, word.from, isScenario).names).get(name);
  return member ? { pos: word.from, end: word.to, above: true, create: () => ({ dom: describe(name, member) }) } : null;
}

export function apiHelp(isScenario: boolean): Extension {
  const data = [{ autocomplete: (context: CompletionContext) => complete(context, isScenario) }];
  return [EditorState.languageData.of(() => data), hoverTooltip((view, at) => hover(view, at, isScenario))];
}
