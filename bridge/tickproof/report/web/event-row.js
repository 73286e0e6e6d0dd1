import { h, spaced } from "./dom.js";

const NOTABLE = new Set(["call", "press", "phase", "note"]);

/** Whether an event belongs in the shortest telling of a run. */
export function isNotable(run, index) {
  return NOTABLE.has(run.kind(index)) || run.outputs.has(index) || run.raisesAlarm(index);
}

/** The family whose colour an event takes. */
export function kindOf(run, index) {
  if (run.alarm(index)) return "alarm";
  return run.outputs.has(index) ? "output" : run.kind(index);
}

/** The cells that show one event, in the timeline and in a chain alike. */
export function eventCells(run, index) {
  const tag = tagOf(run, index);
  return [
    h("span.tick", {}, run.events.time[index]),
    h("span.kind", { "data-kind": kindOf(run, index) }, nameOf(run, index)),
    h("span.text", { title: run.text(index) }, run.text(index)),
    tag && h("span.tag", { "data-status": "fail" }, tag),
  ];
}

/** What a search looks in: all that the row shows, and the event's number, type and call. */
export function eventWords(run, index) {
  const shown = [run.events.time[index], nameOf(run, index), run.text(index), tagOf(run, index)];
  return [...shown, run.seq(index), run.type(index), run.call(index)?.id].join(" ");
}

function nameOf(run, index) {
  return run.outputs.get(index) ?? spaced(run.type(index));
}

function tagOf(run, index) {
  return run.alarm(index) ?? (run.call(index)?.status === "error" ? "refused" : null);
}
