import { dot, plus } from "./camera.js";
import { cellAround } from "./region.js";
import { blockShape, entityShape, OPERATOR } from "./shapes.js";
import { Sprites } from "./sprites.js";

const CENTRE = [0.5, 0.5, 0.5];
// An entity is drawn after the blocks that it stands on or in.
const ENTITY_LEAD = 0.3;
const LEAST_GRID = 6;
// A named block is drawn again on top, so that a wall does not hide a pin or a door.
const SHOWING_THROUGH = 0.7;

/** Paints a region as one camera sees it. On a tick or a pan, it repaints only what changed. */
export class Painter {
  #pen;
  #region;
  #camera;
  #blocks;
  #entities;
  #pieces;
  #painted = null;
  #cut = Infinity;

  /** A piece is a block, an entity or an operator, with its shape and place at the last moment. */
  constructor(canvas, region, camera, named) {
    this.#pen = canvas.getContext("2d");
    this.#region = region;
    this.#camera = camera;
    this.sprites = new Sprites(camera);
    const piece = (about) => ({ shape: null, pos: null, x: 0, y: 0, depth: 0, ...about });
    const cells = new Map(region.blocks.map((block) => [block, piece({ block, front: [] })]));
    for (const block of named) cells.get(block).isNamed = true;
    const steps = [0, 1, 2]
      .filter((axis) => Math.abs(camera.toward[axis]) > 0.01)
      .map((axis) => camera.toward.map((value, at) => (at === axis ? Math.sign(value) : 0)));
    for (const [{ pos }, each] of cells) {
      each.front = steps.map((step) => cells.get(region.block(plus(pos, step))));
    }
    const depth = ({ block }) => dot(block.pos, camera.toward);
    this.#blocks = [...cells.values()].sort((a, b) => depth(a) - depth(b));
    this.#entities = new Map(region.entities.map((entity) => [entity, piece({ entity })]));
    const operators = region.operators.map((operator) => piece({ operator }));
    for (const each of operators) this.#place(each, OPERATOR, cellAround(each.operator.pos), []);
    this.#pieces = [...this.#blocks, ...this.#entities.values(), ...operators];
  }

  /** Paints one moment, without what is above the height `cut`. */
  paint(clock, cut, gridColour) {
    const { width, height } = this.#pen.canvas;
    const view = String([this.#camera.scale, devicePixelRatio, width, height, cut, gridColour]);
    const origin = this.#camera.origin.map((value) => Math.round(value * devicePixelRatio));
    this.#cut = cut;
    const dirty = [Infinity, Infinity, -Infinity, -Infinity];
    this.#update(clock, dirty);
    const areas =
      view === this.#painted?.view
        ? [...this.#shift(this.#painted.origin, origin), this.#pixels(dirty)]
        : [[0, 0, width, height]];
    this.#painted = { view, origin };
    for (const area of areas) {
      if (area[0] < area[2] && area[1] < area[3]) this.#repaint(area, gridColour);
    }
  }

  /** Moves what is painted along with a pan, and returns the strips that this uncovers. */
  #shift(from, to) {
    const pen = this.#pen;
    const { width, height } = pen.canvas;
    const [x, y] = [to[0] - from[0], to[1] - from[1]];
    if (!x && !y) return [];
    pen.globalCompositeOperation = "copy";
    pen.drawImage(pen.canvas, x, y);
    pen.globalCompositeOperation = "source-over";
    return [
      x > 0 ? [0, 0, x, height] : [width + x, 0, width, height],
      y > 0 ? [0, 0, width, y] : [0, height + y, width, height],
    ];
  }

  /** The nearest piece at a spot of the screen. */
  pieceAt(spot) {
    const { origin, scale } = this.#camera;
    const [x, y] = spot.map((value, axis) => (value - origin[axis]) / scale);
    return this.#within([x, y, x, y]).findLast((piece) =>
      this.sprites.covers(piece.shape, [x - piece.x, y - piece.y]),
    );
  }

  #update(clock, dirty) {
    const region = this.#region;
    const fullness = (holder) => (holder.held ? region.heldAt(holder, clock).fullness : 0);
    for (const piece of this.#blocks) {
      const now = region.drawnAt(piece.block, clock);
      this.#place(piece, now && blockShape(now.state, fullness(piece.block)), now?.pos, dirty);
    }
    const present = new Map(region.entitiesAt(clock).map(({ entity, pos }) => [entity, pos]));
    for (const [entity, piece] of this.#entities) {
      const pos = present.get(entity);
      const shape = pos ? entityShape(entity, fullness(entity)) : null;
      this.#place(piece, shape, pos && cellAround(pos), dirty);
    }
  }

  #place(piece, shape, pos, dirty) {
    const isThere = pos === piece.pos || String(pos) === String(piece.pos);
    if (shape === piece.shape && (!shape || isThere)) return;
    const { right, down, toward } = this.#camera;
    this.#widen(dirty, piece);
    Object.assign(piece, { shape, pos });
    if (!shape) return;
    // Dust and rails lie under whatever else is near.
    const lead = piece.block ? Math.min(0, shape.height - 0.5) * toward[1] : ENTITY_LEAD;
    [piece.x, piece.y, piece.depth] = [dot(pos, right), dot(pos, down), dot(pos, toward) + lead];
    this.#widen(dirty, piece);
  }

  /** Areas are [left, top, right, bottom], in blocks on the screen unless they are pixels. */
  #widen(area, { shape, x, y }) {
    if (!shape) return;
    const centre = [x + dot(CENTRE, this.#camera.right), y + dot(CENTRE, this.#camera.down)];
    for (const axis of [0, 1]) {
      area[axis] = Math.min(area[axis], centre[axis] - shape.reach);
      area[axis + 2] = Math.max(area[axis + 2], centre[axis] + shape.reach);
    }
  }

  #pixels(area) {
    const { origin, scale } = this.#camera;
    const { width, height } = this.#pen.canvas;
    return area.map((value, at) => {
      const pixel = (origin[at % 2] + value * scale) * devicePixelRatio + (at < 2 ? -3 : 3);
      return Math.round(Math.max(0, Math.min(at % 2 ? height : width, pixel)));
    });
  }

  /** The pieces that may show in an area, the farthest first. */
  #within([left, top, right, bottom]) {
    const [dx, dy] = [dot(CENTRE, this.#camera.right), dot(CENTRE, this.#camera.down)];
    const isShown = ({ shape, pos }) => shape && pos[1] < this.#cut + 1;
    const hides = (piece) =>
      piece?.shape?.opaque && piece.pos === piece.block.pos && isShown(piece);
    const shows = (piece) => {
      if (!isShown(piece)) return false;
      const [x, y, reach] = [piece.x + dx, piece.y + dy, piece.shape.reach];
      if (x + reach < left || x - reach > right || y + reach < top || y - reach > bottom) {
        return false;
      }
      return piece.isNamed || piece.pos !== piece.block?.pos || !piece.front.every(hides);
    };
    return this.#pieces.filter(shows).sort((a, b) => a.depth - b.depth);
  }

  #repaint(pixels, gridColour) {
    const pen = this.#pen;
    const scale = this.#camera.scale * devicePixelRatio;
    const { origin } = this.#painted;
    const [left, top, right, bottom] = pixels;
    pen.save();
    pen.beginPath();
    pen.rect(left, top, right - left, bottom - top);
    pen.clip();
    pen.clearRect(left, top, right - left, bottom - top);
    if (this.#camera.scale >= LEAST_GRID) this.#drawFloor(gridColour);
    const area = pixels.map((value, at) => (value + (at < 2 ? -3 : 3) - origin[at % 2]) / scale);
    const pieces = this.#within(area);
    for (const piece of pieces) this.#stamp(piece, origin, scale);
    pen.globalAlpha = SHOWING_THROUGH;
    for (const piece of pieces) if (piece.isNamed) this.#stamp(piece, origin, scale);
    pen.restore();
  }

  #stamp({ shape, x, y }, origin, scale) {
    const { image, left, top } = this.sprites.of(shape);
    const corner = [origin[0] + Math.round(x * scale), origin[1] + Math.round(y * scale)];
    this.#pen.drawImage(image, corner[0] + left, corner[1] + top);
  }

  #drawFloor(colour) {
    const pen = this.#pen;
    const [[x0, x1], [y], [z0, z1]] = this.#region.bounds;
    const pixel = (point) => this.#camera.project(point).map((value) => value * devicePixelRatio);
    const line = (from, to) => {
      pen.beginPath();
      pen.moveTo(...pixel(from));
      pen.lineTo(...pixel(to));
      pen.stroke();
    };
    pen.strokeStyle = colour;
    for (let x = x0 - 1; x <= x1 + 2; x++) line([x, y, z0 - 1], [x, y, z1 + 2]);
    for (let z = z0 - 1; z <= z1 + 2; z++) line([x0 - 1, y, z], [x1 + 2, y, z]);
  }
}
