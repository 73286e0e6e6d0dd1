import { fill, h } from "./dom.js";

const ROW_HEIGHT = 28;
// Browsers cap an element's height, so a longer list scrolls by more than a pixel a pixel.
const TALLEST = 8_000_000;

/** A scrolling list that holds only the rows in view. */
export class VirtualList {
  #rows = h("div.rows");
  #spacer = h("div.spacer", {}, this.#rows);
  #length = 0;
  #wanted = null;
  #render;

  constructor(properties, render) {
    this.#render = render;
    this.element = h("div.scroll", { ...properties, onscroll: () => this.draw() }, this.#spacer);
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  get pageSize() {
    return Math.floor(this.element.clientHeight / ROW_HEIGHT);
  }

  setLength(length) {
    this.#length = length;
    this.#spacer.style.height = `${Math.min(length * ROW_HEIGHT, TALLEST)}px`;
    this.draw();
  }

  /** Brings a row into view: the next row by a step, a distant one to the middle. */
  reveal(row) {
    this.#wanted = row;
    this.draw();
  }

  draw() {
    const height = this.element.clientHeight;
    if (!height) return;
    const total = this.#length * ROW_HEIGHT;
    const scale = total > TALLEST ? (total - height) / (TALLEST - height) : 1;
    if (this.#wanted !== null) this.#scrollTo(this.#wanted * ROW_HEIGHT, height, scale);
    const top = this.element.scrollTop * scale;
    const first = Math.floor(top / ROW_HEIGHT);
    const count = Math.max(0, Math.min(this.#length - first, this.pageSize + 2));
    this.#rows.style.translate = `0 ${this.element.scrollTop - (top % ROW_HEIGHT)}px`;
    fill(
      this.#rows,
      Array.from({ length: count }, (_, row) => this.#render(first + row)),
    );
  }

  #scrollTo(y, height, scale) {
    const top = this.element.scrollTop * scale;
    const nearest = Math.min(y, Math.max(top, y + ROW_HEIGHT - height));
    const isNear = Math.abs(nearest - top) <= 2 * ROW_HEIGHT;
    if (nearest !== top) this.element.scrollTop = (isNear ? nearest : y - height / 2) / scale;
    this.#wanted = null;
  }
}
