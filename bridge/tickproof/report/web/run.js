import { Records } from "./records.js";

/** A run's events, each known by its index, and what is selected among them. */
export class Run {
  selection = { event: null, check: null, place: null };
  #listeners = [];

  constructor(data) {
    this.data = data;
    this.events = data.events;
    this.length = data.events.type.length;
    this.audit = new Records(data.audit);
    this.trace = new Records(data.trace);
    this.outputs = new Map(data.outputs.map(([seq, name]) => [this.indexOf(seq), name]));
    this.foreign = new Set(data.events.foreign);
    this.unjoined = new Set(data.events.unjoined);
  }

  indexOf(seq) {
    const index = seq - this.events.firstSeq;
    return index >= 0 && index < this.length ? index : null;
  }

  seq(index) {
    return index + this.events.firstSeq;
  }

  type(index) {
    return this.events.types[this.events.type[index]];
  }

  text(index) {
    return this.call(index)?.summary ?? this.events.text[index];
  }

  root(index) {
    return index - this.events.root[index];
  }

  /** What the trace holds of a `call` event. */
  call(index) {
    const row = this.data.calls.logged[index];
    if (!row) return null;
    const [summary, id, actor, status, requestLine, resultLine] = row;
    return { summary, id, actor, status, requestLine, resultLine };
  }

  /** The event, then its causes. */
  chain(index) {
    const links = [index];
    for (let at = index; this.events.cause[at]; at -= this.events.cause[at]) {
      links.push(at - this.events.cause[at]);
    }
    return links;
  }

  /** Every later event whose chain ends at this root. */
  effects(root) {
    const found = [];
    for (let index = root + 1; index < this.length; index++) {
      if (this.root(index) === root) found.push(index);
    }
    return found;
  }

  /** Why an event stands out, in a word or two, or null. */
  alarm(index) {
    if (this.foreign.has(index)) return "nobody's call";
    if (this.unjoined.has(index)) {
      return this.foreign.has(this.root(index)) ? "nobody's call" : "unattributed";
    }
    if (this.type(index) === "hook_error") return "incomplete";
    return this.events.interference[index]?.replace("_", " ") ?? null;
  }

  /** Whether an alarm begins at this event, rather than following from another. */
  raisesAlarm(index) {
    const begins = this.root(index) === index || index in this.events.interference;
    return begins && this.alarm(index) !== null && this.type(index) !== "entity_sample";
  }

  /** Whether an event has the same root as the selected one. */
  isRelated(index) {
    const { event } = this.selection;
    return event !== null && this.root(index) === this.root(event);
  }

  onSelect(listener) {
    this.#listeners.push(listener);
  }

  selectEvent(event, check = null) {
    this.#select({ event, check, place: null });
  }

  /** Selects a reference: its event if that is intact, else the line or file itself. */
  selectPlace(place, check = null) {
    const event = place?.seq === undefined ? null : this.indexOf(place.seq);
    this.#select({ event, check, place: event === null ? place : null });
  }

  selectCheck(check) {
    this.selectPlace(check.refs[0] ?? null, check);
  }

  #select(selection) {
    this.selection = selection;
    for (const listener of this.#listeners) listener(selection);
  }
}
