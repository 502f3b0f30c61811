// Runs one of `pillbox`'s commands in a worker, so that the game goes on meanwhile.
import type { Files } from "./disk";

export interface Command {
  args: string[];
  /** The folder that it runs in. */
  files: Files;
}

export interface Outcome {
  output: string[];
  files: Files;
}

export function run(command: Command, signal?: AbortSignal): Promise<Outcome> {
  const worker = new Worker("worker.js");
  worker.postMessage(command);
  return new Promise<Outcome>((resolve, reject) => {
    worker.onmessage = (event) => resolve(event.data);
    worker.onerror = () => reject(new Error("The game could not be loaded a second time, to run a command."));
    signal?.addEventListener("abort", () => resolve({ output: ["Stopped."], files: {} }));
  }).finally(() => worker.terminate());
}
