// What shapes are made of. A part is a box of eight corners in a unit cell, with a colour.

/** The corners of each face, anticlockwise as seen from outside. */
export const FACES = [
  [4, 6, 7, 5],
  [0, 1, 3, 2],
  [2, 3, 7, 6],
  [0, 4, 5, 1],
  [1, 5, 7, 3],
  [0, 2, 6, 4],
];

const TURNS = {
  north: ([x, y, z]) => [x, y, z],
  south: ([x, y, z]) => [16 - x, y, 16 - z],
  east: ([x, y, z]) => [16 - z, y, x],
  west: ([x, y, z]) => [z, y, 16 - x],
  up: ([x, y, z]) => [x, 16 - z, y],
  down: ([x, y, z]) => [x, z, 16 - y],
};

/** A box, measured in sixteenths as the game's models are. A colour is [r, g, b, opacity]. */
export function box([x0, y0, z0], [x1, y1, z1], colour) {
  const corner = (_, at) => [at & 4 ? x1 : x0, at & 2 ? y1 : y0, at & 1 ? z1 : z0];
  return { corners: Array.from({ length: 8 }, corner), colour };
}

/** A box that is centred on the cell's upright axis. */
export function post(width, bottom, top, colour) {
  const [near, far] = [8 - width / 2, 8 + width / 2];
  return box([near, bottom, near], [far, top, far], colour);
}

/** The boxes that the game data gives for a state. */
export function outlined({ outline }, colour) {
  const scaled = outline.map((bounds) => bounds.map((value) => value * 16));
  return scaled.map((bounds) => box(bounds.slice(0, 3), bounds.slice(3), colour));
}

export function warped(parts, move) {
  return parts.map(({ corners, colour }) => ({ corners: corners.map(move), colour }));
}

/** Turns parts that face north. */
export function turned(facing, parts) {
  return warped(parts, TURNS[facing] ?? TURNS.north);
}

export function mixed(from, to, share) {
  return from.map((value, channel) => value + ((to[channel] ?? value) - value) * share);
}
