import { Camera, plus } from "./camera.js";
import { fill, h } from "./dom.js";
import { onGestures, onRestyle, sharpen } from "./gestures.js";
import { Painter } from "./painter.js";
import { post } from "./parts.js";
import { trailOf } from "./tracks.js";

const TRAIL_TICKS = 200;
const READABLE_SCALE = 26;
const CELL = { parts: [post(16, 0, 16, [])] };

const centreOf = (cell) => plus(cell, [0.5, 0.5, 0.5]);

/** The watched region at one moment, and the view of it. */
export class Stage {
  canvas = h("canvas.world", { role: "img", tabindex: 0, "aria-label": "The watched region" });
  #marks = h("canvas.marks");
  #tip = h("output.tip");
  #region;
  #labels;
  #camera;
  #painter;
  #turns;
  #fromAbove = false;
  #size = null;
  #isFitted = true;
  #clock = 0;
  #cut = Infinity;
  #focus = {};
  #pointer = null;
  #frame = null;

  constructor(region, labels) {
    this.#region = region;
    this.#labels = labels;
    this.element = h("div.stage", {}, this.canvas, this.#marks, labels.element, this.#tip);
    // The view starts on the operator's side.
    this.#turns = region.operators[0]?.pos[2] < region.bounds[2][0] ? 1 : 0;
    this.#aim();
    onRestyle(this.canvas, () => this.#draw());
    onGestures(this.canvas, {
      pan: (by) => this.#move(() => this.#camera.pan(by)),
      zoom: (factor, spot) => this.zoom(factor, spot),
      point: (spot) => this.#change(() => (this.#pointer = spot)),
    });
  }

  /** The highest layer that is drawn. */
  get cut() {
    return Math.min(this.#cut, this.#region.bounds[1][1]);
  }

  set cut(height) {
    const [lowest, highest] = this.#region.bounds[1];
    this.#change(() => (this.#cut = height >= highest ? Infinity : Math.max(lowest, height)));
    this.element.dispatchEvent(new Event("cut"));
  }

  show(clock) {
    this.#clock = clock;
    this.#draw();
  }

  /** Marks a cell `pos` or an entity `uuid`. A failure also has a `signal`, and is brought near. */
  focusOn(subject) {
    this.#focus = subject;
    this.#draw();
  }

  turn() {
    this.#turns++;
    this.#aim();
  }

  tilt() {
    this.#fromAbove = !this.#fromAbove;
    this.#aim();
  }

  zoom(factor, spot = this.#middle()) {
    this.#move(() => this.#camera.zoom(factor, spot));
  }

  /** Pans for the keyboard, which points at the middle of the view. */
  nudge(by) {
    this.#pointer = this.#middle();
    this.#move(() => this.#camera.pan(by));
  }

  reset() {
    [this.#isFitted, this.#size, this.#pointer, this.cut] = [true, null, null, Infinity];
  }

  #middle() {
    return [this.canvas.clientWidth / 2, this.canvas.clientHeight / 2];
  }

  #move(move) {
    this.#isFitted = false;
    this.#change(move);
  }

  /** Several changes in one frame are drawn once. */
  #change(change) {
    change();
    this.#frame ??= requestAnimationFrame(() => this.#draw());
  }

  /** Takes a new angle. A view that was moved keeps its scale, and what is in its middle. */
  #aim() {
    const kept = !this.#isFitted && this.#painter.pieceAt(this.#middle());
    const scale = this.#camera?.scale;
    this.#camera = new Camera(this.#turns, this.#fromAbove);
    this.#painter = new Painter(this.canvas, this.#region, this.#camera, this.#labels.blocks());
    if (kept) {
      this.#camera.scale = scale;
      this.#camera.put(centreOf(kept.pos), this.#middle());
    } else [this.#isFitted, this.#size] = [true, null];
    this.#draw();
  }

  #draw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    const size = sharpen(this.canvas);
    if (!size[0] || !size[1]) return;
    if (this.#isFitted && String(size) !== String(this.#size)) {
      this.#camera.fit(this.#region.framed, ...size);
    }
    this.#size = size;
    const style = getComputedStyle(this.canvas);
    this.#painter.paint(this.#clock, this.#cut, style.borderColor);
    const wrong = this.#focus.signal === undefined ? null : this.#focus;
    if (wrong && !wrong.isRevealed) this.#reveal(wrong);
    const pointed = this.#pointer && this.#painter.pieceAt(this.#pointer);
    this.#drawMarks(wrong ? style.textDecorationColor : style.color, pointed);
    this.#labels.draw(this.#camera, this.#clock, size, wrong);
    fill(this.#tip, pointed && this.#describe(pointed));
  }

  /** Comes near enough to read a cell, and cuts away the layers that cover it. */
  #reveal(wrong) {
    wrong.isRevealed = true;
    const centre = centreOf(wrong.pos);
    if (!this.#isFitted || this.#camera.scale < READABLE_SCALE / 2) {
      this.zoom(Math.max(1, READABLE_SCALE / this.#camera.scale));
      this.#camera.put(centre, this.#middle());
    }
    const cover = this.#painter.pieceAt(this.#camera.project(centre));
    if (cover?.block?.pos[1] > wrong.pos[1]) this.cut = wrong.pos[1];
  }

  #describe({ block, entity, operator, pos }) {
    if (operator) return [h("b", {}, operator.name), " the operator"];
    const { words } = this.#region.heldAt(block ?? entity, this.#clock);
    const state = block && this.#region.stateAt(block.pos, Math.ceil(this.#clock));
    const name = block ? this.#labels.ofCell(block.pos) : this.#labels.ofEntity(entity);
    const place = block?.pos ?? plus(pos, [0.5, 0, 0.5]).map((value) => value.toFixed(2));
    const facts = state?.properties.map((pair) => pair.join("=")) ?? [entity.uuid.slice(0, 8)];
    return [
      h("b", {}, name && `${name}: `, state?.name ?? entity.type),
      ` at ${place.join(" ")}`,
      h("small", {}, facts.join(" ")),
      words && h("small", {}, `holds ${words}`),
    ];
  }

  #drawMarks(colour, pointed) {
    sharpen(this.#marks);
    const pen = this.#marks.getContext("2d");
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { strokeStyle: colour, lineJoin: "round", lineCap: "round" });
    if (pointed) this.#outline(pen, pointed.pos, 1.25);
    const { pos, uuid } = this.#focus;
    const entity = uuid && this.#region.entities.find((each) => each.uuid === uuid);
    if (pos) this.#outline(pen, pos, 2.5);
    if (!entity) return;
    pen.beginPath();
    for (const point of trailOf(entity, this.#clock + TRAIL_TICKS / 4, TRAIL_TICKS)) {
      pen.lineTo(...this.#camera.project(plus(point, [0, 0.5, 0])));
    }
    pen.lineWidth = 2;
    pen.setLineDash([0, 6]);
    pen.stroke();
  }

  #outline(pen, cell, width) {
    const [left, top] = this.#camera.project(cell);
    const { scale } = this.#camera;
    pen.lineWidth = width;
    for (const { points } of this.#painter.sprites.facesOf(CELL)) {
      pen.beginPath();
      for (const [x, y] of points) pen.lineTo(left + x * scale, top + y * scale);
      pen.closePath();
      pen.stroke();
    }
  }
}
