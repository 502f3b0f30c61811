// What scripts and commands write.

const [MOST_LINES, LONGEST_LINE] = [300, 2000];

export interface Mark {
  script: string;
  line: number;
  message: string;
}

export function keepLast(lines: string[], line: string): void {
  lines.push(line.slice(0, LONGEST_LINE));
  if (lines.length > MOST_LINES) lines.shift();
}

/** The errors among some lines. A traceback's lines name places too, and are left out. */
export function marksIn(lines: string[]): Mark[] {
  let inTraceback = false;
  return lines.flatMap((text) => {
    inTraceback = text.trim() === "stack traceback:" || (inTraceback && /^\s.*: in |^\s+[(.]/.test(text));
    const [, script, line, message] = /^\s*(.+?\.lua):(\d+): (.*)$/.exec(text) ?? [];
    return script && message && !inTraceback ? [{ script, line: Number(line), message }] : [];
  });
}
