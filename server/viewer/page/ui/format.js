/** @import { Vec } from "../model/geometry.js" */

const real = new Intl.NumberFormat("en", { maximumSignificantDigits: 5, useGrouping: false });
const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/**
 * Five figures, or two decimals if those say more. Rounding errors show as 0.
 * @type {(value: number) => string}
 */
export function formatNumber(value) {
  return Math.abs(value) >= 100
    ? String(Number(value.toFixed(2)))
    : real.format(Math.abs(value) < 1e-9 ? 0 : value);
}

/** @type {(vec: Vec) => string} */
export const formatVec = ({ x, y }) => `${formatNumber(x)}, ${formatNumber(y)}`;

/** @type {(count: number) => string} */
export const formatCount = (count) => whole.format(count);

/** @type {(ms: number) => string} */
export const formatOffset = (ms) => `${ms < -0.5 ? "−" : "+"}${Math.round(Math.abs(ms))} ms`;
