/** @import { Vec } from "../model/geometry.js" */

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/**
 * Five figures, or two decimals if those say more. What is tiny gets two, or shows as 0.
 * @type {(value: number) => string}
 */
export function formatNumber(value) {
  const size = Math.abs(value);
  if (size < 1e-4) {
    return size < 1e-9 ? "0" : value.toExponential(1);
  }
  return String(Number(size < 100 ? value.toPrecision(5) : value.toFixed(2)));
}

/** @type {(vec: Vec) => string} */
export const formatVec = ({ x, y }) => `${formatNumber(x)}, ${formatNumber(y)}`;

/** @type {(count: number) => string} */
export const formatCount = (count) => whole.format(count);

/** @type {(ms: number) => string} */
export const formatOffset = (ms) => `${ms < -0.5 ? "−" : "+"}${Math.round(Math.abs(ms))} ms`;
