import { h, panel } from "./dom.js";
import { scrubber } from "./scrubber.js";
import { Stage } from "./stage.js";
import { entryAt } from "./tracks.js";

const TICKS_PER_SECOND = 20;
const SPEEDS = [0.25, 0.5, 1, 4];

/** The watched region, played back from the log. */
export function replay(run) {
  if (run.data.scene) return new Player(run).element;
  return panel(
    "replay",
    "Replay",
    null,
    h("p.empty", {}, "No keyframe was read, so there is nothing to draw."),
  );
}

class Player {
  #run;
  #start;
  #end;
  #stage;
  #scrubber;
  #clock = 0;
  #frame = null;
  #readout = h("output.clock", { "aria-live": "off" });
  #play = h(
    "button.play",
    { onclick: () => this.#toggle(), title: "Play or pause (Space)" },
    "Play",
  );
  #speed = h(
    "select",
    { "aria-label": "Speed" },
    SPEEDS.map((value) => h("option", { value, selected: value === 1 ? "" : null }, `${value}×`)),
  );

  constructor(run) {
    const { scene, carts } = run.data;
    this.#run = run;
    [this.#start, this.#end] = [scene.start, run.events.clock.at(-1)];
    this.#stage = new Stage(
      scene,
      new Map(carts.map((cart, place) => [cart.oracle?.uuid, place + 1])),
    );
    this.#scrubber = scrubber(run, this.#start, this.#end, (clock) => this.#stopAt(clock));
    const button = (label, title, onclick) =>
      h("button", { title, "aria-label": title, onclick }, label);
    const tools = [
      this.#readout,
      button("‹", "Back one tick (←)", () => this.#step(-1)),
      this.#play,
      button("›", "Forward one tick (→)", () => this.#step(1)),
      this.#speed,
      button("↻", "Turn the view (R)", () => this.#stage.turn()),
    ];
    const note = scene.cutShort && h("p.hint", {}, "The region has more blocks than are drawn.");
    const view = h("div.stage", {}, this.#stage.canvas);
    this.element = panel("replay", "Replay", tools, view, note, this.#scrubber.element);
    run.onSelect(({ event }) => event !== null && this.#follow(event));
    addEventListener("keydown", (key) => this.#press(key));
    this.#seek(this.#start);
  }

  async #follow(event) {
    this.#stopAt(this.#run.events.clock[event]);
    const subject = subjectOf(await this.#run.audit.line(event));
    if (this.#run.selection.event !== event) return;
    this.#stage.focus = subject;
    this.#stage.draw();
  }

  #seek(clock) {
    const { events } = this.#run;
    this.#clock = Math.min(this.#end, Math.max(this.#start, clock));
    const last = entryAt(events.clock, 1, this.#clock);
    this.#readout.textContent = `tick ${events.time[last] + Math.floor(this.#clock) - events.clock[last]}`;
    this.#scrubber.show(this.#clock);
    this.#stage.draw(this.#clock);
  }

  #stopAt(clock) {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.#play.textContent = "Play";
    this.#seek(clock);
  }

  #step(ticks) {
    this.#stopAt(Math.floor(this.#clock) + ticks);
  }

  #toggle() {
    if (this.#frame !== null) {
      this.#step(0);
      return;
    }
    if (this.#clock >= this.#end) this.#seek(this.#start);
    this.#play.textContent = "Pause";
    this.#advance(null);
  }

  #advance(before) {
    this.#frame = requestAnimationFrame((now) => {
      const seconds = (now - (before ?? now)) / 1000;
      this.#seek(this.#clock + seconds * TICKS_PER_SECOND * Number(this.#speed.value));
      if (this.#clock < this.#end) this.#advance(now);
      else this.#step(0);
    });
  }

  #press(key) {
    const taken = key.key === " " ? "button, select, [type=search]" : "select, [type=search]";
    if (key.ctrlKey || key.metaKey || key.altKey || key.target.closest(taken)) return;
    const action = {
      " ": () => this.#toggle(),
      ArrowLeft: () => this.#step(key.shiftKey ? -TICKS_PER_SECOND : -1),
      ArrowRight: () => this.#step(key.shiftKey ? TICKS_PER_SECOND : 1),
      r: () => this.#stage.turn(),
    }[key.key];
    if (!action) return;
    key.preventDefault();
    action();
  }
}

/** The block or entity that an event is about. A line that was cut short is about nothing. */
function subjectOf(line) {
  try {
    const { pos, uuid } = JSON.parse(line).data;
    return uuid ? { uuid } : { pos };
  } catch {
    return {};
  }
}
