import { add, areaAround, centreOf, clamp, contains, sizeOf, subtract } from "./geometry.js";

/** @import { Area, Vec } from "./geometry.js" */

const fitShare = 0.89;
const leastScale = 1e-8;
const greatestScale = 1e9;

/** How much more than the view to fetch, so that a small pan needs no request. */
const regionShare = 1.3;

/** Maps the world to the canvas's CSS pixels. */
export class Camera {
  centre = { x: 0, y: 0 };
  /** Pixels to a unit of length; 0 until the camera has been placed. */
  scale = 0;
  /** -1 if y runs up the screen. */
  ySign = 1;
  width = 1;
  height = 1;

  /** @type {Area | null} */
  #region = null;

  /** @param {Vec} point */
  toScreen(point) {
    return {
      x: this.width / 2 + (point.x - this.centre.x) * this.scale,
      y: this.height / 2 + (point.y - this.centre.y) * this.scale * this.ySign,
    };
  }

  /** @param {Vec} pixel */
  toWorld(pixel) {
    return {
      x: this.centre.x + (pixel.x - this.width / 2) / this.scale,
      y: this.centre.y + ((pixel.y - this.height / 2) / this.scale) * this.ySign,
    };
  }

  /** @param {number} [share] Of the view's width and height. */
  view(share = 1) {
    const reach = share / (2 * this.scale);
    return areaAround(this.centre, { x: this.width * reach, y: this.height * reach });
  }

  /** The part of the world to fetch. It changes only when the view has left it, or shrunk. */
  region() {
    const region = this.#region;
    if (region && contains(region, this.view()) && contains(this.view(2 * regionShare), region)) {
      return region;
    }
    return (this.#region = this.view(regionShare));
  }

  /**
   * @param {Vec} centre
   * @param {number} scale
   */
  place(centre, scale) {
    this.centre = centre;
    this.scale = clamp(scale, leastScale, greatestScale);
  }

  /** @param {Area} area */
  fit(area) {
    const size = sizeOf(area);
    const scale = fitShare * Math.min(this.width / size.x, this.height / size.y);
    this.place(centreOf(area), Number.isFinite(scale) ? scale : 1);
  }

  /** @param {Vec} point */
  reveal(point) {
    if (!contains(this.view(), { min: point, max: point })) {
      this.centre = point;
    }
  }

  /** @param {Vec} pixels How far the picture moves. */
  pan(pixels) {
    this.centre = this.toWorld(subtract({ x: this.width / 2, y: this.height / 2 }, pixels));
  }

  /**
   * @param {number} factor
   * @param {Vec} [pixel] What stays where it is.
   */
  zoom(factor, pixel = { x: this.width / 2, y: this.height / 2 }) {
    const pivot = this.toWorld(pixel);
    this.place(this.centre, this.scale * factor);
    this.centre = add(this.centre, subtract(pivot, this.toWorld(pixel)));
  }
}
