import { readBytes, readList } from "./messages.js";

/** @import { Body, JointState } from "./messages.js" */

const stride = 8;
const jointStride = 11;

/** @param {Uint8Array[]} pieces */
function concatenated(pieces) {
  const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let filled = 0;
  for (const piece of pieces) {
    bytes.set(piece, filled);
    filled += piece.length;
  }
  return bytes;
}

/** @typedef {{rows?: string}[]} Packs */

/** @param {Packs | undefined} packs */
function readRows(packs) {
  const pieces = readList(packs, (piece) => readBytes(piece.rows ?? ""));
  const bytes = pieces.length === 1 ? pieces[0] : concatenated(pieces);
  return new Float64Array(bytes.buffer, bytes.byteOffset, bytes.length / 8);
}

/** @type {(packs: Packs | undefined) => JointState[]} */
function readJoints(packs) {
  const rows = readRows(packs);
  return Array.from({ length: rows.length / jointStride }, (_, row) => {
    const [id, profile, a, b, ax, ay, bx, by, force, torque] = rows.subarray(row * jointStride);
    return {
      id,
      profile,
      a,
      b,
      anchorA: { x: ax, y: ay },
      anchorB: { x: bx, y: by },
      force,
      torque,
    };
  });
}

/** @type {(body: Body) => Float64Array} */
const rowOf = ({ id, profile, position, velocity, angle }) =>
  Float64Array.of(id, profile, position.x, position.y, velocity.x, velocity.y, angle);

/** A region's entities and their joints at one tick, in id order, as the service packs them. */
export class Frame {
  #rows;

  /** @param {{packed?: Packs, packedJoints?: Packs}} reply */
  constructor(reply) {
    this.#rows = readRows(reply.packed);
    this.joints = readJoints(reply.packedJoints);
    this.count = this.#rows.length / stride;
  }

  /**
   * A copy in which some entities, and all of their joints, are otherwise.
   * @param {{entities: {id: number, state: Body | null}[], joints: JointState[]}} changes
   */
  with({ entities, joints }) {
    const changed = new Set(entities.map(({ id }) => id));
    const kept = Array.from({ length: this.count }, (_, row) =>
      this.#rows.subarray(row * stride, (row + 1) * stride),
    ).filter((row) => !changed.has(row[0]));
    const added = entities.flatMap(({ state }) => (state ? [rowOf(state)] : []));
    const rows = [...kept, ...added].sort((a, b) => a[0] - b[0]);

    const frame = new Frame({});
    frame.count = rows.length;
    frame.#rows = new Float64Array(rows.length * stride);
    rows.forEach((row, index) => frame.#rows.set(row, index * stride));
    frame.joints = this.joints.filter(({ a, b }) => !changed.has(a) && !changed.has(b));
    frame.joints = frame.joints.concat(joints);
    return frame;
  }

  /**
   * @param {Body} body One of its own.
   * @param {Body["position"]} position
   */
  withMoved(body, position) {
    const entities = [{ id: body.id, state: { ...body, position } }];
    return Object.assign(this.with({ entities, joints: [] }), { joints: this.joints });
  }

  rowsByProfile() {
    /** @type {Map<number, number[]>} */
    const groups = new Map();
    for (let row = 0; row < this.count; row++) {
      const profile = this.profile(row);
      if (!groups.get(profile)?.push(row)) {
        groups.set(profile, [row]);
      }
    }
    return groups;
  }

  /** @param {number} row */
  id(row) {
    return this.#rows[row * stride];
  }

  /** @param {number} row */
  profile(row) {
    return this.#rows[row * stride + 1];
  }

  /** @param {number} row */
  position(row) {
    return { x: this.#rows[row * stride + 2], y: this.#rows[row * stride + 3] };
  }

  /**
   * @param {number} row
   * @returns {Body}
   */
  body(row) {
    return {
      id: this.id(row),
      profile: this.profile(row),
      position: this.position(row),
      velocity: { x: this.#rows[row * stride + 4], y: this.#rows[row * stride + 5] },
      angle: this.#rows[row * stride + 6],
    };
  }

  /**
   * The first row whose id is at least `id`, or `count`.
   * @param {number} id
   */
  rowFrom(id) {
    let [low, high] = [0, this.count];
    while (low < high) {
      const middle = (low + high) >>> 1;
      [low, high] = this.id(middle) < id ? [middle + 1, high] : [low, middle];
    }
    return low;
  }

  /** @param {number} id */
  find(id) {
    const row = this.rowFrom(id);
    return this.id(row) === id ? this.body(row) : null;
  }
}
