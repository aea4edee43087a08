// Clicks, drags, pinches and the wheel, on the canvas.

import { pick } from "../canvas/picking.js";
import { add, distance, scaled, subtract } from "../model/geometry.js";
import { aiming, dragging, panning } from "./gestures.js";

/** @import { Vec } from "../model/geometry.js" */
/** @import { Viewer } from "../model/viewer.js" */
/** @import { Gesture } from "./gestures.js" */

/** Pixels: how far a click may wander, and how far it may be from an entity or an arrow's tip. */
const mouse = { wander: 4, toEntity: 6, toTip: 14 };
const finger = { wander: 10, toEntity: 22, toTip: 26 };

/** @type {(event: PointerEvent) => typeof mouse} */
const slackOf = (event) => (event.pointerType === "touch" ? finger : mouse);

/** @type {(event: MouseEvent) => Vec} */
function pixelOf(event) {
  const { left, top } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/**
 * The pixel of the shot's arrow's tip, if the pointer is near it.
 * @type {(viewer: Viewer, event: PointerEvent) => Vec | null}
 */
function tipNear({ shot, shotOrigin, camera }, event) {
  const tip = shot?.aimed && shotOrigin && camera.toScreen(add(shotOrigin, shot.arrow));
  return tip && distance(tip, pixelOf(event)) < slackOf(event).toTip ? tip : null;
}

/** One pointer that is down: a click, until it has gone far enough to be a drag. */
class Press {
  /** @type {Gesture | null} */
  gesture = null;

  #viewer;
  #target;
  #beginGesture;

  /**
   * @param {Viewer} viewer
   * @param {PointerEvent} event
   */
  constructor(viewer, event) {
    const pixel = pixelOf(event);
    const isMain = event.button === 0;
    const tip = isMain ? tipNear(viewer, event) : null;
    const picks = isMain && !tip;

    this.pixel = pixel;
    this.#viewer = viewer;
    this.#target = picks ? pick(viewer, pixel, slackOf(event).toEntity) : viewer.selected;
    const entity = picks ? viewer.entity(this.#target) : null;
    this.#beginGesture = () => {
      if (tip) {
        return aiming(viewer, tip);
      }
      return entity ? dragging(viewer, entity, pixel) : panning(viewer);
    };
  }

  /** @param {PointerEvent} event */
  move(event) {
    const pixel = pixelOf(event);
    if (this.gesture || distance(pixel, this.pixel) >= slackOf(event).wander) {
      this.gesture ??= this.#beginGesture();
      this.gesture.move(subtract(pixel, this.pixel), event.shiftKey);
      this.pixel = pixel;
    }
  }

  /** From now on it only moves the view, even if it outlasts the other finger. */
  joinPinch() {
    this.gesture?.end?.();
    this.gesture = panning(this.#viewer);
  }

  lift() {
    // A stray click on nothing must not throw away a shot that took care to line up.
    if (!this.gesture && (this.#target || !this.#viewer.shot)) {
      this.#viewer.select(this.#target);
    }
  }
}

/**
 * Keeps what is under each of two fingers there, as one of them moves.
 * @type {(viewer: Viewer, press: Press, pixel: Vec, other: Vec) => void}
 */
function pinch({ camera }, press, pixel, other) {
  const spread = Math.max(distance(pixel, other), 1) / Math.max(distance(press.pixel, other), 1);
  camera.pan(scaled(subtract(pixel, press.pixel), 0.5));
  camera.zoom(spread, scaled(add(pixel, other), 0.5));
  press.pixel = pixel;
}

/** @type {(viewer: Viewer, event: PointerEvent) => string} */
function cursorAt(viewer, event) {
  if (tipNear(viewer, event)) {
    return "move";
  }
  return viewer.hovered ? "pointer" : "grab";
}

/**
 * @param {Viewer} viewer
 * @param {HTMLCanvasElement} canvas
 */
export function bindPointer(viewer, canvas) {
  /** @type {Map<number, Press>} By pointer id. */
  const presses = new Map();

  /**
   * @template {keyof HTMLElementEventMap} Type
   * @param {Type} type
   * @param {(event: HTMLElementEventMap[Type]) => void} handle
   */
  function on(type, handle) {
    const listener = (/** @type {HTMLElementEventMap[Type]} */ event) => {
      handle(event);
      viewer.changed();
    };
    canvas.addEventListener(type, listener, { passive: false });
  }

  on("pointerdown", (event) => {
    if (viewer.session.live && presses.size < 2) {
      presses.set(event.pointerId, new Press(viewer, event));
      canvas.setPointerCapture(event.pointerId);
      if (presses.size === 2) {
        presses.forEach((press) => press.joinPinch());
      }
    }
  });
  on("pointermove", (event) => {
    const press = presses.get(event.pointerId);
    const other = [...presses.values()].find((each) => each !== press);
    if (press && other) {
      pinch(viewer, press, pixelOf(event), other.pixel);
    } else if (press) {
      press.move(event);
      viewer.hovered = press.gesture ? 0 : viewer.hovered;
      canvas.style.cursor = press.gesture?.cursor ?? canvas.style.cursor;
    } else if (!other && viewer.session.live) {
      viewer.hovered = pick(viewer, pixelOf(event), slackOf(event).toEntity);
      canvas.style.cursor = cursorAt(viewer, event);
    }
  });
  on("pointerup", (event) => presses.get(event.pointerId)?.lift());
  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
    on(type, (event) => {
      presses.get(event.pointerId)?.gesture?.end?.();
      presses.delete(event.pointerId);
    });
  }
  on("pointerleave", () => (viewer.hovered = 0));
  on("contextmenu", (event) => event.preventDefault());
  on("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    if (viewer.session.live) {
      viewer.camera.zoom(Math.exp(-pixels / 500), pixelOf(event));
    }
  });
}
