import { ForetickError } from "./error.js";

/** @param {URL} url */
export async function fetchBytes(url) {
  const response = await fetch(url).catch((/** @type {Error} */ error) => {
    throw new ForetickError("io_failure", url.href, `cannot be fetched: ${error.message}`);
  });
  if (!response.ok) {
    const code = response.status === 404 ? "not_found" : "io_failure";
    throw new ForetickError(code, url.href, `cannot be fetched: HTTP status ${response.status}`);
  }
  return new Uint8Array(await response.arrayBuffer());
}
