import { h } from "./dom.js";

const ROW_HEIGHT = 28;
// Browsers cap an element's height, so a longer list scrolls by more than a pixel a pixel.
const TALLEST = 8_000_000;

/** A scrolling list that holds only the rows in view. */
export class VirtualList {
  #rows = h("div.rows");
  #spacer = h("div.spacer", {}, this.#rows);
  #drawn = new Map();
  #length = 0;
  #wanted = null;
  #revealed = 0;
  #render;

  constructor(properties, render) {
    this.#render = render;
    this.element = h("div.scroll", { ...properties, onscroll: () => this.#draw() }, this.#spacer);
    new ResizeObserver(() => this.reveal(this.#revealed)).observe(this.element);
  }

  get pageSize() {
    return Math.floor(this.element.clientHeight / ROW_HEIGHT);
  }

  setLength(length) {
    this.#length = length;
    this.#spacer.style.height = `${Math.min(length * ROW_HEIGHT, TALLEST)}px`;
    this.refresh();
  }

  /** Brings a row into view: the next row by a step, a distant one to the middle. */
  reveal(row) {
    this.#wanted = this.#revealed = row;
    this.refresh();
  }

  /** Renders the rows in view anew. */
  refresh() {
    this.#drawn.clear();
    this.#rows.replaceChildren();
    this.#draw();
  }

  #draw() {
    const height = this.element.clientHeight;
    if (!height) return;
    const total = this.#length * ROW_HEIGHT;
    const scale = total > TALLEST ? (total - height) / (TALLEST - height) : 1;
    if (this.#wanted !== null) this.#scrollTo(this.#wanted * ROW_HEIGHT, height, scale);
    const top = this.element.scrollTop * scale;
    const first = Math.floor(top / ROW_HEIGHT);
    const count = Math.max(0, Math.min(this.#length - first, this.pageSize + 2));
    this.#rows.style.translate = `0 ${this.element.scrollTop - (top % ROW_HEIGHT)}px`;
    this.#hold(first, first + count);
  }

  /** Keeps the rows that stay in view, since laying out text is what scrolling costs. */
  #hold(first, end) {
    for (const [row, element] of this.#drawn) {
      if (row >= first && row < end) continue;
      element.remove();
      this.#drawn.delete(row);
    }
    for (let row = end - 1; row >= first; row--) {
      if (this.#drawn.has(row)) continue;
      this.#drawn.set(row, this.#render(row));
      this.#rows.insertBefore(this.#drawn.get(row), this.#drawn.get(row + 1) ?? null);
    }
  }

  #scrollTo(y, height, scale) {
    const top = this.element.scrollTop * scale;
    const nearest = Math.min(y, Math.max(top, y + ROW_HEIGHT - height));
    const isNear = Math.abs(nearest - top) <= 2 * ROW_HEIGHT;
    if (nearest !== top) this.element.scrollTop = (isNear ? nearest : y - height / 2) / scale;
    this.#wanted = null;
  }
}
