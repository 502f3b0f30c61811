// Runs one of `pillbox`'s commands in a worker, so that the game keeps running.
import type { Files } from "./disk";

export interface Command {
  args: string[];
  /** The contents of the command's working folder. */
  files: Files;
}

export interface CommandResult {
  output: string[];
  files: Files;
}

export function run(command: Command, signal?: AbortSignal): Promise<CommandResult> {
  const worker = new Worker("worker.js");
  worker.postMessage(command);
  return new Promise<CommandResult>((resolve, reject) => {
    worker.onmessage = (event) => resolve(event.data);
    worker.onerror = () => reject(new Error("The game could not be loaded a second time, to run a command."));
    signal?.addEventListener("abort", () => resolve({ output: [], files: {} }));
  }).finally(() => worker.terminate());
}
