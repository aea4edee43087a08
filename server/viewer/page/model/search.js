// Finding entities by what people type.

import { Frame } from "../service/frame.js";
import { readList, readNumber, readPose, readWorld } from "../service/messages.js";

/** @import { Vec } from "./geometry.js" */
/** @import { Viewer } from "./viewer.js" */

/** @typedef {{id: number, position: Vec}} Found */
/** @typedef {{name: string, layer: string, members: Found[]}} Listing Entities of one profile. */

const mostEntitiesToList = 50_000;
const mostSuggestions = 3;
const longestCompared = 64;
const idPattern = /^\s*#?([1-9]\d{0,15})\s*$/;

/** @type {(text: string) => string} */
const folded = (text) => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();

/**
 * How many letters must be added, dropped or changed to make one text of the other.
 * @type {(from: string, to: string) => number}
 */
function editDistance(from, to) {
  let above = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let row = 0; row < from.length; row++) {
    const costs = [row + 1];
    for (let column = 0; column < to.length; column++) {
      const change = above[column] + (from[row] === to[column] ? 0 : 1);
      costs.push(Math.min(change, above[column + 1] + 1, costs[column] + 1));
    }
    above = costs;
  }
  return above[to.length];
}

/**
 * Every entity at the time that is shown or, in a very large world, those near the view.
 * @param {Viewer} viewer
 * @returns {Promise<Listing[]>}
 */
export async function listEntities({ session, clock, frame: nearView }) {
  const ms = clock.offsetMs;
  const { entityCount } = readWorld(await session.call("GetWorld"));
  const frame =
    entityCount > mostEntitiesToList
      ? nearView
      : new Frame(await session.call("Predict", { ms, packed: true }));

  const groups = frame.rowsByProfile();
  const ids = [...groups.values()].map((rows) => frame.id(rows[rows.length - 1]));
  const reply = ids.length > 0 ? await session.call("GetEntities", { ids, ms }) : {};
  return readList(reply.entities, ({ entity, profile }) => ({
    name: entity.name ?? "",
    layer: entity.layer ?? "default",
    members: (groups.get(readNumber(profile)) ?? []).map((row) => frame.body(row)),
  }));
}

/**
 * What there is to find: the names, and then the layers.
 * @type {(listings: Listing[]) => string[]}
 */
export function termsOf(listings) {
  const terms = [...listings.map(({ name }) => name), ...listings.map(({ layer }) => layer)];
  return [...new Set(terms)].filter((term) => term !== "");
}

/** @type {(viewer: Viewer, text: string) => Promise<Found[]>} */
async function exactMatches({ session, clock }, text) {
  const id = idPattern.exec(text)?.[1];
  const request = { ids: id ? [id] : [], names: [text], ms: clock.offsetMs };
  const { entities } = await session.call("GetEntities", request);
  return readList(entities, ({ entity }) => ({ id: readNumber(entity.id), ...readPose(entity) }));
}

/** @type {(listings: Listing[], wanted: string) => Found[]} */
function looseMatches(listings, wanted) {
  /** @type {((listing: Listing) => boolean)[]} */
  const tests = [
    ({ name }) => folded(name) === wanted,
    ({ name }) => folded(name).includes(wanted),
    ({ layer }) => folded(layer).includes(wanted),
  ];
  const best = tests.map((test) => listings.filter(test)).find((found) => found.length > 0) ?? [];
  return best.flatMap(({ members }) => members).sort((a, b) => a.id - b.id);
}

/**
 * The terms that are, or have a word that is, a few slips of the finger from what is wanted.
 * @type {(terms: string[], wanted: string) => string[]}
 */
function nearTerms(terms, wanted) {
  /** @type {(text: string) => number} */
  const slipsTo = (text) =>
    editDistance(wanted.slice(0, longestCompared), text.slice(0, longestCompared));
  return terms
    .map((term) => ({
      term,
      slips: Math.min(...[folded(term), ...folded(term).split(" ")].map(slipsTo)),
    }))
    .filter(({ slips }) => slips <= Math.min(wanted.length / 2, 3))
    .sort((a, b) => a.slips - b.slips)
    .slice(0, mostSuggestions)
    .map(({ term }) => term);
}

/**
 * In id order, the entities that fit the text best: by id or exact name, or else, whatever the case
 * and the spaces, by name, by part of a name, or by layer. Failing those, what to try instead.
 * @param {Viewer} viewer
 * @param {string} text
 * @returns {Promise<{found: Found[], suggestions: string[]}>}
 */
export async function search(viewer, text) {
  const exact = await exactMatches(viewer, text);
  if (exact.length > 0) {
    return { found: exact, suggestions: [] };
  }

  const wanted = folded(text);
  const listings = await listEntities(viewer);
  const terms = termsOf(listings);
  const near = nearTerms(terms, wanted);
  return {
    found: looseMatches(listings, wanted),
    suggestions: near.length > 0 ? near : terms.slice(0, mostSuggestions),
  };
}
