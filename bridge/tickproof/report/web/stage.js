import { Camera, extent } from "./camera.js";
import { h } from "./dom.js";
import { blockShape, entityShape, OPERATOR } from "./shapes.js";
import { blockAt, entityAt, parseState, trailOf } from "./tracks.js";

// How far from the blocks the view follows an entity: sideways, down and up.
const [REACH, DROP, RISE] = [7, 0, 4];
const TRAIL_TICKS = 200;
const EDGE = 16;
const MOST_NUMBERS = 7;

const plus = (a, b) => a.map((value, axis) => value + b[axis]);
const cellAround = (pos) => plus(pos, [-0.5, 0, -0.5]);

/** The canvas on which the watched region is drawn. */
export class Stage {
  canvas = h("canvas", { role: "img", "aria-label": "The watched region" });
  /** The block position or the entity's uuid that the selected event is about. */
  focus = {};
  #pen = this.canvas.getContext("2d");
  #clock = 0;
  #camera = null;
  #turns = 0;
  #scene;
  #palette;
  #labels;
  #bounds;
  #framed;
  #theme;

  constructor(scene, labels) {
    this.#scene = scene;
    this.#labels = labels;
    this.#palette = scene.palette.map(parseState);
    this.#frame();
    new ResizeObserver(() => this.#fit()).observe(this.canvas);
    addEventListener("themechange", () => this.#fit());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#fit());
  }

  turn() {
    this.#turns++;
    this.#fit();
  }

  draw(clock = this.#clock) {
    this.#clock = clock;
    if (!this.#camera) return;
    const entities = this.#scene.entities
      .map((entity) => ({ entity, pos: entityAt(entity, clock) }))
      .filter(({ pos }) => pos);
    this.#pen.clearRect(0, 0, this.canvas.clientWidth, this.canvas.clientHeight);
    this.#drawFloor();
    for (const solid of this.#solids(entities)) this.#drawSolid(solid);
    this.#drawFocus();
    this.#drawLabels(entities);
  }

  /** Chooses what the view holds, and starts on the operator's side. */
  #frame() {
    const { blocks, entities, operators } = this.#scene;
    const paths = entities.flatMap((entity) => trailOf(entity, Infinity, 1000));
    const cells = blocks.length ? blocks.map(({ pos }) => pos) : [paths[0] ?? [0, 0, 0]];
    this.#bounds = [0, 1, 2].map((axis) => extent(cells, axis));
    const isNear = (point) =>
      this.#bounds.every(([low, high], axis) =>
        axis === 1
          ? point[1] >= low - DROP && point[1] <= high + RISE
          : point[axis] >= low - REACH && point[axis] <= high + REACH,
      );
    const near = [...paths, ...operators.map(({ pos }) => pos)].filter(isNear).map(cellAround);
    const corners = [
      [0, 0, 1],
      [1, 0, 0],
      [0, 1, 0],
      [1, 0, 1],
      [0, 0, 0],
      [1, 1, 1],
    ];
    this.#framed = [...cells, ...near].flatMap((cell) =>
      corners.map((corner) => plus(cell, corner)),
    );
    this.#turns = operators[0]?.pos[2] < this.#bounds[2][0] ? 1 : 0;
  }

  #fit() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    [this.canvas.width, this.canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    this.#pen.scale(devicePixelRatio, devicePixelRatio);
    this.#pen.lineJoin = "round";
    const style = getComputedStyle(this.canvas);
    this.#theme = { accent: style.color, grid: style.borderColor, paper: style.backgroundColor };
    this.#camera = new Camera(this.#turns, this.#framed, width, height);
    this.draw();
  }

  /** Every box in the scene, the farthest first. */
  #solids(entities) {
    const placed = (pos, shape) =>
      shape.map(({ low, high, colour }) => {
        const centre = low.map((value, axis) => 0.5 + ((value + high[axis]) / 2 - 0.5) / 100);
        // A cell's boxes stay together, in their own order among themselves.
        const depth = this.#camera.depth(plus(pos, centre));
        return { low: plus(pos, low), high: plus(pos, high), colour, depth };
      });
    const blocks = this.#scene.blocks.map((block) => blockAt(block, this.#palette, this.#clock));
    return [
      ...blocks.filter(Boolean).flatMap(({ state, pos }) => {
        state.boxes ??= blockShape(state);
        return placed(pos, state.boxes);
      }),
      ...entities.flatMap(({ entity, pos }) => placed(cellAround(pos), entityShape(entity))),
      ...this.#scene.operators.flatMap(({ pos }) => placed(cellAround(pos), OPERATOR)),
    ].sort((a, b) => a.depth - b.depth);
  }

  #trace(points) {
    this.#pen.beginPath();
    for (const point of points) this.#pen.lineTo(...this.#camera.project(point));
  }

  #stroke(colour, width, dashes = []) {
    Object.assign(this.#pen, { strokeStyle: colour, lineWidth: width });
    this.#pen.setLineDash(dashes);
    this.#pen.stroke();
  }

  #drawFloor() {
    const [[x0, x1], [y], [z0, z1]] = this.#bounds;
    const line = (from, to) => {
      this.#trace([from, to]);
      this.#stroke(this.#theme.grid, 1);
    };
    for (let x = x0 - 2; x <= x1 + 3; x++) line([x, y, z0 - 2], [x, y, z1 + 3]);
    for (let z = z0 - 2; z <= z1 + 3; z++) line([x0 - 2, y, z], [x1 + 3, y, z]);
  }

  #drawSolid({ low, high, colour: [hue, saturation, lightness, opacity = 1] }) {
    for (const [shade, corners] of this.#camera.faces(low, high)) {
      this.#trace(corners);
      this.#pen.closePath();
      this.#pen.fillStyle = `hsl(${hue} ${saturation}% ${lightness + shade}% / ${opacity})`;
      this.#pen.fill();
      this.#stroke(`hsl(${hue} ${saturation}% ${lightness - 26}% / 0.55)`, 0.75);
    }
  }

  #drawFocus() {
    const { pos, uuid } = this.focus;
    const entity = this.#scene.entities.find((each) => each.uuid === uuid);
    if (entity) {
      this.#trace(
        trailOf(entity, this.#clock + TRAIL_TICKS / 4, TRAIL_TICKS).map((point) =>
          plus(point, [0, 0.5, 0]),
        ),
      );
      this.#stroke(this.#theme.accent, 2, [1, 5]);
    } else if (pos) {
      for (const [, corners] of this.#camera.faces(pos, plus(pos, [1, 1, 1]))) {
        this.#trace(corners);
        this.#pen.closePath();
        this.#stroke(this.#theme.accent, 2.5);
      }
    }
  }

  /** Numbers the carts. One that is out of view is marked at the edge; a stack gets one label. */
  #drawLabels(entities) {
    const spots = new Map();
    const within = (value, size) => Math.round(Math.min(size - EDGE, Math.max(EDGE, value)));
    for (const { entity, pos } of entities.filter(({ entity }) => this.#labels.has(entity.uuid))) {
      const [x, y] = this.#camera.project(plus(pos, [0, 1.55, 0]));
      const at = [within(x, this.canvas.clientWidth), within(y, this.canvas.clientHeight)];
      const key = String(at.map((value) => Math.round(value / 48)));
      if (!spots.has(key)) spots.set(key, { at, below: y > this.canvas.clientHeight, numbers: [] });
      spots.get(key).numbers.push(this.#labels.get(entity.uuid));
    }
    for (const { at, below, numbers } of spots.values()) {
      const more = numbers.sort((a, b) => a - b).splice(MOST_NUMBERS).length;
      const list = numbers.join(" ") + (more ? ` +${more}` : "");
      this.#drawLabel(below ? `↓ ${list}` : list, ...at);
    }
  }

  #drawLabel(text, centre, y) {
    const pen = this.#pen;
    Object.assign(pen, {
      font: "600 11px system-ui, sans-serif",
      textAlign: "center",
      textBaseline: "middle",
    });
    const width = Math.max(18, pen.measureText(text).width + 12);
    const x = Math.min(this.canvas.clientWidth - width / 2 - 4, Math.max(width / 2 + 4, centre));
    pen.beginPath();
    pen.roundRect(x - width / 2, y - 9, width, 18, 9);
    pen.fillStyle = this.#theme.accent;
    pen.fill();
    pen.fillStyle = this.#theme.paper;
    pen.fillText(text, x, y + 0.5);
  }
}
