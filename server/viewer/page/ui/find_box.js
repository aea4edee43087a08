import { listEntities, search, termsOf } from "../model/search.js";
import { element, input } from "./dom.js";
import { formatCount } from "./format.js";

/** @import { Viewer } from "../model/viewer.js" */

const mostOffered = 500;
const alternatives = new Intl.ListFormat("en", { type: "disjunction" });

/** @type {(text: string) => string} */
const quoted = (text) => `“${text}”`;

/**
 * Selects the entity that fits or, each time, the next of those that do.
 * @param {Viewer} viewer
 * @param {string} text
 */
async function find(viewer, text) {
  const { found, suggestions } = await search(viewer, text);
  if (found.length === 0) {
    const advice = suggestions.length
      ? ` Try ${alternatives.format(suggestions.map(quoted))}.`
      : "";
    viewer.tell(`No entity matches ${quoted(text.trim())} at this time.${advice}`);
    return;
  }

  const index = (found.findIndex(({ id }) => id === viewer.selected) + 1) % found.length;
  viewer.select(found[index].id);
  viewer.camera.reveal(found[index].position);
  if (found.length === 1) {
    element("canvas").focus();
  } else {
    const place = `${formatCount(index + 1)} of ${formatCount(found.length)}`;
    viewer.tell(`Match ${place}. Enter goes to the next, and Escape leaves.`);
  }
}

/** @param {Viewer} viewer */
async function offerTerms(viewer) {
  // They are only a help, and a search says what is wrong.
  const terms = termsOf(await listEntities(viewer).catch(() => []));
  element("terms").replaceChildren(
    ...terms.slice(0, mostOffered).map((term) => new Option("", term)),
  );
}

/** @param {Viewer} viewer */
export function bindFindBox(viewer) {
  const field = input("find-text");
  field.addEventListener("focus", () => offerTerms(viewer));
  field.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      element("canvas").focus();
    }
  });
  element("find").addEventListener("submit", (event) => {
    event.preventDefault();
    if (field.value.trim() !== "") {
      viewer.perform(() => find(viewer, field.value));
    }
  });
}
