// Shows the game's picture as large as it fits, and sharp.
import { type Engine, HEIGHT, type FrameReport, WIDTH } from "./engine";
import { element } from "./page";

/** The largest multiple that is used before smoothing. Beyond it, the browser's smoothing is not visible. */
const MAX_MULTIPLE = 4;

export class Picture {
  private canvas = element<HTMLCanvasElement>("picture");
  private small = new OffscreenCanvas(WIDTH, HEIGHT);
  private image = new ImageData(WIDTH, HEIGHT);
  private scale = 0;

  constructor(private engine: Engine) {}

  /** Draws the picture enlarged by a whole multiple. The browser then scales it smoothly to the exact size. */
  show({ drawn, wholeMultiples }: FrameReport): void {
    const { clientWidth, clientHeight } = element("stage");
    const fits = devicePixelRatio * Math.min(clientWidth / WIDTH, clientHeight / HEIGHT);
    const scale = wholeMultiples && fits >= 1 ? Math.floor(fits) : fits;
    if (scale !== this.scale) {
      const multiple = Math.min(Math.max(1, Math.ceil(scale)), wholeMultiples ? Infinity : MAX_MULTIPLE);
      Object.assign(this.canvas, { width: WIDTH * multiple, height: HEIGHT * multiple });
      this.canvas.style.width = `${(WIDTH * scale) / devicePixelRatio}px`;
      this.scale = scale;
    } else if (!drawn) {
      return;
    }
    this.image.data.set(this.engine.pixels());
    this.small.getContext("2d")!.putImageData(this.image, 0, 0);
    const context = this.canvas.getContext("2d", { alpha: false })!;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.small, 0, 0, this.canvas.width, this.canvas.height);
  }
}
