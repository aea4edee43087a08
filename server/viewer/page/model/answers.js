import { Frame } from "../service/frame.js";
import { readInspection } from "../service/messages.js";
import { Query } from "../service/query.js";
import { areaAround, clipped, contains } from "./geometry.js";
import { followEntity, listBreaks, mostPaths, predict, tryShot } from "./questions.js";

/** @import { Listener } from "../service/query.js" */
/** @import { Viewer } from "./viewer.js" */

const coordinateRange = areaAround({ x: 0, y: 0 }, { x: 4e9, y: 4e9 });

/** With more entities in view, updates come half as often. */
const crowd = 3000;

/** Asks the service for whatever the viewer is set to show. */
export class Answers {
  #viewer;

  /**
   * @param {Viewer} viewer
   * @param {Listener} listener
   */
  constructor(viewer, listener) {
    const { session, catalog, jointCatalog } = viewer;
    this.#viewer = viewer;

    this.scrubbed = new Query(async (/** @type {object} */ request) => {
      return new Frame(await session.call("Predict", { ...request, packed: true, joints: true }));
    }, listener);
    this.inspection = new Query(async (/** @type {object} */ request) => {
      return readInspection(await session.callForFirstPage("Inspect", request));
    }, listener);
    this.outcome = new Query((/** @type {Parameters<typeof tryShot>[1]} */ question) => {
      return tryShot(session, question, viewer.frame);
    }, listener);
    this.looks = new Query(catalog.load.bind(catalog, session), listener);
    this.jointLooks = new Query(jointCatalog.load.bind(jointCatalog, session), listener);
    this.breaks = new Query(() => listBreaks(session), listener);
    this.selection = new Query(followEntity.bind(null, session), listener);
    this.paths = new Query(predict.bind(null, session), listener);
  }

  /** Whether any request is out, so that what is shown may be about to change. */
  get busy() {
    return Object.values(this).some((query) => query.busy);
  }

  refresh() {
    const { session, offsetMs, aheadMs, selected, shot, shows } = this.#viewer;
    const region = this.#region();
    session.watch({ region, maxRate: session.frame.count > crowd ? 30 : 60 });
    if (!session.status || session.problem) {
      return;
    }

    const { version } = session;
    /** What is only background must not slow a running world. */
    const restMs = session.status.running ? 200 : 0;

    this.scrubbed.want(offsetMs === 0 ? null : { region, ms: offsetMs }, version);
    this.selection.want(selected ? { id: selected, atMs: offsetMs, aheadMs } : null, version);
    this.outcome.want(shot && { command: shot.command, ms: aheadMs }, version);

    const unknown = this.#unknownLooks();
    this.looks.want(unknown.length > 0 ? { ids: unknown, ms: offsetMs } : null, version);

    this.#refreshJoints(restMs);

    const ids = shows.paths ? this.#movingIds() : [];
    const paths = ids.length > 0 ? { ids, ms: aheadMs, path: true } : null;
    this.paths.want(paths, version, restMs);

    const inspect = { ms: offsetMs, region, cells: shows.grid, contacts: shows.contacts };
    const overlays = shows.grid || shows.contacts;
    this.inspection.want(
      overlays || shows.engine ? inspect : null,
      version,
      overlays ? restMs / 10 : restMs,
    );
  }

  /** @param {number} restMs */
  #refreshJoints(restMs) {
    const { session, jointCatalog, frame, selection, offsetMs } = this.#viewer;
    const ids = jointCatalog.meet([...(selection?.joints ?? []), ...frame.joints]);
    this.jointLooks.want(ids.length > 0 ? { ids, ms: offsetMs } : null, session.version);
    this.breaks.want(jointCatalog.hasBreakable ? {} : null, session.version, restMs);
  }

  /** None when the whole of the bounds is in view, which spares the server a search. */
  #region() {
    const { camera, session, torus } = this.#viewer;
    const bounds = session.info?.bounds;
    const region = camera.region();
    return bounds && contains(region, bounds)
      ? undefined
      : clipped(region, torus ?? coordinateRange);
  }

  #unknownLooks() {
    const { catalog, frame, selection } = this.#viewer;
    const state = selection?.state;
    const { unknown } = catalog.sort(frame);
    return state && !catalog.lookOf(state) ? [state.id, ...unknown] : unknown;
  }

  /** Those of the present that are in view, or none if they are too many. */
  #movingIds() {
    const { catalog, session } = this.#viewer;
    const ids = [];
    for (let row = 0; row < session.frame.count && ids.length <= mostPaths; row++) {
      const body = session.frame.body(row);
      if ((catalog.lookOf(body)?.motion ?? "static") !== "static") {
        ids.push(body.id);
      }
    }
    return ids.length > mostPaths ? [] : ids;
  }
}
