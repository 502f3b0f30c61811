// The page's interface to the game, which is compiled to WebAssembly. The Rust side is in `src/app/web/`.

import { XzReadableStream } from "xz-decompress";

export type Pixel = [number, number];

export type TouchPhase = "down" | "move" | "up" | "cancel";

export type PageMessage =
  | { is: "key"; code: string; pressed: boolean }
  | { is: "type"; character: string }
  | { is: "keycap"; code: string; character: string }
  | { is: "button"; device: number; name: string; pressed: boolean }
  | { is: "stick"; device: number; x: number; y: number }
  | { is: "unplugged"; device: number }
  | { is: "point" | "click" | "right_click"; at: Pixel | null }
  | { is: "scroll"; rows: number }
  | { is: "touch"; id: number; phase: TouchPhase; x: number; y: number; at: Pixel; time: number }
  | { is: "display"; width: number; height: number; touch: boolean }
  | { is: "fullscreen"; on: boolean }
  | { is: "paste" | "notify" | "edit_text"; text: string }
  | { is: "open" | "backup"; path: string }
  | { is: "try"; path: string; stage?: number; kick?: string; settings: string[] }
  | { is: "held_elsewhere"; names: string[] }
  | { is: "merge"; path: string; folder: string }
  | { is: "unclick" | "interrupt" | "title" | "copied" };

/** What the game reports after each frame. `src/app/web/message.rs` describes the fields. */
export interface FrameReport {
  drawn: boolean;
  width: number;
  height: number;
  textField: { text: string; isNumber: boolean } | null;
  openMenu: boolean;
  sounding: boolean;
  fullscreen: boolean;
  wholeMultiples: boolean;
  paste: boolean;
  copy: string | null;
  puzzle: string | null;
  claims: string[];
}

/** A pack that runs alone, as a game of its own. */
export interface OwnGame {
  id: string;
  name: string;
  /** 64 by 64 pixels, as RGBA. */
  icon: number[];
}

export interface Program extends EmscriptenModule {
  FS: typeof FS;
  ENV: Record<string, string>;
  ccall: typeof ccall;
  callMain(args: string[]): number;
  _pillbox_pixels(): number;
  _pillbox_samples(): number;
}

declare const Pillbox: (settings: object) => Promise<Program>;

export const SAMPLE_RATE = 48000;
/** The number of samples that the mixer makes at a time. */
export const BLOCK = 1024;
export const HOME = "/pillbox";

/** `print` is given each line that the program writes. */
export async function load(print: (line: string) => void): Promise<Program> {
  // Many hosts compress nothing, and xz is a fifth smaller than the gzip of those that do.
  const download = await fetch("pillbox.wasm.xz");
  if (!download.ok || !download.body) throw new Error(`pillbox.wasm.xz cannot be loaded (${download.status})`);
  const wasmBinary = await new Response(new XzReadableStream(download.body)).arrayBuffer();
  const preRun = [(program: Program) => (program.ENV.PILLBOX_HOME = HOME)];
  return Pillbox({ print, printErr: print, preRun, wasmBinary });
}

export class Engine {
  /** The unfinished games that this tab is playing. */
  claims: string[] = [];
  /** True after an odd number of presses of F3, which opens and closes the game's debugger. */
  debugging = false;
  /** Set if the engine shows only one pack. */
  ownGame?: OwnGame;

  constructor(private program: Program) {}

  /** Makes the engine show only this pack. Call it before any other method. */
  startAlone(zip: Uint8Array): void {
    // The file is outside `HOME`, so that it is neither stored nor backed up.
    const path = "/game.zip";
    this.program.FS.writeFile(path, zip);
    this.ownGame = JSON.parse(this.program.ccall("pillbox_start_alone", "string", ["string"], [path]));
  }

  send(message: PageMessage): void {
    if (message.is === "key" && message.code === "F3" && message.pressed) this.debugging = !this.debugging;
    if (message.is === "try" || message.is === "title") this.debugging = false;
    this.claims = JSON.parse(this.program.ccall("pillbox_hear", "string", ["string"], [JSON.stringify(message)]));
  }

  frame(milliseconds: number): FrameReport {
    const report: FrameReport = JSON.parse(this.program.ccall("pillbox_frame", "string", ["number"], [milliseconds]));
    this.claims = report.claims;
    return report;
  }

  pixels({ width, height }: FrameReport): Uint8Array {
    const start = this.program._pillbox_pixels();
    return this.program.HEAPU8.subarray(start, start + 4 * width * height);
  }

  /** Mixes and returns the next `BLOCK` samples. */
  samples(): Float32Array {
    const start = this.program._pillbox_samples() / Float32Array.BYTES_PER_ELEMENT;
    return this.program.HEAPF32.subarray(start, start + BLOCK);
  }
}
