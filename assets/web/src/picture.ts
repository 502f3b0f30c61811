// Tells the game how much room it has, and shows its picture as large as it fits, and sharp.
import type { Engine, FrameReport, Pixel } from "./engine";
import { element, usesFingers } from "./page";

/** The largest multiple that is used before smoothing. Beyond it, the browser's smoothing is not visible. */
const MAX_MULTIPLE = 4;

export class Picture {
  private canvas = element<HTMLCanvasElement>("picture");
  /** The picture at its own size, which can change on any frame. */
  private small = new OffscreenCanvas(1, 1);
  private image = new ImageData(1, 1);
  private scale = 0;
  private reportedDisplay = "";

  constructor(private engine: Engine) {}

  /** Call this before each frame. */
  reportDisplay(): void {
    const { clientWidth: width, clientHeight: height } = element("stage");
    const touch = usesFingers();
    const display = `${width} ${height} ${touch}`;
    if (display !== this.reportedDisplay) this.engine.send({ is: "display", width, height, touch });
    this.reportedDisplay = display;
  }

  /** Returns the pixel under a pointer, which may lie outside the picture. */
  pixelAt({ clientX, clientY }: MouseEvent): Pixel {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return [
      Math.floor(((clientX - left) * this.image.width) / Math.max(1, width)),
      Math.floor(((clientY - top) * this.image.height) / Math.max(1, height)),
    ];
  }

  /** Draws the picture enlarged by a whole multiple. The browser then scales it smoothly to the exact size. */
  show(report: FrameReport): void {
    const { width, height, wholeMultiples } = report;
    const { clientWidth, clientHeight } = element("stage");
    const fits = devicePixelRatio * Math.min(clientWidth / width, clientHeight / height);
    const scale = wholeMultiples && fits >= 1 ? Math.floor(fits) : fits;
    if (scale !== this.scale || width !== this.image.width || height !== this.image.height) {
      const multiple = Math.min(Math.max(1, Math.ceil(scale)), wholeMultiples ? Infinity : MAX_MULTIPLE);
      Object.assign(this.canvas, { width: width * multiple, height: height * multiple });
      Object.assign(this.small, { width, height });
      this.canvas.style.width = `${(width * scale) / devicePixelRatio}px`;
      this.image = new ImageData(width, height);
      this.scale = scale;
    } else if (!report.drawn) {
      return;
    }
    this.image.data.set(this.engine.pixels(report));
    this.small.getContext("2d")!.putImageData(this.image, 0, 0);
    const context = this.canvas.getContext("2d", { alpha: false })!;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.small, 0, 0, this.canvas.width, this.canvas.height);
  }
}
