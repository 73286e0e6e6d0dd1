import { plus } from "./camera.js";
import { fill, h } from "./dom.js";
import { isOn } from "./tracks.js";

const [LETTER, PADDING, HEIGHT, STEM] = [6.6, 14, 18, 7];
const MOST_LABELS = 80;
// Where a label may stand, the best first: to which side, or else how many labels higher.
const SPOTS = [
  [0, 0],
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, 2],
  [0, 3],
];
const MOST_NUMBERS = 7;
const LONGEST_NAME = 24;
const EDGE = 26;

/** The names of pins, containers and carts, over the stage. */
export class Labels {
  element = h("div.labels");
  #region;
  #cells = new Map();
  #numbers;
  #carts;
  #shown = "";

  /** `numbers` has the carts that the page numbers elsewhere, by uuid. */
  constructor(region, pins, numbers) {
    this.#region = region;
    this.#numbers = numbers;
    const carts = region.entities.filter(({ type }) => type.includes("minecart"));
    this.#carts = new Map(carts.map(({ uuid }, at) => [uuid, `cart ${at + 1}`]));
    for (const [name, pos] of pins.labels) this.#cells.set(String(pos), { name, pos });
    // A pin's own name comes last, and so replaces its place in a bus.
    const signals = pins.signals.toSorted((a, b) => b.cells.length - a.cells.length);
    for (const { name, cells } of signals) {
      const isBus = !pins.expected.some((it) => it.signal === name && typeof it.value === "string");
      for (const [bit, pos] of (isBus ? cells : cells.slice(-1)).entries()) {
        this.#cells.set(String(pos), { name: isBus && cells[1] ? `${name}[${bit}]` : name, pos });
      }
    }
  }

  /** The blocks that have a name, and the other half of each that is a door. */
  blocks() {
    const region = this.#region;
    const halves = ({ pos }) => {
      const { name, half } = region.stateAt(pos, Infinity);
      return name.endsWith("_door") ? [pos, plus(pos, [0, half === "upper" ? -1 : 1, 0])] : [pos];
    };
    return [...this.#cells.values()].flatMap(halves).flatMap((pos) => region.block(pos) ?? []);
  }

  ofCell(pos) {
    return this.#cells.get(String(pos))?.name;
  }

  ofEntity({ uuid, name }) {
    if (this.#numbers.has(uuid)) return `cart ${this.#numbers.get(uuid)}`;
    return name ?? this.#carts.get(uuid);
  }

  /** `wrong` is the place of a failure, while that is shown. */
  draw(camera, clock, size, wrong) {
    const top = (pos, rise) => camera.project(plus(pos, rise));
    const labels = [];
    for (const { name, pos } of this.#cells.values()) {
      if (String(pos) === String(wrong?.pos)) continue;
      labels.push({ ...this.#ofBlock(name, pos, clock), at: top(pos, [0.5, 0.9, 0.5]) });
    }
    const [numbered, named] = [[], []];
    for (const { entity, pos } of this.#region.entitiesAt(clock)) {
      const [name, at] = [this.ofEntity(entity), top(pos, [0, 1.1, 0])];
      if (this.#numbers.has(entity.uuid)) numbered.push([this.#numbers.get(entity.uuid), at]);
      else if (name) named.push({ text: this.#withCount(name, entity, clock), tone: "cart", at });
    }
    // What moves is the hardest to tell by its place, so it gets room first.
    labels.unshift(...stacked(numbered, size), ...named.slice(0, MOST_LABELS / 4));
    if (wrong) {
      const text = `✕ ${shortened(this.ofCell(wrong.pos) ?? wrong.signal)}`;
      labels.unshift({ text, tone: "wrong", at: top(wrong.pos, [0.5, 1, 0.5]) });
    }
    this.#show(spread(labels, size));
  }

  #ofBlock(name, pos, clock) {
    const [block, state] = [this.#region.block(pos), this.#region.stateAt(pos, clock)];
    if (block?.held) {
      const tone = this.#region.heldAt(block, clock).count ? "filled" : "off";
      return { text: this.#withCount(name, block, clock), tone };
    }
    const door = /door$|gate$/.test(state.name) ? (isOn(state) ? " open" : " shut") : "";
    return { text: shortened(name) + door, tone: isOn(state) ? "on" : "off" };
  }

  #withCount(name, holder, clock) {
    const count = holder.held ? ` · ${this.#region.heldAt(holder, clock).count}` : "";
    return shortened(name) + count;
  }

  #show(labels) {
    if (JSON.stringify(labels) === this.#shown) return;
    this.#shown = JSON.stringify(labels);
    const label = ({ text, tone, x, y, stem }) =>
      h(
        "span.label",
        { "data-tone": tone, style: { left: `${x}px`, top: `${y}px` } },
        text,
        h("i", { style: { height: `${stem}px` } }),
      );
    fill(this.element, labels.map(label));
  }
}

function shortened(name) {
  return name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
}

/** Numbered carts in one spot share a label, and those out of view are marked at the edge. */
function stacked(numbered, size) {
  const spots = new Map();
  for (const [number, spot] of numbered) {
    const at = spot.map((value, axis) => Math.min(size[axis] - 4, Math.max(EDGE, value)));
    const key = String(at.map((value) => Math.round(value / 48)));
    if (!spots.has(key)) spots.set(key, { at, arrow: spot[1] > size[1] ? "↓ " : "", numbers: [] });
    spots.get(key).numbers.push(number);
  }
  return [...spots.values()].map(({ at, arrow, numbers }) => {
    const more = numbers.sort((a, b) => a - b).splice(MOST_NUMBERS).length;
    return { text: arrow + numbers.join(" ") + (more ? ` +${more}` : ""), tone: "cart", at };
  });
}

/** Moves a label that would cover an earlier one, and leaves out one that finds no room. */
function spread(labels, [width, height]) {
  const placed = [];
  for (const { text, tone, at } of labels) {
    if (placed.length === MOST_LABELS) break;
    if (at[0] < 0 || at[0] > width || at[1] < 0 || at[1] > height) continue;
    const half = (text.length * LETTER + PADDING) / 2;
    const spot = ([side, lifts]) => {
      const stem = side ? 0 : STEM + lifts * HEIGHT;
      const x = Math.min(width - half, Math.max(half, at[0] + side * (half + STEM)));
      const y = Math.max(HEIGHT, side ? at[1] + HEIGHT / 2 : at[1] - stem);
      return { text, tone, x: Math.round(x), y: Math.round(y), half, stem };
    };
    const isFree = ({ x, y }) =>
      placed.every((it) => Math.abs(it.x - x) >= it.half + half || Math.abs(it.y - y) >= HEIGHT);
    const free = SPOTS.map(spot).find(isFree);
    if (free) placed.push(free);
  }
  return placed;
}
