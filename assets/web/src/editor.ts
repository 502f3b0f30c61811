// The text editor. This is the only file that uses CodeMirror.
import { indentWithTab } from "@codemirror/commands";
import { StreamLanguage } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, Transaction } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";
import type { Mark } from "./output";

export class Editor {
  private view: EditorView;

  constructor(
    parent: HTMLElement,
    private edited: () => void,
  ) {
    this.view = new EditorView({ parent });
  }

  text(): string {
    return this.view.state.doc.toString();
  }

  open(doc: string): void {
    const listener = EditorView.updateListener.of(({ transactions }) => {
      if (transactions.some((it) => it.docChanged && !it.annotation(Transaction.remote))) this.edited();
    });
    const extensions = [basicSetup, keymap.of([indentWithTab]), StreamLanguage.define(lua), oneDark, lintGutter()];
    this.view.setState(EditorState.create({ doc, extensions: [extensions, listener] }));
  }

  /** Shows another tab's text. Only the part that differs is replaced, so the cursor stays. Undo skips this change. */
  applyRemote(doc: string): void {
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
