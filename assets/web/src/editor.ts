// The text editor. Nothing else knows of CodeMirror.
import { indentWithTab } from "@codemirror/commands";
import { StreamLanguage } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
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
    const listener = EditorView.updateListener.of((update) => update.docChanged && this.edited());
    const extensions = [basicSetup, keymap.of([indentWithTab]), StreamLanguage.define(lua), oneDark, lintGutter()];
    this.view.setState(EditorState.create({ doc, extensions: [extensions, listener] }));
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
