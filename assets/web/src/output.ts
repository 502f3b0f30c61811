// The lines that scripts and commands print, and the errors in them.

const MAX_LINES = 1000;
const MAX_LINE_LENGTH = 2000;

export interface Mark {
  script: string;
  line: number;
  message: string;
}

/** Appends a line, and drops the oldest one if there are too many. */
export function appendLine(lines: string[], line: string): void {
  lines.push(line.slice(0, MAX_LINE_LENGTH));
  if (lines.length > MAX_LINES) lines.shift();
}

/** Returns a mark for each error in `lines`. The lines of a traceback also name files and lines, but get no marks. */
export function marksIn(lines: string[]): Mark[] {
  const marks: Mark[] = [];
  let inTraceback = false;
  for (const text of lines) {
    inTraceback = text.trim() === "stack traceback:" || (inTraceback && /^\s.*: in |^\s+[(.]/.test(text));
    const [, script, line, message] = /^\s*(.+?\.lua):(\d+): (.*)$/.exec(text) ?? [];
    if (script && message && !inTraceback) marks.push({ script, line: Number(line), message });
  }
  return marks;
}
