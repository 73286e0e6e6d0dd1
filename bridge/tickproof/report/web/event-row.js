import { h, spaced } from "./dom.js";

const KINDS = {
  call: "call",
  block_use: "press",
  block_attack: "press",
  command: "press",
  phase: "phase",
  session_start: "phase",
  session_end: "phase",
};

/** Whether an event belongs in the shortest telling of a run. */
export function isNotable(run, index) {
  return run.type(index) in KINDS || run.outputs.has(index) || run.raisesAlarm(index);
}

/** The family whose colour an event takes. */
export function kindOf(run, index) {
  if (run.alarm(index)) return "alarm";
  return run.outputs.has(index) ? "output" : (KINDS[run.type(index)] ?? "effect");
}

/** The cells that show one event, in the timeline and in a chain alike. */
export function eventCells(run, index) {
  const call = run.call(index);
  const alarm = run.alarm(index) ?? (call?.status === "error" && "refused");
  return [
    h("span.tick", {}, run.events.time[index]),
    h(
      "span.kind",
      { "data-kind": kindOf(run, index) },
      run.outputs.get(index) ?? spaced(run.type(index)),
    ),
    h("span.text", { title: run.text(index) }, run.text(index)),
    alarm && h("span.tag", { "data-status": "fail" }, alarm),
  ];
}
