import { stateTable } from "foretick";

/** @import { Client, Entity } from "foretick" */

const pixelsPerMetre = 50;
const skyMetres = 11;

/** @type {Record<string, string>} */
const colours = {
  ground: "#56657a",
  belt: "#b5573f",
  ledge: "#7d8da3",
  crate: "#a67c52",
  coin: "#f2c744",
};
const playerColours = ["#4fa3ff", "#ff6fa5"];

const states = stateTable();

/** @type {Map<number, Entity>} Entities that share a profile look alike. */
const looks = new Map();

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Entity} entity
 */
function fillShape(pen, { shape: { box, circle } }) {
  pen.beginPath();
  if (box) {
    pen.rect(-box.width / 2, -box.height / 2, box.width, box.height);
  } else if (circle) {
    pen.arc(0, 0, circle.radius, 0, 2 * Math.PI);
  }
  pen.fill();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Client} client
 */
export function draw(pen, client) {
  const { width, height } = pen.canvas;
  const now = client.now();
  const { count, id, profile, position, angle } = client.predicted.readStates(states, now);
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);

  for (let row = 0; row < count; row++) {
    const look = looks.get(profile[row]) ?? client.predicted.entity(id[row], now);
    looks.set(profile[row], look);
    if (look.collidable !== false) {
      pen.setTransform(
        pixelsPerMetre,
        0,
        0,
        -pixelsPerMetre,
        width / 2,
        skyMetres * pixelsPerMetre,
      );
      pen.translate(position[2 * row], position[2 * row + 1]);
      pen.rotate(angle[row]);
      pen.fillStyle = colours[look.name ?? ""] ?? playerColours[id[row] - 1];
      fillShape(pen, look);
    }
  }
}
