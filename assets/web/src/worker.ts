// The other side of `commands.ts`.
import type { Command, Outcome } from "./commands";
import { Disk } from "./disk";
import { load } from "./engine";
import { keepLast } from "./output";

declare function importScripts(url: string): void;

const FOLDER = "/work";

importScripts("pillbox.js");

onmessage = async ({ data: { args, files } }: MessageEvent<Command>) => {
  const outcome: Outcome = { output: [], files: {} };
  try {
    const program = await load((line) => keepLast(outcome.output, line));
    const disk = new Disk(program);
    disk.writeAll(FOLDER, files);
    program.FS.chdir(FOLDER);
    program.callMain(args);
    outcome.files = disk.readAll(FOLDER);
  } catch (error) {
    outcome.output.push(`The command has stopped: ${error}`);
  }
  postMessage(outcome);
};
