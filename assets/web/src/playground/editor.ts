// The text editor. Only this file and `completion/` use CodeMirror.
import { indentWithTab } from "@codemirror/commands";
import { StreamLanguage } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type StateEffect, Transaction } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";
import { apiHelp } from "../completion";
import type { Mark } from "../output";

const LUA = StreamLanguage.define(lua);

function isWithin(path: string, fileOrFolder: string): boolean {
  return `${path}/`.startsWith(`${fileOrFolder}/`);
}

export class Editor {
  private view: EditorView;
  private path = "";
  /** The undo history, cursor and scroll position of each file that has been open, by its path. */
  private kept = new Map<string, { state: EditorState; scroll: StateEffect<unknown> }>();
  private language = new Compartment();

  constructor(
    parent: HTMLElement,
    private edited: () => void,
  ) {
    this.view = new EditorView({ parent });
  }

  text(): string {
    return this.view.state.doc.toString();
  }

  /** Shows a file whose content is `doc`. */
  open(path: string, doc: string): void {
    if (path !== this.path) {
      this.kept.set(this.path, { state: this.view.state, scroll: this.view.scrollSnapshot() });
      const kept = this.kept.get(path);
      this.kept.delete(path);
      this.path = path;
      this.view.setState(kept?.state ?? this.newState(doc));
      if (kept) this.view.dispatch({ effects: kept.scroll });
    }
    const language = path.endsWith(".lua") ? [LUA, apiHelp(path.endsWith("_test.lua"))] : [];
    this.view.dispatch({ effects: this.language.reconfigure(language) });
    this.applyRemote(doc);
  }

  private newState(doc: string): EditorState {
    const listener = EditorView.updateListener.of(({ transactions }) => {
      if (transactions.some((it) => it.docChanged && !it.annotation(Transaction.remote))) this.edited();
    });
    const extensions = [basicSetup, keymap.of([indentWithTab]), this.language.of([]), oneDark, lintGutter(), listener];
    return EditorState.create({ doc, extensions });
  }

  /** Keeps the history of a file, or of the files in a folder, that has been renamed. */
  move(from: string, to: string): void {
    const moved = (path: string) => (isWithin(path, from) ? to + path.slice(from.length) : path);
    if (!isWithin(from, to)) this.forget(to);
    this.kept = new Map([...this.kept].map(([path, kept]) => [moved(path), kept]));
    this.path = moved(this.path);
  }

  /** Drops the history of a file, or of the files in a folder. */
  forget(removed: string): void {
    this.kept = new Map([...this.kept].filter(([path]) => !isWithin(path, removed)));
    if (isWithin(this.path, removed)) this.path = "";
  }

  /** Shows text from elsewhere. Only the part that differs is replaced, so the cursor stays. Undo skips this change. */
  private applyRemote(doc: string): void {
    const old = this.text();
    const text = this.view.state.toText(doc).toString();
    const shorter = Math.min(old.length, text.length);
    let from = 0;
    while (from < shorter && old[from] === text[from]) from++;
    let tail = 0;
    while (tail < shorter - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    this.view.dispatch({
      changes: { from, to: old.length - tail, insert: text.slice(from, text.length - tail) },
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
  }

  mark(marks: Mark[]): void {
    const { doc } = this.view.state;
    const diagnostics = marks.map(({ line, message }): Diagnostic => {
      const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
      return { from, to, message, severity: "error" };
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }
}
