import { extent, plus } from "./camera.js";
import { blockAt, entityAt, entryAt, heldAt, parseState, trailOf } from "./tracks.js";

// How far from the blocks the view follows an entity: sideways and up.
const [REACH, RISE] = [7, 4];
const AIR = parseState({ text: "air" });

export const cellAround = (pos) => plus(pos, [-0.5, 0, -0.5]);

/** The watched blocks and entities, to be asked about any moment. */
export class Region {
  #cells;

  constructor(scene) {
    Object.assign(this, scene, { palette: scene.palette.map(parseState) });
    this.#cells = new Map(this.blocks.map((block) => [String(block.pos), block]));
    const paths = this.entities.flatMap((entity) => trailOf(entity, Infinity, 1000));
    const cells = this.blocks.map(({ pos }) => pos);
    if (!cells.length) cells.push((paths[0] ?? [0, 0, 0]).map(Math.floor));
    /** The lowest and the highest cell on each axis. */
    this.bounds = [0, 1, 2].map((axis) => extent(cells, axis));
    const visitors = [...paths, ...this.operators.map(({ pos }) => pos)];
    /** The cells that the whole view holds. */
    this.framed = [...cells, ...visitors.filter((pos) => this.#isNear(pos)).map(cellAround)];
  }

  block(pos) {
    return this.#cells.get(String(pos));
  }

  /** A cell's state as logged. */
  stateAt(pos, clock) {
    const track = this.block(pos)?.track ?? [];
    return this.palette[track[entryAt(track, 3, clock) + 1]] ?? AIR;
  }

  /** A block's state and place as drawn, or null. */
  drawnAt(block, clock) {
    return blockAt(block, this.palette, clock);
  }

  heldAt(holder, clock) {
    const [count, fullness, words] = heldAt(holder ?? {}, this.contents, clock);
    return { count, fullness, words };
  }

  entitiesAt(clock) {
    const placed = this.entities.map((entity) => ({ entity, pos: entityAt(entity, clock) }));
    return placed.filter(({ pos }) => pos);
  }

  #isNear(point) {
    return this.bounds.every(([low, high], axis) =>
      axis === 1
        ? point[1] >= low && point[1] <= high + RISE
        : point[axis] >= low - REACH && point[axis] <= high + REACH,
    );
  }
}
