import { h, panel } from "./dom.js";
import { Labels } from "./labels.js";
import { Region } from "./region.js";
import { scrubber } from "./scrubber.js";
import { Stage } from "./stage.js";
import { entryAt } from "./tracks.js";
import { toolButton, viewTools } from "./view-tools.js";
import { Waveform } from "./waveform.js";

const TICKS_PER_SECOND = 20;
const SPEEDS = [0.25, 0.5, 1, 4];
// The checks that a test or a build fails by.
const JUDGING_CHECKS = ["test", "cases"];

/** The watched region, played back from the log, and for a test or a build the panel of its pins. */
export function replay(run) {
  if (run.data.scene) return new Player(run).panels;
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
  #waveform = null;
  #keys;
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
    const { scene, carts, pins } = run.data;
    this.#run = run;
    [this.#start, this.#end] = [scene.start, run.events.clock.at(-1)];
    const region = new Region(scene);
    const numbers = new Map(carts.map((cart, place) => [cart.oracle?.uuid, place + 1]));
    const labels = new Labels(region, pins, numbers);
    this.#stage = new Stage(region, labels);
    this.#scrubber = scrubber(run, this.#start, this.#end, (clock) => this.#stopAt(clock));
    const view = viewTools(this.#stage, region, labels);
    this.#keys = view.keys;
    const tools = [
      this.#readout,
      toolButton("‹", "Back one tick (←)", () => this.#step(-1)),
      this.#play,
      toolButton("›", "Forward one tick (→)", () => this.#step(1)),
      this.#speed,
    ];
    const note = scene.cutShort && h("p.hint", {}, "The region has more blocks than are drawn.");
    const content = [view.element, this.#stage.element, note, this.#scrubber.element];
    this.panels = [panel("replay", "Replay", tools, ...content), this.#pinsPanel(region)];
    for (const each of this.panels)
      each?.addEventListener("click", (click) => this.#refocus(click));
    run.onSelect((selection) => this.#open(selection));
    addEventListener("keydown", (key) => this.#press(key));
    this.#seek(this.#start);
  }

  #pinsPanel(region) {
    const { pins, schematics } = this.#run.data;
    const links = downloads(schematics);
    if (pins.start === null) return links && panel("pins", "Build", links);
    const player = {
      clockOf: (time) => this.#clockOf(time),
      end: this.#end,
      seek: (clock) => this.#stopAt(clock),
      showMiss: () => this.#showMiss(),
    };
    this.#waveform = new Waveform(pins, region, player, links);
    return this.#waveform.element;
  }

  /** A test is the last thing in its run, so the two clocks differ by what they do at the end. */
  #clockOf(time) {
    return time - this.#run.events.time.at(-1) + this.#end;
  }

  /** After a click, Space is to play, and not to press the same button again. */
  #refocus({ detail, target }) {
    if (detail && target.closest("button")) this.#stage.canvas.focus({ preventScroll: true });
  }

  #open({ event, check }) {
    if (this.#run.data.pins.miss && JUDGING_CHECKS.includes(check?.name)) this.#showMiss();
    else if (event !== null) this.#follow(event);
  }

  #showMiss() {
    const { time, pos, signal } = this.#run.data.pins.miss;
    this.#stopAt(this.#clockOf(time));
    this.#stage.focusOn({ pos, signal });
    this.#waveform.showMiss();
  }

  async #follow(event) {
    const { selection } = this.#run;
    this.#stopAt(this.#run.events.clock[event]);
    const subject = subjectOf(await this.#run.audit.line(event));
    if (this.#run.selection === selection) this.#stage.focusOn(subject);
  }

  #seek(clock) {
    const { events } = this.#run;
    this.#clock = Math.min(this.#end, Math.max(this.#start, clock));
    const last = entryAt(events.clock, 1, this.#clock);
    this.#readout.textContent = `tick ${events.time[last] + Math.floor(this.#clock) - events.clock[last]}`;
    this.#scrubber.show(this.#clock);
    this.#stage.show(this.#clock);
    this.#waveform?.show(this.#clock);
    this.#run.showClock(this.#clock);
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
    const typing = "select, [type=search]";
    const taken =
      { " ": `button, ${typing}`, ArrowLeft: `.cut, ${typing}`, ArrowRight: `.cut, ${typing}` }[
        key.key
      ] ?? typing;
    if (key.ctrlKey || key.metaKey || key.altKey || key.target.closest(taken)) return;
    const action =
      {
        " ": () => this.#toggle(),
        ArrowLeft: () => this.#step(key.shiftKey ? -TICKS_PER_SECOND : -1),
        ArrowRight: () => this.#step(key.shiftKey ? TICKS_PER_SECOND : 1),
      }[key.key] ?? this.#keys[key.key.toLowerCase()];
    if (!action) return;
    key.preventDefault();
    action();
  }
}

/** Links that save a trial's build, or null. */
function downloads(schematics) {
  const link = ([name, content]) =>
    h("a", { download: name, href: `data:application/octet-stream;base64,${content}` }, name);
  const links = Object.entries(schematics).map(link);
  return links.length ? h("span.downloads", {}, "Download", links) : null;
}

/** The block or entity that an event is about. A line that was cut short is about nothing. */
function subjectOf(line) {
  try {
    const { pos, uuid } = JSON.parse(line).data;
    return uuid ? { uuid } : { pos: Array.isArray(pos) ? pos : null };
  } catch {
    return {};
  }
}
