import { distance, rotated, scaled, subtract } from "../model/geometry.js";
import { ink } from "../model/palette.js";

/** @import { Camera } from "../model/camera.js" */
/** @import { Area, Vec } from "../model/geometry.js" */
/** @import { Outline } from "../model/outline.js" */
/** @import { PathPoint, Pose } from "../service/messages.js" */

/**
 * @typedef {object} Style
 * @property {string} colour
 * @property {number} [fill] Opacity. Default: none.
 * @property {number} [line] Opacity. Default: 1.
 * @property {number} [width] Pixels.
 * @property {boolean} [dashed]
 */

/** Draws at points of the world, with widths in pixels. */
export class Pen {
  #density = 1;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    this.context = /** @type {CanvasRenderingContext2D} */ (
      canvas.getContext("2d", { alpha: false })
    );
    this.camera = camera;
  }

  /** @param {string} colour */
  clear(colour) {
    const { context, camera } = this;
    const { canvas } = context;
    this.#density = devicePixelRatio;
    const width = Math.round(camera.width * this.#density);
    const height = Math.round(camera.height * this.#density);
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }

    context.lineJoin = context.lineCap = "round";
    context.font = "12px system-ui, sans-serif";
    context.textAlign = "center";
    context.textBaseline = "middle";
    this.usePixels();
    this.setFill(colour, 1);
    context.fillRect(0, 0, camera.width, camera.height);
  }

  usePixels() {
    this.context.setTransform(this.#density, 0, 0, this.#density, 0, 0);
  }

  /**
   * @param {string} colour
   * @param {number} opacity
   */
  setFill(colour, opacity) {
    this.context.fillStyle = colour;
    this.context.globalAlpha = opacity;
  }

  /**
   * Makes the context's coordinates those of an outline's paths. Returns pixels to their unit.
   * @param {Outline} outline
   * @param {Pose} pose
   */
  enter(outline, { position, angle }) {
    const { x, y } = this.camera.toScreen(position);
    const scale = this.camera.scale * outline.unit;
    const density = this.#density;
    const cos = Math.cos(angle) * scale * density;
    const sin = Math.sin(angle) * scale * density;
    const { ySign } = this.camera;
    this.context.setTransform(cos, sin * ySign, -sin, cos * ySign, x * density, y * density);
    return scale;
  }

  /**
   * @param {Outline} outline
   * @param {Pose} pose
   * @param {Style} style
   * @param {Style[]} [partStyles] One for each piece, in place of `style`.
   */
  shape(outline, pose, style, partStyles = []) {
    const scale = this.enter(outline, pose);
    for (const [index, { path, open }] of outline.pieces.entries()) {
      const own = partStyles[index] ?? style;
      this.paint(path, open ? { width: 2, ...own, fill: 0 } : own, scale);
    }
    this.usePixels();
  }

  /**
   * @param {Area} area
   * @param {Style} style
   */
  rectangle(area, style) {
    this.paint(this.#pathOf(area), style);
  }

  /** @param {Area} area Lasts until the context is restored. */
  clip(area) {
    this.context.clip(this.#pathOf(area));
  }

  /**
   * @param {PathPoint[]} points
   * @param {Style} style
   */
  path(points, style) {
    const path = new Path2D();
    for (const point of points) {
      const { x, y } = this.camera.toScreen(point.position);
      path[point.jump ? "moveTo" : "lineTo"](x, y);
    }
    this.paint(path, style);
  }

  /**
   * @param {Vec} point
   * @param {Vec[][]} strokes Each a line through pixels that count from the point.
   * @param {Style} style
   */
  glyph(point, strokes, style) {
    const origin = this.camera.toScreen(point);
    const path = new Path2D();
    for (const stroke of strokes) {
      stroke.forEach(({ x, y }, i) => path[i ? "lineTo" : "moveTo"](origin.x + x, origin.y + y));
    }
    this.paint(path, style);
  }

  /**
   * @param {Vec} point
   * @param {number} radius Pixels.
   * @param {Style} style
   */
  disc(point, radius, style) {
    const { x, y } = this.camera.toScreen(point);
    const path = new Path2D();
    path.arc(x, y, radius, 0, 2 * Math.PI);
    this.paint(path, style);
  }

  /**
   * @param {Vec} from
   * @param {Vec} to
   * @param {Style} style
   */
  arrow(from, to, style) {
    const [tail, tip] = [this.camera.toScreen(from), this.camera.toScreen(to)];
    const back = subtract(tail, tip);
    const barb = scaled(back, 9 / Math.max(distance(tail, tip), 9));
    const origin = { x: 0, y: 0 };
    this.glyph(
      to,
      [
        [back, origin],
        [rotated(barb, 0.5), origin, rotated(barb, -0.5)],
      ],
      style,
    );
  }

  /**
   * @param {Vec} pixel The text's centre.
   * @param {string} text
   * @param {string} colour
   */
  text(pixel, text, colour) {
    const { context } = this;
    context.setLineDash([]);
    context.strokeStyle = ink.floor;
    context.lineWidth = 3;
    this.setFill(colour, 1);
    context.strokeText(text, pixel.x, pixel.y);
    context.fillText(text, pixel.x, pixel.y);
  }

  /** @param {Area} area */
  #pathOf({ min, max }) {
    const [from, to] = [this.camera.toScreen(min), this.camera.toScreen(max)];
    const path = new Path2D();
    path.rect(from.x, from.y, to.x - from.x, to.y - from.y);
    return path;
  }

  /**
   * @param {Path2D} path In pixels, unless an outline has been entered.
   * @param {Style} style
   * @param {number} [scale] Pixels to the path's unit.
   */
  paint(path, { colour, fill = 0, line = 1, width = 1.25, dashed = false }, scale = 1) {
    const { context } = this;
    if (fill > 0) {
      this.setFill(colour, fill);
      context.fill(path);
    }
    if (line > 0) {
      context.strokeStyle = colour;
      context.globalAlpha = line;
      context.lineWidth = width / scale;
      context.setLineDash(dashed ? [4 / scale, 5 / scale] : []);
      context.stroke(path);
    }
  }
}
