// Clicks, drags and the wheel, on the canvas.

import { pick } from "../canvas/picking.js";
import { add, distance, scaled, subtract } from "../model/geometry.js";

/** @import { Vec } from "../model/geometry.js" */
/** @import { Viewer } from "../model/viewer.js" */

/**
 * @typedef {object} Drag
 * @property {number} pointerId
 * @property {Vec} last Where the pointer was.
 * @property {Vec} tip Where the arrow's tip is, which Shift leaves behind the pointer.
 * @property {number} target The entity that it began on, or 0.
 * @property {"pan" | "aim" | "adjust"} job
 * @property {boolean} moved
 */

const clickPixels = 4;
const tipPixels = 14;
const fineShare = 0.1;

/** @type {(event: MouseEvent) => Vec} */
function pixelOf(event) {
  const { left, top } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/**
 * The pixel of the shot's arrow's tip, if `pixel` is near it.
 * @type {(viewer: Viewer, pixel: Vec) => Vec | null}
 */
function tipNear(viewer, pixel) {
  const { shot, camera } = viewer;
  const from = shot && viewer.entity(shot.id)?.position;
  const tip = from && camera.toScreen(add(from, shot.arrow));
  return tip && distance(tip, pixel) < tipPixels ? tip : null;
}

/** @type {(viewer: Viewer, id: number) => boolean} */
const canMove = (viewer, id) => (viewer.entity(id)?.look.motion ?? "static") !== "static";

/** @type {(viewer: Viewer, event: PointerEvent) => Drag} */
function beginDrag(viewer, event) {
  const pixel = pixelOf(event);
  const drag = { pointerId: event.pointerId, last: pixel, tip: pixel, moved: false };
  if (event.button !== 0) {
    return { ...drag, target: viewer.selected, job: "pan" };
  }
  const tip = tipNear(viewer, pixel);
  if (tip) {
    return { ...drag, tip, target: viewer.selected, job: "adjust" };
  }
  const target = pick(viewer, pixel);
  return { ...drag, target, job: canMove(viewer, target) ? "aim" : "pan" };
}

/** @type {(viewer: Viewer, drag: Drag, event: PointerEvent) => void} */
function continueDrag(viewer, drag, event) {
  const pixel = pixelOf(event);
  if (!drag.moved && distance(pixel, drag.last) < clickPixels) {
    return;
  }
  if (!drag.moved && drag.job === "aim") {
    viewer.select(drag.target);
    viewer.aim();
  }
  const movement = subtract(pixel, drag.last);
  Object.assign(drag, { last: pixel, moved: true });

  const { shot, camera } = viewer;
  const from = shot && viewer.entity(shot.id)?.position;
  if (drag.job === "pan") {
    camera.pan(movement);
  } else if (from) {
    drag.tip = add(drag.tip, scaled(movement, event.shiftKey ? fineShare : 1));
    shot.arrow = subtract(camera.toWorld(drag.tip), from);
  }
}

/** @type {(viewer: Viewer, pixel: Vec) => string} */
function cursorAt(viewer, pixel) {
  if (tipNear(viewer, pixel)) {
    return "move";
  }
  return viewer.hovered ? "pointer" : "grab";
}

/**
 * @param {Viewer} viewer
 * @param {HTMLCanvasElement} canvas
 */
export function bindPointer(viewer, canvas) {
  /** @type {Drag | null} */
  let drag = null;

  /**
   * @template {keyof HTMLElementEventMap} Type
   * @param {Type} type
   * @param {(event: HTMLElementEventMap[Type]) => void} handle
   */
  function on(type, handle) {
    const listener = (/** @type {HTMLElementEventMap[Type]} */ event) => {
      if (viewer.session.status) {
        handle(event);
        viewer.changed();
      }
    };
    canvas.addEventListener(type, listener, { passive: false });
  }

  on("pointerdown", (event) => {
    if (event.isPrimary) {
      drag = beginDrag(viewer, event);
      canvas.setPointerCapture(event.pointerId);
    }
  });
  on("pointermove", (event) => {
    if (drag?.pointerId === event.pointerId) {
      continueDrag(viewer, drag, event);
      viewer.hovered = drag.moved ? 0 : viewer.hovered;
      canvas.style.cursor = drag.job === "pan" ? "grabbing" : "crosshair";
    } else if (!drag) {
      viewer.hovered = pick(viewer, pixelOf(event));
      canvas.style.cursor = cursorAt(viewer, pixelOf(event));
    }
  });
  on("pointerup", (event) => {
    // A stray click on nothing must not throw away a shot that took care to line up.
    if (drag?.pointerId === event.pointerId && !drag.moved && (drag.target || !viewer.shot)) {
      viewer.select(drag.target);
    }
  });
  on("lostpointercapture", (event) => {
    drag = drag?.pointerId === event.pointerId ? null : drag;
  });
  on("pointerleave", () => (viewer.hovered = 0));
  on("contextmenu", (event) => event.preventDefault());
  on("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    viewer.camera.zoom(Math.exp(-pixels / 500), pixelOf(event));
  });
}
