// What each pin was and what it had to be, by the replay's clock.

import { isOn } from "./tracks.js";

/**
 * One entry a signal. `actual` and `expected` are lists of {from, to, value}, without `to` itself.
 * An expectation binds from `due` on. A value is a bigint, or words.
 */
export function readSignals(pins, region, clockOf, end) {
  const wishes = Map.groupBy(pins.expected, ({ signal }) => signal);
  return pins.signals.map(({ name, role, cells }) => {
    const own = (wishes.get(name) ?? []).toSorted((a, b) => a.first - b.first);
    const words = own.filter(({ value }) => typeof value === "string").map(({ value }) => value);
    const read = words.length ? inWords(region, cells, words.join()) : asNumber(region, cells);
    const expected = own.map(({ first, last, within, value }, at) => ({
      from: clockOf(first),
      due: clockOf(first + within),
      to: clockOf(Math.max(first + 1, Math.min(last + 1, own[at + 1]?.first ?? Infinity))),
      value: typeof value === "string" ? value.replaceAll("minecraft:", "") : BigInt(value),
    }));
    const isBit = !words.length && cells.length === 1;
    return { name, role, cells, isBit, expected, actual: spans(region, cells, read, end) };
  });
}

export function spanAt(spans, clock) {
  return spans.findLast(({ from, to }) => from <= clock && clock < to);
}

function asNumber(region, cells) {
  const bit = (pos, clock) => BigInt(isOn(region.stateAt(pos, clock)));
  return (clock) => cells.reduceRight((number, pos) => number * 2n + bit(pos, clock), 0n);
}

/** Of a state's properties, only those that an expectation names are worth the room. */
function inWords(region, cells, expected) {
  return (clock) => {
    const states = cells.map((pos) => region.stateAt(pos, clock));
    const filled = states.filter(({ name }) => name !== "air").length;
    if (cells.length !== 1) return filled ? `${filled} of ${cells.length} filled` : "empty";
    const [{ name, properties }] = states;
    const named = properties.filter(([key]) => expected.includes(`${key}=`));
    const state = named.length ? `${name}[${named.map((pair) => pair.join("="))}]` : name;
    const { words } = region.heldAt(region.block(cells[0]), clock);
    return words ? `${words} in ${state}` : state;
  };
}

function spans(region, cells, read, end) {
  const clocks = new Set([region.start]);
  for (const { track = [], held = [] } of cells.map((pos) => region.block(pos) ?? {})) {
    for (let at = 0; at < track.length; at += 3) clocks.add(track[at]);
    for (let at = 0; at < held.length; at += 2) clocks.add(held[at]);
  }
  const found = [];
  for (const from of [...clocks].sort((a, b) => a - b)) {
    const [value, last] = [read(from), found.at(-1)];
    if (last?.value === value) continue;
    if (last) last.to = from;
    found.push({ from, to: end + 1, value });
  }
  return found;
}
