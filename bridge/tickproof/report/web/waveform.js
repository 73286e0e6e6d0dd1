import { fill, h, panel } from "./dom.js";
import { onRestyle, sharpen } from "./gestures.js";
import { readSignals, spanAt } from "./signals.js";
import { toolButton } from "./view-tools.js";
import { drawAxis, drawSignal } from "./waves.js";

const [FEWEST_TICKS, FIRST_TICKS] = [10, 400];
const MOST_SIGNALS = 64;

/** A test's pins over time, expected against actual. It follows the replay, and moves it. */
export class Waveform {
  #first;
  #end;
  #miss;
  #cases;
  #rows;
  #axis = h("canvas");
  #case = h("output.value", { "aria-live": "off" });
  #from;
  #ticks;
  #clock;

  /** `player` has `clockOf`, `end`, `seek` and `showMiss`. */
  constructor(pins, region, player, extras) {
    const { clockOf, end } = player;
    [this.#first, this.#end] = [clockOf(pins.start), end];
    [this.#from, this.#clock] = [this.#first, this.#first];
    this.#miss = pins.miss && { ...pins.miss, clock: clockOf(pins.miss.time) };
    this.#cases = pins.cases.map(([time, name]) => ({ from: clockOf(time), to: Infinity, name }));
    this.#ticks = Math.min(FIRST_TICKS, this.#length());
    const isWrong = ({ name }) => name === pins.miss?.signal;
    const kept = pins.signals.filter((signal, at) => at < MOST_SIGNALS || isWrong(signal));
    const signals = readSignals({ ...pins, signals: kept }, region, clockOf, end);
    this.#rows = signals.map((signal) => this.#row(signal, isWrong(signal)));
    const hidden = pins.signals.length - kept.length;
    const tools = [
      h("span.hint", {}, h("i.key.actual"), "actual", h("i.key.expected"), "expected"),
      this.#miss && h("button.miss", { onclick: player.showMiss }, "Go to the failure"),
      toolButton("+", "Show fewer ticks", () => this.#zoom(0.5)),
      toolButton("−", "Show more ticks", () => this.#zoom(2)),
      extras,
    ];
    const list = h(
      "div.scroll",
      {},
      h("div.wave.axis", {}, h("span.hint", {}, "test tick"), this.#case, this.#axis),
      this.#rows.map(({ element }) => element),
      hidden > 0 && h("p.hint", {}, `${hidden} more signals are not shown.`),
    );
    this.element = panel("pins", "Pins", tools.flat(), list);
    const seek = (event) => {
      if (event.buttons !== 1 || !event.target.matches("canvas")) return;
      const ticks = (this.#ticks * event.offsetX) / event.target.clientWidth;
      player.seek(Math.floor(this.#from + ticks));
    };
    list.addEventListener("pointerdown", seek);
    list.addEventListener("pointermove", seek);
    onRestyle(this.#axis, () => this.#draw());
  }

  show(clock) {
    this.#clock = Math.floor(clock);
    if (clock < this.#from || clock >= this.#from + this.#ticks) this.#centre();
    this.#draw();
  }

  /** Scrolls the list, but not the page, to the signal that failed. */
  showMiss() {
    const row = this.element.querySelector("[data-wrong=true]");
    requestAnimationFrame(() => row?.parentElement.scrollTo(0, row.offsetTop - 120));
  }

  #length() {
    return Math.max(FEWEST_TICKS, this.#end + 1 - this.#first);
  }

  #zoom(factor) {
    this.#ticks = Math.min(this.#length(), Math.max(FEWEST_TICKS, this.#ticks * factor));
    this.#centre();
    this.#draw();
  }

  #centre() {
    const latest = this.#first + this.#length() - this.#ticks;
    this.#from = Math.max(this.#first, Math.min(latest, this.#clock - this.#ticks / 2));
  }

  #row(signal, isWrong) {
    const canvas = h("canvas", { role: "img", "aria-label": `The waveform of ${signal.name}` });
    const value = h("output.value", { "aria-live": "off" });
    const name = h("b", { title: signal.name }, signal.name);
    const about = { "data-role": signal.role, "data-signal": signal.name, "data-wrong": isWrong };
    return { signal, isWrong, canvas, value, element: h("div.wave", about, name, value, canvas) };
  }

  #draw() {
    const clock = this.#clock;
    const during = spanAt(this.#cases, clock)?.name;
    this.#case.textContent = `${clock - this.#first}${during ? ` · ${during}` : ""}`;
    drawAxis(this.#sheet(this.#axis), this.#first, this.#cases);
    for (const { signal, isWrong, canvas, value } of this.#rows) {
      const wish = spanAt(signal.expected, clock);
      const failed = isWrong && clock === this.#miss.clock;
      const wanted = wish && `expected ${wish.value}${clock < wish.due ? " soon" : ""}`;
      const note = failed ? this.#miss.words : wanted;
      fill(value, `${spanAt(signal.actual, clock)?.value ?? ""} `, note && h("small", {}, note));
      value.title = value.textContent;
      value.dataset.failed = failed;
      drawSignal(this.#sheet(canvas), signal, isWrong ? this.#miss.clock : null);
    }
  }

  /** A cleared canvas, with what is needed to draw on it. */
  #sheet(canvas) {
    const [width, height] = sharpen(canvas);
    const pen = canvas.getContext("2d");
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    const [from, to] = [this.#from, this.#from + this.#ticks];
    const x = (clock) => ((clock - from) * width) / this.#ticks;
    return { pen, width, height, from, to, x, clock: this.#clock, style: getComputedStyle(canvas) };
  }
}
