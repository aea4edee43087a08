// All text reaches the page through these, as text.

/**
 * @typedef {object} Row
 * @property {string} term
 * @property {string} value
 * @property {string} [swatch] A colour.
 * @property {boolean} [heads] The rows after it are about it.
 * @property {number} [share] The length of a bar, from 0 to 1.
 */

/** @type {(id: string) => HTMLElement} */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) {
    throw new Error(`The page has no element "${id}".`);
  }
  return found;
}

/** @type {(id: string) => HTMLInputElement} */
export const input = (id) => /** @type {HTMLInputElement} */ (element(id));

/** @type {(id: string) => HTMLDialogElement} */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (element(id));

/**
 * Leaves text that is already right alone, so that it can be selected and is announced once.
 * @type {(target: Element, text: string) => void}
 */
export function setText(target, text) {
  if (target.textContent !== text) {
    target.textContent = text;
  }
}

/**
 * Gives an element `count` children, and returns them.
 * @param {HTMLElement} parent
 * @param {number} count
 * @param {() => HTMLElement} create
 */
export function withChildren(parent, count, create) {
  while (parent.childElementCount > count) {
    parent.lastElementChild?.remove();
  }
  while (parent.childElementCount < count) {
    parent.append(create());
  }
  return /** @type {HTMLElement[]} */ ([...parent.children]);
}

function createRow() {
  const row = document.createElement("div");
  row.append(document.createElement("dt"), document.createElement("dd"));
  return row;
}

/**
 * @param {string} id Of a description list.
 * @param {Row[]} rows
 */
export function setRows(id, rows) {
  withChildren(element(id), rows.length, createRow).forEach((child, index) => {
    const { term, value, swatch = "", share = 0, heads = false } = rows[index];
    setText(child.children[0], term);
    setText(child.children[1], value);
    child.classList.toggle("swatched", swatch !== "");
    child.classList.toggle("heads", heads);
    child.style.setProperty("--swatch", swatch);
    child.style.setProperty("--share", `${100 * share}%`);
  });
}
