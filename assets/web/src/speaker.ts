// Queues the mixer's samples a little ahead of the sound device.
import { BLOCK, type Engine, SAMPLE_RATE } from "./engine";

/** How far ahead sound is queued, in seconds. It is enough to cover a few slow frames. */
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
    this.context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    this.context.resume().catch(console.warn);
  }

  fill(): void {
    const { context } = this;
    if (context?.state !== "running") return;
    const now = Math.ceil(context.currentTime * SAMPLE_RATE);
    if (this.queuedUntil < now) this.queuedUntil = now + BLOCK;
    for (; this.queuedUntil < now + LEAD * SAMPLE_RATE; this.queuedUntil += BLOCK) {
      const buffer = context.createBuffer(1, BLOCK, SAMPLE_RATE);
      buffer.getChannelData(0).set(this.engine.samples());
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(this.queuedUntil / SAMPLE_RATE);
    }
  }
}
