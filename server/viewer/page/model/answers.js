import { readInspection } from "../service/messages.js";
import { Query } from "../service/query.js";
import { areaAround, clipped, contains, distance } from "./geometry.js";
import { followEntity, listBreaks, mostPaths, trace } from "./questions.js";
import { frameAt, tryShot } from "./what_if.js";

/** @import { Listener } from "../service/query.js" */
/** @import { Viewer } from "./viewer.js" */

const coordinateRange = areaAround({ x: 0, y: 0 }, { x: 4e9, y: 4e9 });

/** With more entities in view, updates come half as often. */
const crowd = 3000;

/** Asks the service for whatever the viewer is set to show. */
export class Answers {
  /** How many entities near the view can move, while paths are shown. */
  moverCount = 0;

  #viewer;

  /**
   * @param {Viewer} viewer
   * @param {Listener} listener
   */
  constructor(viewer, listener) {
    const { session, catalog, jointCatalog } = viewer;
    this.#viewer = viewer;

    this.scrubbed = new Query(frameAt.bind(null, session), listener);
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
    this.paths = new Query(trace.bind(null, session), listener);
  }

  /** Whether any request is out, so that what is shown may be about to change. */
  get busy() {
    return this.#queries.some((query) => query.busy);
  }

  /** A refusal, for as long as it stands, unless the session or the shot's panel accounts for it. */
  get failure() {
    const shotIsRefused = this.outcome.error?.code === "invalid_argument";
    const explained = ["not_found", "out_of_range", ...(shotIsRefused ? ["invalid_argument"] : [])];
    return this.#queries
      .map(({ error }) => error)
      .find((error) => error && !error.isOutage && !explained.includes(error.code));
  }

  get #queries() {
    return Object.values(this).filter((member) => member instanceof Query);
  }

  /** The frame comes first, since the other questions are about what is in it. */
  refreshFrame() {
    const { session, clock, shot, playsShot } = this.#viewer;
    const ms = clock.offsetMs;
    const region = this.#region();
    session.watch({ region, maxRate: session.frame.count > crowd ? 30 : 60 });
    if (session.live) {
      const commands = playsShot ? shot?.commands : undefined;
      this.scrubbed.want(ms !== 0 || commands ? { region, ms, commands } : null, session.version);
    }
  }

  refreshDetails() {
    const { session, clock } = this.#viewer;
    if (!session.live) {
      return;
    }
    /** What is only background must not slow a running world. */
    const restMs = clock.running ? 200 : 0;

    const ids = this.#unknownLooks();
    this.looks.want(ids.length > 0 ? { ids, ms: clock.offsetMs } : null, session.version);
    this.#refreshSelection();
    this.#refreshJoints(restMs);
    this.#refreshPaths(restMs);
    this.#refreshInspection(restMs);
  }

  #refreshSelection() {
    const { session, clock, selected: id, shot, span } = this.#viewer;
    this.selection.want(id ? { id, atMs: clock.offsetMs, ...span } : null, session.version);
    this.outcome.want(
      shot && { serial: shot.serial, id, tick: shot.tick, commands: shot.commands, ms: span.toMs },
      session.version,
    );
  }

  /** @param {number} restMs */
  #refreshPaths(restMs) {
    const { session, shows, span } = this.#viewer;
    if (shows.paths && this.paths.busy) {
      return; // To choose among a crowd takes too long to do on every frame.
    }
    const movers = shows.paths ? this.#moversFromCentre() : [];
    const ids = movers.slice(0, mostPaths).sort((a, b) => a - b);
    this.moverCount = movers.length;
    this.paths.want(ids.length > 0 ? { ids, ...span } : null, session.version, restMs);
  }

  /** @param {number} restMs */
  #refreshInspection(restMs) {
    const { session, clock, shows, playsShot } = this.#viewer;
    const ms = clock.offsetMs;
    const overlays = shows.grid || shows.contacts;
    // The service inspects only the real world.
    const isWanted = (overlays || shows.engine) && !playsShot;
    const request = { ms, region: this.#region(), cells: shows.grid, contacts: shows.contacts };
    this.inspection.want(
      isWanted ? request : null,
      session.version,
      overlays ? restMs / 10 : restMs,
    );
  }

  /** @param {number} restMs */
  #refreshJoints(restMs) {
    const { session, clock, jointCatalog, frame, selection } = this.#viewer;
    const ids = jointCatalog.meet([...(selection?.joints ?? []), ...frame.joints]);
    this.jointLooks.want(ids.length > 0 ? { ids, ms: clock.offsetMs } : null, session.version);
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

  /** The ids of those in the frame that can move, the nearest to the view's centre first. */
  #moversFromCentre() {
    const { catalog, frame, camera } = this.#viewer;
    return catalog
      .sort(frame)
      .groups.flatMap(({ look, rows }) => (look.motion === "static" ? [] : rows))
      .map((row) => ({ id: frame.id(row), away: distance(frame.position(row), camera.centre) }))
      .sort((a, b) => a.away - b.away)
      .map(({ id }) => id);
  }
}
