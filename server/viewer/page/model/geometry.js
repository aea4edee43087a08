/** @typedef {{x: number, y: number}} Vec */
/** @typedef {{min: Vec, max: Vec}} Area */

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(a: Vec, b: Vec) => Vec} */
export const add = (a, b) => ({ x: a.x + b.x, y: a.y + b.y });

/** @type {(a: Vec, b: Vec) => Vec} */
export const subtract = (a, b) => ({ x: a.x - b.x, y: a.y - b.y });

/** @type {(v: Vec, factor: number) => Vec} */
export const scaled = (v, factor) => ({ x: v.x * factor, y: v.y * factor });

/** @type {(v: Vec) => number} */
export const length = (v) => Math.hypot(v.x, v.y);

/** @type {(a: Vec, b: Vec) => number} */
export const distance = (a, b) => length(subtract(a, b));

/** @type {(v: Vec, angle: number) => Vec} */
export const rotated = (v, angle) => ({
  x: v.x * Math.cos(angle) - v.y * Math.sin(angle),
  y: v.x * Math.sin(angle) + v.y * Math.cos(angle),
});

/** @type {(pose: {position: Vec, angle: number}, local: Vec) => Vec} */
export const placed = (pose, local) => add(pose.position, rotated(local, pose.angle));

/** @type {(area: Area) => Vec} */
export const centreOf = (area) => scaled(add(area.min, area.max), 0.5);

/** @type {(area: Area) => Vec} */
export const sizeOf = (area) => subtract(area.max, area.min);

/** @type {(centre: Vec, half: Vec) => Area} */
export const areaAround = (centre, half) => ({
  min: subtract(centre, half),
  max: add(centre, half),
});

/** @type {(area: Area) => Vec[]} */
export const cornersOf = ({ min, max }) => [
  min,
  { x: max.x, y: min.y },
  max,
  { x: min.x, y: max.y },
];

/** @type {(outer: Area, inner: Area) => boolean} */
export const contains = ({ min, max }, inner) =>
  min.x <= inner.min.x && min.y <= inner.min.y && inner.max.x <= max.x && inner.max.y <= max.y;

/** @type {(a: Area, b: Area) => boolean} */
export const overlaps = (a, b) =>
  a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;

/**
 * The part of an area that is within limits or, if none is, a sliver at their edge.
 * @type {(area: Area, limits: Area) => Area}
 */
export function clipped(area, limits) {
  const [[left, right], [top, bottom]] = /** @type {const} */ (["x", "y"]).map((axis) => {
    const [low, high] = [limits.min[axis], limits.max[axis]];
    const sliver = 1e-15 * Math.max(-low, high);
    const from = clamp(area.min[axis], low, high - sliver);
    return [from, clamp(area.max[axis], from + sliver, high)];
  });
  return { min: { x: left, y: top }, max: { x: right, y: bottom } };
}

/**
 * @param {Vec[]} points
 * @returns {Area} The origin, if there are none.
 */
export function areaOf(points) {
  const [first = { x: 0, y: 0 }] = points;
  const [min, max] = [{ ...first }, { ...first }];
  for (const { x, y } of points) {
    [min.x, min.y] = [Math.min(min.x, x), Math.min(min.y, y)];
    [max.x, max.y] = [Math.max(max.x, x), Math.max(max.y, y)];
  }
  return { min, max };
}

/**
 * Where something is seen: in place and, on a torus, beyond each seam that it reaches across.
 * @param {Vec} position
 * @param {number} reach
 * @param {Area | null} torus
 */
export function imagesOf(position, reach, torus) {
  if (!torus) {
    return [position];
  }
  /** @type {(at: number, low: number, high: number) => number[]} */
  const along = (at, low, high) => [
    at,
    ...(at - reach < low ? [at + high - low] : []),
    ...(at + reach > high ? [at - high + low] : []),
  ];
  const ys = along(position.y, torus.min.y, torus.max.y);
  return along(position.x, torus.min.x, torus.max.x).flatMap((x) => ys.map((y) => ({ x, y })));
}
