import { h } from "./dom.js";
import { kindOf } from "./event-row.js";

// Marks of one lane that fall into the same part of the run are drawn once.
const PARTS = 150;

/** A slider over the run's ticks, under one lane each for presses, outputs and alarms. */
export function scrubber(run, start, end, seek) {
  const slider = h("input", {
    type: "range",
    min: start,
    max: end,
    step: "any",
    "aria-label": "Tick",
  });
  slider.addEventListener("input", () => seek(Math.round(slider.valueAsNumber)));
  const share = (clock) => (clock - start) / Math.max(1, end - start);
  const marks = new Map();
  const mark = (index) => {
    const properties = {
      "data-kind": kindOf(run, index),
      "aria-label": `Tick ${run.events.time[index]}: ${run.text(index)}`,
      title: `Tick ${run.events.time[index]}: ${run.text(index)}`,
      tabindex: -1,
      style: { left: `${100 * share(run.events.clock[index])}%` },
      onclick: () => run.selectEvent(index),
    };
    return marks.set(index, h("button.mark", properties)).get(index);
  };
  const lanes = [...lanesOf(run, start, share)].map(([name, parts]) =>
    h(
      "div.lane",
      { "data-lane": name },
      h("span", {}, name),
      h("div", {}, [...parts.values()].map(mark)),
    ),
  );
  run.onSelect(() => {
    for (const [index, element] of marks) element.dataset.related = run.isRelated(index);
  });
  const needle = h("div.needle");
  const element = h("div.scrubber", {}, lanes, h("div.needle-rail", {}, needle), slider);
  const show = (clock) => {
    slider.value = clock;
    needle.style.left = `${100 * share(clock)}%`;
  };
  return { element, show };
}

function lanesOf(run, start, share) {
  const lanes = new Map();
  for (let index = 0; index < run.length; index++) {
    const name = laneOf(run, index);
    if (!name || run.events.clock[index] < start) continue;
    if (!lanes.has(name)) lanes.set(name, new Map());
    const part = Math.floor(share(run.events.clock[index]) * PARTS);
    if (!lanes.get(name).has(part)) lanes.get(name).set(part, index);
  }
  return lanes;
}

function laneOf(run, index) {
  if (run.outputs.has(index)) return run.outputs.get(index);
  if (run.raisesAlarm(index)) return "alarm";
  return run.type(index) === "block_use" ? "press" : null;
}
