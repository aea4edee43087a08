/** @import { Vec } from "../model/geometry.js" */
/** @import { Pen } from "./pen.js" */

/**
 * Thousands of dots, written straight into pixels and drawn as one image. A call to the canvas for
 * each would take several times as long.
 */
export class Swarm {
  #canvas = document.createElement("canvas");
  #image = new ImageData(1, 1);
  #pixels = new Uint32Array(this.#image.data.buffer);
  #density = 1;
  #colour = 0;
  #opacity = 255;

  /** @param {Pen} pen */
  begin({ context: { canvas }, camera }) {
    const { width, height } = canvas;
    if (this.#image.width !== width || this.#image.height !== height) {
      Object.assign(this.#canvas, { width, height });
      this.#image = new ImageData(width, height);
      this.#pixels = new Uint32Array(this.#image.data.buffer);
    }
    this.#pixels.fill(0);
    this.#density = width / camera.width;
  }

  /**
   * @param {string} colour As #rrggbb.
   * @param {number} opacity
   */
  setFill(colour, opacity) {
    const rgb = parseInt(colour.slice(1), 16);
    this.#colour = (rgb >> 16) | (rgb & 0xff00) | ((rgb & 0xff) << 16);
    this.#opacity = 255 * opacity;
  }

  /**
   * Where dots overlap, the one that covers more of a pixel takes it.
   * @param {Vec} centre In CSS pixels, as is the radius.
   * @param {number} radius
   */
  dot(centre, radius) {
    const { width, height } = this.#image;
    const pixels = this.#pixels;
    const x = centre.x * this.#density - 0.5;
    const y = centre.y * this.#density - 0.5;
    const edge = radius * this.#density + 0.5;

    const left = Math.max(Math.ceil(x - edge), 0);
    const right = Math.min(x + edge, width);
    const bottom = Math.min(y + edge, height);
    for (let row = Math.max(Math.ceil(y - edge), 0); row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const cover = edge - Math.sqrt((column - x) * (column - x) + (row - y) * (row - y));
        const alpha = (cover < 1 ? cover : 1) * this.#opacity;
        if (alpha > pixels[row * width + column] >>> 24) {
          pixels[row * width + column] = (alpha << 24) | this.#colour;
        }
      }
    }
  }

  /** @param {Pen} pen */
  draw({ context, camera }) {
    this.#canvas.getContext("2d")?.putImageData(this.#image, 0, 0);
    context.globalAlpha = 1;
    context.drawImage(this.#canvas, 0, 0, camera.width, camera.height);
  }
}
