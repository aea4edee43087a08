import { readBytes } from "../service/messages.js";

/** A larger mask is outlined in blocks of pixels, each solid if any of its pixels is. */
const mostBlocks = 1 << 24;

const solid = 1;
const topTraced = 2;

/** A mask's pixels, as a byte for each block. */
class Blocks {
  /** @param {{width: number, height: number, rows: string}} packed */
  constructor({ width, height, rows }) {
    this.side = Math.ceil(Math.sqrt((width * height) / mostBlocks));
    this.columns = Math.ceil(width / this.side);
    this.rows = Math.ceil(height / this.side);
    this.flags = new Uint8Array(this.columns * this.rows);

    const stride = Math.ceil(width / 8);
    readBytes(rows).forEach((byte, index) => {
      const first = Math.floor(index / stride / this.side) * this.columns;
      for (let bits = byte, column = (index % stride) * 8; bits; bits >>= 1, column++) {
        this.flags[first + Math.floor(column / this.side)] |= bits & solid;
      }
    });
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  isSolid(x, y) {
    return x >= 0 && x < this.columns && (this.flags[y * this.columns + x] & solid) !== 0;
  }

  /**
   * Follows an outline from the top edge of a block, with the solid on its right.
   * @param {number} x
   * @param {number} y
   * @param {Path2D} path
   */
  trace(x, y, path) {
    path.moveTo(x * this.side, y * this.side);
    for (let dx = 1, dy = 0; dx !== 1 || this.flags[y * this.columns + x] === solid;) {
      if (dx === 1) {
        this.flags[y * this.columns + x] |= topTraced;
      }
      x += dx;
      y += dy;

      const right = this.isSolid(x + (dx - dy - 1) / 2, y + (dy + dx - 1) / 2);
      const left = this.isSolid(x + (dx + dy - 1) / 2, y + (dy - dx - 1) / 2);
      if (!right || left) {
        [dx, dy] = right ? [dy, -dx] : [-dy, dx];
        path.lineTo(x * this.side, y * this.side);
      }
    }
    path.closePath();
  }
}

/**
 * The outlines of a mask's solid regions and of their holes, in its pixels, and their bounds.
 * @param {{width: number, height: number, rows: string}} packed
 */
export function traceMask(packed) {
  const blocks = new Blocks(packed);
  const path = new Path2D();
  const [min, max] = [
    { x: packed.width, y: packed.height },
    { x: 0, y: 0 },
  ];

  for (let y = 0; y < blocks.rows; y++) {
    for (let x = 0; x < blocks.columns; x++) {
      if (blocks.isSolid(x, y)) {
        min.x = Math.min(min.x, x * blocks.side);
        min.y = Math.min(min.y, y * blocks.side);
        max.x = Math.max(max.x, (x + 1) * blocks.side);
        max.y = (y + 1) * blocks.side;
        if (blocks.flags[y * blocks.columns + x] === solid && !blocks.isSolid(x, y - 1)) {
          blocks.trace(x, y, path);
        }
      }
    }
  }
  return { path, bounds: { min, max } };
}
