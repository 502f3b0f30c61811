// Queues the mixer's samples a little ahead of the sound device.
import { BLOCK, type Engine, RATE } from "./engine";

/** In seconds: enough to outlast a few slow frames. */
const LEAD = 0.07;

export class Speaker {
  private context?: AudioContext;
  /** In samples, so that blocks meet exactly. */
  private queuedUntil = 0;

  constructor(private engine: Engine) {
    for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, () => this.start());
  }

  /** A browser allows sound only once the player has pressed something. */
  start(): void {
    this.context ??= new AudioContext({ sampleRate: RATE });
    this.context.resume().catch(console.warn);
  }

  fill(): void {
    const { context } = this;
    if (context?.state !== "running") return;
    const now = Math.ceil(context.currentTime * RATE);
    if (this.queuedUntil < now) this.queuedUntil = now + BLOCK;
    for (; this.queuedUntil < now + LEAD * RATE; this.queuedUntil += BLOCK) {
      const buffer = context.createBuffer(1, BLOCK, RATE);
      buffer.getChannelData(0).set(this.engine.samples());
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(this.queuedUntil / RATE);
    }
  }
}
