// The worker that `commands.ts` starts. It loads a second copy of the program and runs one command in it.
import type { Command, CommandResult } from "./commands";
import { Disk } from "./disk";
import { load } from "./engine";
import { appendLine } from "./output";

declare function importScripts(url: string): void;

const FOLDER = "/work";

importScripts("pillbox.js");

onmessage = async ({ data: { args, files } }: MessageEvent<Command>) => {
  const result: CommandResult = { output: [], files: {} };
  try {
    const program = await load((line) => appendLine(result.output, line));
    const disk = new Disk(program);
    disk.writeAll(FOLDER, files);
    program.FS.chdir(FOLDER);
    program.callMain(args);
    result.files = disk.readAll(FOLDER);
  } catch (error) {
    result.output.push(`The command has stopped: ${error}`);
  }
  postMessage(result);
};
