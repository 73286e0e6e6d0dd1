// The state of the scene at a moment, looked up in the tracks that scene.py writes.

const PISTON_TICKS = 2;

export const DIRECTIONS = {
  down: [0, -1, 0],
  up: [0, 1, 0],
  north: [0, 0, -1],
  south: [0, 0, 1],
  west: [-1, 0, 0],
  east: [1, 0, 0],
};

/** Where the last entry at or before `clock` begins in a flat track; negative if there is none. */
export function entryAt(track, width, clock) {
  let [low, high] = [0, track.length / width];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (track[middle * width] <= clock) low = middle + 1;
    else high = middle;
  }
  return (low - 1) * width;
}

/** An entry of the palette, with its name and each property as a field. */
export function parseState(look) {
  const [name, listed] = look.text.replace("]", "").split("[");
  const properties = listed?.split(",").map((pair) => pair.split("=")) ?? [];
  return { ...Object.fromEntries(properties), ...look, name, properties };
}

/** Whether a state reads as 1, by the rule of testing/cells.py. */
export function isOn({ lit, extended, open, powered, power, triggered }) {
  return !["0", "false"].includes(lit ?? extended ?? open ?? powered ?? power ?? triggered ?? "0");
}

/** What a block or an entity holds: [how many items, how full, the items in words]. */
export function heldAt({ held }, contents, clock) {
  const at = held ? entryAt(held, 2, clock) : -1;
  return contents[at < 0 ? 0 : held[at + 1]];
}

/** A block's state and place. One that a piston is moving is shown as what it will land as. */
export function blockAt({ pos, track }, palette, clock) {
  const at = entryAt(track, 3, Math.ceil(clock));
  if (at < 0) return null;
  const state = palette[track[at + 1]];
  const landed = palette[track[at + 4]];
  if (state.name !== "moving_piston" || !landed) return { state, pos };
  const left = Math.max(0, 1 - (clock - track[at] + 1) / PISTON_TICKS) * track[at + 2];
  const direction = DIRECTIONS[state.facing] ?? [0, 0, 0];
  return { state: landed, pos: pos.map((value, axis) => value - direction[axis] * left) };
}

/** An entity's position, eased between ticks; null if it is not in the world. */
export function entityAt({ track }, clock) {
  const [from, to] = [Math.floor(clock), Math.ceil(clock)].map((tick) => {
    const at = entryAt(track, 4, tick);
    return at < 0 || track[at + 1] === null ? null : track.slice(at + 1, at + 4);
  });
  if (!from || !to) return to;
  return from.map((value, axis) => value + (to[axis] - value) * (clock % 1));
}

/** The positions in an entity's track up to `clock`, or the last `most` of them. */
export function trailOf({ track }, clock, most) {
  const points = [];
  const last = entryAt(track, 4, clock);
  for (let at = Math.max(0, last - most * 4); at <= last; at += 4) {
    if (track[at + 1] !== null) points.push(track.slice(at + 1, at + 4));
  }
  return points;
}
