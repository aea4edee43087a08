import { Handle } from "./handle.js";
import { tableOf } from "./table.js";

/**
 * @import { NearestInit, PlacedShapeInit, QueryFilterInit, QueryHit, RayInit, ShapeCastInit,
 *   SolidRun, Vec2Init } from "./generated/types.js"
 * @import { HitTable } from "./table.js"
 */

/** The spatial questions that a behaviour may ask too. Hits are by distance, and ids rise. */
export class Surroundings extends Handle {
  /**
   * The entities that contain a point, or have it on their outline.
   * @param {Vec2Init} point
   * @param {QueryFilterInit} [filter]
   */
  at(point, filter) {
    return this.ask("ft_query_points", point, filter).map(({ id }) => id);
  }

  /**
   * The entities that overlap a shape. Exact touching is no overlap.
   * @param {PlacedShapeInit} shape
   * @param {QueryFilterInit} [filter]
   */
  overlapping(shape, filter) {
    return this.ask("ft_query_overlaps", shape, filter).map(({ id }) => id);
  }

  /**
   * The entities whose outlines are closest to a point.
   * @param {NearestInit} search
   * @param {QueryFilterInit} [filter]
   */
  nearest(search, filter) {
    return this.ask("ft_query_nearest", search, filter);
  }

  /**
   * The first entity that a ray touches.
   * @param {RayInit} ray
   * @param {QueryFilterInit} [filter]
   */
  castRay(ray, filter) {
    return this.ask("ft_cast_rays", ray, filter).at(0);
  }

  /**
   * The first entity that a sliding shape would overlap.
   * @param {ShapeCastInit} cast
   * @param {QueryFilterInit} [filter]
   */
  castShape(cast, filter) {
    return this.ask("ft_cast_shapes", cast, filter).at(0);
  }

  /**
   * @internal
   * @param {string} query
   * @param {unknown} question
   * @param {QueryFilterInit} [filter]
   * @returns {QueryHit[]}
   */
  ask(query, question, filter) {
    return this.engine.call(query, this, [question], filter, "query_hit");
  }
}

/** Every entity at one instant. A world, a timeline or a branch answers for its present. */
export class Space extends Surroundings {
  /**
   * Every entity that a ray touches, where it first does.
   * @param {RayInit} ray
   * @param {QueryFilterInit} [filter]
   */
  castRayAll(ray, filter) {
    return this.ask("ft_cast_rays_all", ray, filter);
  }

  /**
   * For each entity at a point, how far up and down from there it stays solid.
   * @param {Vec2Init} point
   * @param {QueryFilterInit} [filter]
   * @returns {SolidRun[]}
   */
  columnAt(point, filter) {
    return this.engine.call("ft_query_columns", this, [point], filter, "solid_run");
  }

  /**
   * `castRay` for many. Each hit's `question` is the place of its ray.
   * @param {HitTable} table
   * @param {Float64Array | readonly RayInit[]} rays Flat, each is from x, from y, to x, to y.
   * @param {QueryFilterInit} [filter]
   * @returns {HitTable}
   */
  readRayHits(table, rays, filter) {
    return this.engine.call("ft_cast_rays", this, rays, filter, tableOf(table, "query_hit"));
  }

  /**
   * `at` for many.
   * @param {HitTable} table
   * @param {Float64Array | readonly Vec2Init[]} points Flat, each is x, y.
   * @param {QueryFilterInit} [filter]
   * @returns {HitTable}
   */
  readPointHits(table, points, filter) {
    return this.engine.call("ft_query_points", this, points, filter, tableOf(table, "query_hit"));
  }
}
